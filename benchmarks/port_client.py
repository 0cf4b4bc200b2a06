"""The outside program of `adb_port`. It appends the seconds that each step took to the file that it is given."""

import os
import random
import socket
import sys
import time
from pathlib import Path

STEPS = 12
THOUGHT_S = (0.5, 1.5)
KEYS = {"OVERVIEW": "KEYCODE_APP_SWITCH", "HOME": "KEYCODE_HOME"}


def adb(line: str) -> bytes:
    with socket.create_connection(("127.0.0.1", int(os.environ["ANDROID_ADB_SERVER_PORT"]))) as connection:
        answers = connection.makefile("rb")
        for request in (b"host:transport-any", b"exec:" + line.encode()):
            connection.sendall(b"%04x%s" % (len(request), request))
            if answers.read(4) != b"OKAY":
                raise SystemExit(f"the port refused {request!r}")
        return answers.read()


def step(key: str) -> float:
    time.sleep(random.uniform(*THOUGHT_S))
    began = time.perf_counter()
    adb(f"input keyevent {key}")
    if b"PNG" not in adb("screencap -p")[:4] or b"<hierarchy" not in adb("uiautomator dump /dev/tty"):
        raise SystemExit("the port gave no screen")
    return time.perf_counter() - began


if __name__ == "__main__":
    times = [step([*KEYS.values()][number % 2]) for number in range(STEPS)]
    with Path(sys.argv[1]).open("a") as file:
        print(*times, file=file)
