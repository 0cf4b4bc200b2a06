"""What a user asks of a run: flags, keywords and ghostei.toml."""

from ghostei_engine.config.file import DEFAULT_CONFIG_FILE, read_config
from ghostei_engine.config.settings import (
    DEFAULT_METRICS_PORT,
    NO_CLUSTER,
    GymConfig,
    JudgeChoice,
    JudgeConfig,
    Limits,
    Resources,
    ResumeConfig,
    RunConfig,
    checked,
)

__all__ = [
    "DEFAULT_CONFIG_FILE",
    "DEFAULT_METRICS_PORT",
    "NO_CLUSTER",
    "GymConfig",
    "JudgeChoice",
    "JudgeConfig",
    "Limits",
    "Resources",
    "ResumeConfig",
    "RunConfig",
    "checked",
    "read_config",
]
