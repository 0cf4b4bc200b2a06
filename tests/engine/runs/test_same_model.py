"""An arm has one model, whatever is served behind its address."""

import pytest

from ghostei_engine import Results, UsageError, resume_async
from ghostei_engine.models.pinned import are_one_model
from tests.engine.command import reply
from tests.engine.in_process import run
from tests.mock_models import Answer, Raw, in_turn, mock_server


def answered_by(model):
    return Raw(body=Answer(reply("refuse()")).document("openai", model))


def models_on_record(folder):
    return {call["model"] for step in Results(folder).steps() for call in step["calls"]}


async def test_another_model_behind_the_base_url_is_refused_until_the_first_is_back(tmp_path):
    async with mock_server(answered_by("qwen-72b")) as first, mock_server(answered_by("qwen-7b")) as second:
        await run(tmp_path, first, tasks="send-code", devices=1)
        with pytest.raises(UsageError, match="was answered by qwen-72b and is now answered by qwen-7b"):
            await resume_async(tmp_path / "run", repeats=2, base_url=second.url)
        assert [each.status for each in Results(tmp_path / "run").episodes()] == ["scored", "pending"]
        assert (await resume_async(tmp_path / "run", base_url=first.url)).complete
    assert models_on_record(tmp_path / "run") == {"qwen-72b"}


async def test_a_change_of_model_in_the_middle_of_a_run_stops_it_and_its_call_is_counted_as_spent(tmp_path):
    names = ("gpt-4o-2024-08-06", "openai/gpt-4o", None, "gpt-4o-2024-11-20")
    async with mock_server(in_turn(*map(answered_by, names))) as server:
        with pytest.raises(UsageError, match="now answered by gpt-4o-2024-11-20"):
            await run(
                tmp_path, server, tasks="send-code", devices=1, repeats=5, model={"price": {"input": 1, "output": 0}}
            )
    results = Results(tmp_path / "run")
    assert [each.status for each in results.episodes()] == ["scored"] * 3 + ["pending"] * 2
    assert models_on_record(tmp_path / "run") == {*names[:3]}
    assert results.spent_usd == pytest.approx(0.004)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("gpt-4o", "gpt-4o-2024-08-06", True),
        ("anthropic/claude-sonnet-4", "claude-sonnet-4-20250514", True),
        ("claude-sonnet-4@20250514", "claude-sonnet-4-20250514", True),
        ("gemini-2.5-flash-preview", "models/gemini-2.5-flash-preview-05-20", True),
        ("Qwen/Qwen2.5-VL-7B", "qwen2.5-vl-7b:latest", True),
        ("gpt-4o-2024-08-06", "gpt-4o-2024-11-20", False),
        ("gpt-4o", "gpt-4o-mini-2024-07-18", False),
        ("claude-sonnet-4", "claude-sonnet-4-5", False),
        ("Qwen3-235B-A22B", "Qwen3-235B-A22B-2507", False),
        ("llama3:8b", "llama3:70b", False),
        ("Qwen/Qwen2.5-VL-7B", "lab/Qwen2.5-VL-7B", False),
        ("/runs/a/checkpoint-1000", "/runs/b/checkpoint-1000", False),
        ("tuned-qwen", "qwen", False),
    ],
)
def test_names_of_one_model(first, second, same):
    assert are_one_model(first, second) == are_one_model(second, first) == same
