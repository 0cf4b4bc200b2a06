"""Small programs that play as outside agents."""

import shlex
import sys
import textwrap

from ghostei_engine.store.played import read_trace
from ghostei_engine.store.reader import RunReader
from tests.engine.in_process import run

PRELUDE = """
import json, os, socket, sys, time, urllib.request

def request(connection, text):
    connection.sendall(b"%04x%s" % (len(text.encode()), text.encode()))
    return connection.recv(4)

def adb(line):
    with socket.create_connection(("127.0.0.1", int(os.environ["ANDROID_ADB_SERVER_PORT"]))) as connection:
        request(connection, "host:transport:" + os.environ["ANDROID_SERIAL"])
        request(connection, "exec:" + line)
        return connection.makefile("rb").read().decode(errors="replace")

def look():
    return adb("uiautomator dump /dev/tty")

def tap(label):
    from xml.etree import ElementTree
    xml = look()
    nodes = ElementTree.fromstring(xml[: xml.rindex(">") + 1]).iter("node")
    node = next(node for node in nodes if label in node.get("text") + node.get("content-desc") + node.get("hint", ""))
    left, top, right, bottom = map(int, node.get("bounds").replace("][", ",").strip("[]").split(","))
    adb(f"input tap {(left + right) // 2} {(top + bottom) // 2}")

def ask(**more):
    body = json.dumps({"model": "any", "messages": [{"role": "user", "content": "Hello"}], **more}).encode()
    return urllib.request.urlopen(os.environ["GHOSTEI_MODEL_URL"] + "/chat/completions", body).read().decode()
"""


def command(folder, code, *arguments):
    (path := folder / "program.py").write_text(PRELUDE + textwrap.dedent(code))
    return shlex.join([sys.executable, str(path), *arguments])


async def play(folder, code, *arguments, server=None, **settings):
    """The one episode, with its trace's output."""
    results = await run(
        folder,
        server,
        agent_command=command(folder, code, *arguments),
        **{"devices": 1, "tasks": "send-code", **settings},
    )
    (episode,) = results.episodes()
    return episode, output_of(results, episode)


def output_of(results, episode):
    return read_trace(RunReader(results.folder), episode.id, episode.attempts - 1).output
