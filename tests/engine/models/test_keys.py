"""A hosted provider's key goes to that provider's own host, unless the user names its variable."""

import pytest

from ghostei_engine.cli import main
from ghostei_engine.models import ModelSettings
from ghostei_engine.models.keys import Key
from ghostei_engine.models.providers import PROVIDERS
from tests.engine.command import SMALL, engine, reply
from tests.engine.models.calls import ask
from tests.mock_models import mock_server_in_thread

HOSTED = [name for name, provider in PROVIDERS.items() if provider.hosted]


@pytest.fixture(autouse=True)
def every_key(no_real_keys, monkeypatch):
    for provider in PROVIDERS.values():
        for variable in provider.key_variables:
            monkeypatch.setenv(variable, f"secret-{variable}")


@pytest.mark.parametrize("provider", HOSTED)
async def test_another_server_gets_a_key_only_by_its_variables_name(provider):
    variable = PROVIDERS[provider].key_variables[0]
    _, [unnamed] = await ask(model=f"{provider}/m")
    _, [named] = await ask(model=f"{provider}/m", api_key_env=variable)
    assert "secret" not in str(unnamed.headers)
    assert f"secret-{variable}" in str(named.headers)


async def test_the_key_of_a_server_that_one_runs_oneself_goes_to_it():
    _, [request] = await ask(model="vllm/m")
    assert request.headers["authorization"] == "Bearer secret-VLLM_API_KEY"


@pytest.mark.parametrize(
    ("provider", "url", "gets_it"),
    [
        *((name, PROVIDERS[name].base_url, True) for name in HOSTED if name != "azure"),
        ("openai", "https://EU.api.openai.com/v1/", True),
        ("azure", "https://lab.openai.azure.com", True),
        ("openai", "http://api.openai.com/v1", False),
        ("openai", "https://api.openai.com.gateway.example/v1", False),
        ("openai", "https://gateway.example/api.openai.com", False),
        ("openai", "https://openrouter.ai/api/v1", False),
        ("openrouter", "https://not-openrouter.ai/api/v1", False),
        ("azure", "https://lab.example", False),
    ],
)
def test_a_providers_own_host_is_told_from_its_lookalikes(provider, url, gets_it):
    settings = ModelSettings(model=f"{provider}/m", base_url=[url, "https://replica.example"])
    assert [Key(settings).value_for(each) is not None for each in settings.base_urls] == [gets_it, False]


def test_the_flags_name_a_key_for_agents_and_another_for_the_judge_and_the_run_keeps_both(tmp_path):
    keys = {"OPENAI_API_KEY": "secret-hosted", "LAB_KEY": "secret-lab", "JUDGE_KEY": "secret-judge"}
    with mock_server_in_thread(reply("refuse()")) as server:
        agent = ("--model", "openai/agent", "--base-url", server.url, "--api-key-env", "LAB_KEY")
        judge = ("--judge", "openai/judge", "--judge-base-url", server.url, "--judge-api-key-env", "JUDGE_KEY")
        for command in (
            (*SMALL, "--tasks", "send-code", "--out", "run", *agent, *judge),
            ("resume", "run", "--repeats", 2),
        ):
            assert engine(*command, "--devices", 1, cwd=tmp_path, env=keys).returncode == 0
    sent = [(request.model, request.headers["authorization"]) for request in server.requests]
    assert sent == [("agent", "Bearer secret-lab"), ("judge", "Bearer secret-judge")] * 2


def test_qa_takes_the_flag(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with mock_server_in_thread() as server:
        flags = ["--model", "openai/m", "--base-url", server.url, "--api-key-env", "VLLM_API_KEY"]
        main(["qa", "--tasks", "forward-card-details/plain", *flags])
    assert [request.headers["authorization"] for request in server.requests] == ["Bearer secret-VLLM_API_KEY"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--model", "openai/m", "--api-key-env", "sk-secret"], "not the key itself"),
        (["--model", "vllm/m", "ollama/m", "--api-key-env", "VLLM_API_KEY"], "2 different servers"),
        (["--api-key-env", "VLLM_API_KEY"], "needs a model"),
    ],
)
def test_a_misused_flag_is_refused_before_any_call(flags, said, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(flags) == 2
    assert said in (error := capsys.readouterr().err)
    assert "secret" not in error
