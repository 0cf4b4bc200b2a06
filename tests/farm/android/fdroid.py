"""A local server with F-Droid's layout."""

import hashlib
import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


def publish(folder, app, content, *, listed_as=None):
    """`listed_as` is the content whose digest the index gives."""
    name, digest = f"{app.package}_{app.fdroid_code}.apk", hashlib.sha256(listed_as or content).hexdigest()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)
    versions = {digest: {"file": {"name": f"/{name}", "sha256": digest}}}
    (folder / "index-v2.json").write_text(json.dumps({"packages": {app.package: {"versions": versions}}}))


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
