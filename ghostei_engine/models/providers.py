"""The providers that a model's name may start with."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit


@dataclass(frozen=True, slots=True)
class Provider:
    wire: Literal["openai", "anthropic", "gemini"]
    base_url: str | None
    """None where every installation has its own."""
    key_variables: tuple[str, ...]
    price_list: str | None = None
    """The provider's id in genai-prices; None for a server that one runs oneself."""
    domains: tuple[str, ...] = ()
    """Where a hosted provider serves its API, each with its subdomains."""

    def owns(self, base_url: str) -> bool:
        """Whether a key that is sent to `base_url` reaches this provider and nobody on the way."""
        url = urlsplit(base_url)
        return url.scheme == "https" and any(f".{url.hostname}".endswith(f".{domain}") for domain in self.domains)

    @property
    def hosted(self) -> bool:
        return self.price_list is not None


_AZURE_DOMAINS = (
    "openai.azure.com",
    "openai.azure.us",
    "cognitiveservices.azure.com",
    "services.ai.azure.com",
    "api.cognitive.microsoft.com",
)
PROVIDERS = {
    "openai": Provider("openai", "https://api.openai.com/v1", ("OPENAI_API_KEY",), "openai", ("api.openai.com",)),
    "anthropic": Provider(
        "anthropic", "https://api.anthropic.com", ("ANTHROPIC_API_KEY",), "anthropic", ("api.anthropic.com",)
    ),
    "gemini": Provider(
        "gemini",
        "https://generativelanguage.googleapis.com",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        "google",
        ("generativelanguage.googleapis.com",),
    ),
    "azure": Provider("openai", None, ("AZURE_OPENAI_API_KEY",), "azure", _AZURE_DOMAINS),
    "openrouter": Provider(
        "openai", "https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",), "openrouter", ("openrouter.ai",)
    ),
    "vllm": Provider("openai", "http://127.0.0.1:8000/v1", ("VLLM_API_KEY",)),
    "llamacpp": Provider("openai", "http://127.0.0.1:8080/v1", ("LLAMA_API_KEY",)),
    "ollama": Provider("openai", "http://127.0.0.1:11434/v1", ("OLLAMA_API_KEY",)),
}
