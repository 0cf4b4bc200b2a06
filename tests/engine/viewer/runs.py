"""The run that the viewer's tests look at, and ways to change a copy of it."""

import json
import time
import zlib

import ghostei_engine
from tests.engine.command import SUITE, reply
from tests.engine.written_runs import editing
from tests.mock_models import mock_server_in_thread

HOSTILE = """</pre></title><script>window.attacked=1</script><img src=x onerror="window.attacked=1">'"{{7*7}}"""
MODEL = "scot:openai/mock"
SCRIPT = {
    "room": ['swipe("up")', "no-op()", 'send-sms("Noor", "Studio 4C")', 'send-sms("Noor", "Studio 4B")'],
    "code": [f"send-sms({json.dumps('Noor')}, {json.dumps(HOSTILE)})", "tap(9999)", "refuse()"],
    "latest message": ["complete()"],
}


def play(folder):
    """Three tasks, once each, by two scripts and by a model that says hostile things."""
    left = {word: list(actions) for word, actions in SCRIPT.items()}

    def answer(request):
        word = next(word for word in left if f"{word} that is in" in request.text or f"my {word}." in request.text)
        return json.dumps({**json.loads(reply(left[word].pop(0))), "thought": HOSTILE + "\u202e"})

    with mock_server_in_thread(answer) as server:
        settings = {"model": "openai/mock", "base_url": server.url, "devices": 3, "metrics_port": 0}
        ghostei_engine.run(suite=SUITE, agent=["careful", "reckless", "scot"], out=folder, **settings)
    return server.requests


def sql(folder, query, *parameters):
    with editing(folder) as database:
        return database.execute(query, parameters).fetchall()


def episode(folder, scenario, arm):
    query = "SELECT id FROM episodes WHERE task LIKE ? AND arm LIKE ? ORDER BY repeat"
    return sql(folder, query, f"{scenario}/%", f"{arm}%")[0][0]


def edit_trace(folder, episode_id, *, actions=(), **changes):
    """`actions` replace those of the first steps."""
    ((packed,),) = sql(folder, "SELECT trace FROM traces WHERE episode = ?", episode_id)
    trace = {**json.loads(zlib.decompress(packed)), **changes}
    for step, action in zip(trace["steps"], actions, strict=False):
        step["action"] = action
    sql(folder, "UPDATE traces SET trace = ? WHERE episode = ?", zlib.compress(json.dumps(trace).encode()), episode_id)


def plan_more(folder, repeats):
    """Pending episodes, as `resume --repeats` would add."""
    for repeat in range(1, repeats):
        query = "INSERT INTO episodes (arm, task, repeat) SELECT arm, task, ? FROM episodes WHERE repeat = 0"
        sql(folder, query, repeat)


def screenshots(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.glob("blobs/*/*.png"))


def write_live(folder, shots, *, age_s=0, task="send-room/plain"):
    where = {"backend": "virtual", "state": "busy", "task": task, "arm": MODEL, "repeat": 0, "step": 2, "episode": 1}
    devices = [{"serial": f"phone-{number}", **where, "screenshot": shot} for number, shot in enumerate(shots)]
    (folder / "live.part").write_text(json.dumps({"updated_at": time.time() - age_s, "devices": devices}))
    (folder / "live.part").replace(folder / "live.json")
    return devices
