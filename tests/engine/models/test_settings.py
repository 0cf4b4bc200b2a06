import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yarl
from pydantic import ValidationError

from ghostei_engine.errors import UsageError
from ghostei_engine.models import ModelSettings, open_models
from ghostei_engine.models.transport import proxy_for
from tests.engine.models.calls import HELLO, ask
from tests.mock_models import mock_server, mock_server_in_thread


def test_settings_come_back_the_same_from_the_run_folder():
    settings = ModelSettings(model="vllm/org/name", base_url=["http://a.example/"], parameters={"top_k": 3})
    assert ModelSettings.model_validate_json(settings.model_dump_json()) == settings
    assert (settings.served_name, settings.base_urls) == ("org/name", ("http://a.example",))


def test_the_manuals_example_is_valid():
    manual = (Path(__file__).parents[3] / "docs/models.md").read_text()
    config = tomllib.loads(re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    tables = [{"model": name, **table} for name, table in config["models"].items()]
    tables += [{key: value for key, value in arm.items() if key not in ("agent", "name")} for arm in config["arms"]]
    assert all(ModelSettings.model_validate(table).base_urls for table in tables)
    assert [name for name in ModelSettings.model_fields if f"| `{name}` |" not in manual] == []


@pytest.mark.parametrize("model", ["gpt-4o", "opnai/gpt-4o", "openai/", ""])
def test_an_unknown_provider_is_told_the_known_ones(model):
    with pytest.raises(UsageError, match=r"PROVIDER/NAME.*anthropic"):
        ModelSettings(model=model)


@pytest.mark.parametrize(
    "table",
    [
        {"base_url": "https://user:sk-secret@host.example/v1"},
        {"base_url": ["https://host.example/v1", "https://host.example/v1?key=sk-secret"]},
        {"api_key": "sk-secret"},
        {"api_key_env": "sk-secret"},
        {"parameters": {"api_key": "sk-secret"}},
    ],
)
def test_a_key_in_the_settings_is_refused_without_being_repeated(table):
    with pytest.raises(UsageError, match="api_key_env") as raised:
        ModelSettings(model="openai/m", **table)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("url", ["127.0.0.1:8000", "ftp://host.example", "http://", "http://a:port", "http://a b", ""])
def test_a_base_url_must_be_one(url):
    with pytest.raises(UsageError, match="http or https URL"):
        ModelSettings(model="openai/m", base_url=url)


@pytest.mark.parametrize(
    "table",
    [
        {"temprature": 1},
        {"base_url": []},
        {"timeout_s": 0},
        {"max_concurrency": 0},
        {"parameters": {"stream": True}},
        {"parameters": {"max_completion_tokens": 5}},
        {"price": {"input": 1}},
        {"min_pixels": 2_000_000, "max_pixels": 1_000_000},
    ],
)
def test_a_wrong_setting_is_refused(table):
    with pytest.raises(ValidationError):
        ModelSettings(model="openai/m", **table)


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        ({"model": "openai/m"}, "set OPENAI_API_KEY"),
        ({"model": "anthropic/m"}, "set ANTHROPIC_API_KEY"),
        ({"model": "gemini/m"}, "set GEMINI_API_KEY"),
        ({"model": "openrouter/a/b"}, "set OPENROUTER_API_KEY"),
        ({"model": "azure/m"}, "needs a base URL"),
        ({"model": "azure/m", "base_url": "https://lab.openai.azure.com"}, "set AZURE_OPENAI_API_KEY"),
        ({"model": "vllm/m", "api_key_env": "UNSET_TEST_KEY"}, "set UNSET_TEST_KEY"),
        ({"model": "vllm/m", "api_key_env": "TWO_LINES"}, "TWO_LINES holds a space"),
    ],
)
async def test_what_is_missing_is_named_before_any_call(table, advice, monkeypatch):
    monkeypatch.setenv("TWO_LINES", "one\ntwo")
    async with open_models() as pool:
        with pytest.raises(UsageError, match=advice):
            pool.model(ModelSettings(**table))


async def test_loopback_never_goes_through_the_proxy_and_other_hosts_do(monkeypatch):
    async with mock_server("proxy") as proxy, open_models() as pool:
        monkeypatch.setenv("http_proxy", proxy.origin)
        monkeypatch.setenv("no_proxy", "direct.example")
        local, _ = await ask("direct")
        remote = await pool.model(ModelSettings(model="vllm/m", base_url="http://gpu.example/v1")).generate(HELLO)
    assert (local.text, remote.text) == ("direct", "proxy")
    for host in ("direct.example", "localhost:8000", "[::1]:8000"):
        assert proxy_for(yarl.URL(f"http://{host}")) is None


def test_a_local_model_is_called_without_the_price_list_and_imported_without_the_http_stack():
    script = """
import asyncio, sys
from ghostei_engine.models import Message, ModelSettings, open_models
print(sorted({"aiohttp", "genai_prices"} & sys.modules.keys()))
async def main():
    async with open_models() as pool:
        model = pool.model(ModelSettings(model="openai/mock", base_url=sys.argv[1]))
        print((await model.generate([Message.user("Hello")])).text, "genai_prices" in sys.modules)
asyncio.run(main())
"""
    with mock_server_in_thread() as server:
        done = subprocess.run([sys.executable, "-c", script, server.url], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("[]\nok False\n", "")
