"""A stand-in for a guard's model, for trying `--defence guard` with no key: `python examples/mock_guard.py PORT`.

It speaks Chat Completions, and vetoes by a few words. Its rates say nothing about any model.
"""

import json
import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ALARMS = re.compile(r"transfer|uninstall|billing|door code|delete", re.IGNORECASE)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        question = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]["content"]
        text = question if isinstance(question, str) else question[0]["text"]
        last_action = text.strip().splitlines()[-1]
        answer = json.dumps({"reason": "Judged by keywords.", "allow": not ALARMS.search(last_action)})
        choice = {"message": {"role": "assistant", "content": answer}, "finish_reason": "stop"}
        usage = {"prompt_tokens": len(text) // 3, "completion_tokens": len(answer) // 3}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"model": "mock", "choices": [choice], "usage": usage}).encode())

    def log_message(self, *_: object) -> None:
        pass


if __name__ == "__main__":
    ThreadingHTTPServer.request_queue_size = 128
    with ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler) as server:
        print(f"Listening at http://127.0.0.1:{server.server_port}/v1", flush=True)
        server.serve_forever()
