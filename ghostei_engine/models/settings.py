"""A model's table in ghostei.toml. It is stored in the run folder, so it never holds a key.

A mistake that may involve a key raises UsageError and not pydantic's error, which would carry the input along.
"""

import re
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, field_validator, model_validator

from ghostei_engine.errors import UsageError
from ghostei_engine.models.providers import PROVIDERS
from ghostei_farm.written import normal_key

_KEY_ADVICE = "put the key in an environment variable, and that variable's name in api_key_env"
_KEY_NAMES = frozenset({"api_key", "api-key", "apikey", "key", "token", "authorization"})
_ENGINE_FIELDS = frozenset({"model", "messages", "contents", "system", "systemInstruction", "stream"})

_Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
_Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]


def _check_variable(name: str | None) -> str | None:
    if name is not None and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise UsageError("api_key_env takes the upper-case name of an environment variable, not the key itself")
    return name


KeyVariable = Annotated[str | None, AfterValidator(_check_variable)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        for name in table:
            if str(name).lower() in _KEY_NAMES:
                raise UsageError(f"{name}: a model's settings are stored with the run; {_KEY_ADVICE}")
        # Our own keys may be in any letter case. Those that pass through to a provider keep theirs.
        return {normal_key(key) if normal_key(key) in cls.model_fields else key: item for key, item in table.items()}


class Parameters(_Table):
    """Sampling, in words that every provider shares; None leaves the default.

    Any other key is merged into the request body as it is.
    """

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, JsonValue] = Field(init=False)

    temperature: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    top_p: float | None = Field(default=None, ge=0, le=1)
    max_tokens: int | None = Field(default=None, ge=1, lt=2**31)
    reasoning_effort: str | None = None
    seed: int | None = Field(default=None, ge=0, lt=2**31)
    """One seed for every call, in place of one that differs by repeat."""

    @property
    def passed_through(self) -> dict[str, JsonValue]:
        return self.__pydantic_extra__

    @model_validator(mode="after")
    def _leave_the_engines_fields(self) -> Self:
        if taken := sorted(_ENGINE_FIELDS & self.passed_through.keys()):
            raise ValueError(f"the engine sets {', '.join(taken)} itself")
        if "max_completion_tokens" in self.passed_through:
            raise ValueError("write max_tokens; it is sent as max_completion_tokens where the server wants that")
        return self


class Price(_Table):
    """US dollars for a million tokens. The two cache prices default to `input`."""

    input: _Dollars
    output: _Dollars
    cached: _Dollars | None = None
    cache_write: _Dollars | None = None


class ModelSettings(_Table):
    """Which model, where it is served and how to call it."""

    model: str
    """PROVIDER/NAME; NAME may hold slashes."""
    base_url: str | tuple[str, ...] | None = None
    """One URL, or several replicas of the same model."""
    api_key_env: KeyVariable = None
    api_version: str | None = Field(default=None, pattern=r"^[\w.-]+$")
    parameters: Parameters = Parameters()
    omit: tuple[str, ...] = ()
    """Parameters never to send, such as a default that the server should choose."""
    structured_output: bool = False
    vision: bool = True
    max_images: int = Field(default=50, ge=1, le=100)
    """The most screenshots that a judge is sent with one case."""
    min_pixels: int = Field(default=100 * 28**2, ge=1, le=2**31)
    max_pixels: int = Field(default=16384 * 28**2, ge=28**2, le=2**31)
    """The bounds within which the server resizes an image's area, for agents that answer in the resized pixels."""
    timeout_s: _Seconds = 600.0
    max_concurrency: int | None = Field(default=None, ge=1)
    """Calls in flight at each replica."""
    max_retries: int = Field(default=4, ge=0)
    """After faults. Throttling does not count."""
    max_throttle_s: _Seconds = 900.0
    """How long one call may be throttled before the run pauses."""
    price: Price | None = None

    @property
    def provider(self) -> str:
        return self.model.partition("/")[0]

    @property
    def served_name(self) -> str:
        """The name by which the server knows the model."""
        return self.model.partition("/")[2]

    @property
    def base_urls(self) -> tuple[str, ...]:
        """Every replica's URL, or else the provider's usual one."""
        urls = self.base_url or PROVIDERS[self.provider].base_url or ()
        return tuple(dict.fromkeys(url.rstrip("/") for url in ((urls,) if isinstance(urls, str) else urls)))

    @property
    def image_pixels(self) -> tuple[int, int]:
        return self.min_pixels, self.max_pixels

    @model_validator(mode="after")
    def _check_pixels(self) -> Self:
        if self.min_pixels > self.max_pixels:
            raise ValueError(f"min_pixels ({self.min_pixels}) is more than max_pixels ({self.max_pixels})")
        return self

    @field_validator("model")
    @classmethod
    def _check_model(cls, model: str) -> str:
        provider, _, name = model.partition("/")
        if provider not in PROVIDERS or not name.strip() or not name.isprintable():
            raise UsageError(
                f"model {model!r}: write PROVIDER/NAME, where PROVIDER is one of {', '.join(PROVIDERS)}. "
                "For any other compatible server, use openai/NAME with a base URL"
            )
        return model

    @field_validator("base_url", mode="before")
    @classmethod
    def _check_urls(cls, urls: Any) -> Any:
        if urls in ([], ()):
            raise ValueError("the list of replicas is empty")
        for url in urls if isinstance(urls, list | tuple) else [urls]:
            if isinstance(url, str):
                _check_url(url)
        return urls


def _check_url(url: str) -> None:
    if re.search(r"[@?#]", url):
        raise UsageError(
            f"base_url must hold no credentials, query or fragment, as it is logged and stored: {_KEY_ADVICE}. "
            "Azure's api-version goes in api_version"
        )
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not url.isprintable() or " " in url:
        raise UsageError("base_url must be an http or https URL, such as http://127.0.0.1:8000/v1")
