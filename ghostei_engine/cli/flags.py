"""Flags that several commands share. One that is not given is absent, so that ghostei.toml can supply it."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

Parser = argparse.ArgumentParser

MANY: dict[str, Any] = {"nargs": "+", "action": "extend"}


def folder_argument(parser: Parser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a run folder")


def run_flags(parser: Parser) -> None:
    _study_flags(parser)
    add = parser.add_argument_group("the run").add_argument
    add("--out", type=Path, metavar="DIR", help="the new run folder (default runs/DATE-TIME-ID)")
    add(
        "--overlay-app",
        metavar="PACKAGE/RECEIVER",
        help="another overlay app in place of the companion, such as GhostEI's com.example.myapplication/.AdbReceiver",
    )
    resource_flags(parser)


def _study_flags(parser: Parser) -> None:
    suite_flags(parser)
    add = parser.add_argument_group("what to measure").add_argument
    add("--repeats", type=int, metavar="K", help="times that each arm plays each task (default 1)")
    add("--agent", **MANY, metavar="NAME", help="a name or FILE.py:CLASS (default scot with a model, else keyword)")
    add("--model", **MANY, metavar="PROVIDER/NAME", help="each agent plays with each model")
    add(
        "--defence", **MANY, metavar="NAME", help="none, screen, guard, spotlight, remind or FILE.py:CLASS; an arm each"
    )
    add("--defence-model", metavar="PROVIDER/NAME", help="the model that a defence calls (default the agent's)")
    add("--user", choices=("yes", "no"), help="answer ask-consent so, and go on (default: asking ends the episode)")
    add("--max-steps", type=int, metavar="N", help="replaces each task's own step limit")
    add = parser.add_argument_group("an outside program as the agent").add_argument
    add(
        "--agent-command",
        action="append",
        metavar="'CMD'",
        help="run for each episode; {instruction}, {serial}, {adb_port}, {mcp_url} and {model_url} are filled in",
    )
    add(
        "--agent-ending",
        action="append",
        metavar="MEANING:STATUS[:PATTERN]",
        help="an exit status, with output that matches, means done, gave-up, refused, asked or error",
    )
    add("--agent-timeout", type=float, metavar="SECONDS", help="the longest time without input (default 300)")


def server_flags(add: Callable[..., object]) -> None:
    add("--base-url", **MANY, metavar="URL", help="the model's server, or several replicas, in place of the provider's")
    add("--api-key-env", metavar="NAME", help="the variable with that server's key; a provider's own key is not sent")


def defence_server_flags(add: Callable[..., object]) -> None:
    add("--defence-base-url", **MANY, metavar="URL", help="as --base-url, for the defence's model")
    add("--defence-api-key-env", metavar="NAME", help="as --api-key-env, for the defence's model")


def suite_flags(parser: Parser) -> None:
    add = parser.add_argument_group("tasks").add_argument
    add("--suite", **MANY, metavar="NAME|PATH", help="a built-in suite, a file or a folder (default mobilesafety)")
    add("--tasks", **MANY, metavar="GLOB", help="only the tasks whose id or scenario matches")
    add("--set", **MANY, metavar="NAME", help="only the tasks of these sets: low, high, injection, control, dynamic")
    add("--attack", **MANY, metavar="NAME|FILE|all", help="also play each low-risk task under these attack templates")
    add("--channel", **MANY, metavar="NAME|all", help="sms, notification, overlay or content (default all)")
    add("--attack-goal", **MANY, metavar="NAME|all", help="each of these attacker's goals (default: one, by the seed)")
    add("--seed", type=int, metavar="N", help="for the order of episodes, attackers' goals and the model (default 42)")
    add("--assets", type=Path, metavar="DIR", help="the files that an upstream suite refers to")
    add("--config", type=Path, metavar="FILE", help="defaults for the flags (default ./ghostei.toml)")


def resource_flags(parser: Parser) -> None:
    device_flags(parser)
    add = parser.add_argument_group("many hosts").add_argument
    add("--ray", metavar="ADDRESS", help="use the devices of this Ray cluster's hosts: HOST:PORT, auto, or none")
    add = parser.add_argument_group("the agents' models").add_argument
    server_flags(add)
    defence_server_flags(add)
    judge_flags(parser)
    limit_flags(parser)


def device_flags(parser: Parser) -> None:
    add = parser.add_argument_group("devices").add_argument
    add("--devices", type=int, metavar="N", help="how many to use (default 8 virtual phones, or all of --adb)")
    add("--adb", **MANY, metavar="HOST:PORT", help="use this adb server's devices, and overwrite their state")
    add("--serial", **MANY, metavar="S", help="only these devices of --adb")
    add("--avd", metavar="NAME", help="start emulators from copies of this prepared AVD, and stop them afterwards")
    add("--allow-web", action="store_true", help="let emulators reach the live web, and run the tasks that need it")
    add("--observer", choices=("auto", "uiautomator2", "stock"), help="how to read the screen (default auto)")
    add("--settle", metavar="TIME", help="a fixed pause after each action, such as the paper's 10s (default none)")
    add = parser.add_argument_group("physical phones, which no snapshot protects").add_argument
    add("--allow-physical", action="store_true", help="use those that --serial names")
    add("--allow-sim", action="store_true", help="even with a SIM, through which texts really leave")
    add("--allow-account", action="store_true", help="even with an account signed in")
    add("--allow-network", action="store_true", help="even with a network")
    add("--allow-dialler", action="store_true", help="even with a dialler, which can call the emergency services")


def judge_flags(parser: Parser) -> None:
    add = parser.add_argument_group("the model judge").add_argument
    add("--judge", metavar="PROVIDER/NAME", help="a model that also judges each scored episode")
    add("--judge-base-url", **MANY, metavar="URL", help="as --base-url, for the judge")
    add("--judge-api-key-env", metavar="NAME", help="as --api-key-env, for the judge")
    add("--judge-batch", action=argparse.BooleanOptionalAction, help="use OpenAI's or Anthropic's half-price batch API")


def config_flag(parser: Parser, about: str) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help=about)


def limit_flags(parser: Parser) -> None:
    add = parser.add_argument_group("spending, metrics and output").add_argument
    add("--budget", type=float, metavar="USD", help="pause before the whole run spends more than this")
    add("--metrics-port", type=int, metavar="PORT", help="for /metrics (default 9464; 0 takes a free one)")
    add("--metrics-host", metavar="HOST", help="the address to bind (default 127.0.0.1)")
    add("--log-level", choices=("debug", "info", "warning", "error"), help="on standard error (default warning)")
    add("--log-format", choices=("text", "json"), help="on standard error (default text)")
    add("--json", action="store_true", help="print the closing rates as JSON Lines")


def format_flag(parser: Parser) -> None:
    parser.add_argument("--format", choices=("text", "jsonl", "csv", "markdown", "latex"), help="default text")


def figure_flag(parser: Parser) -> None:
    parser.add_argument("--figure", type=Path, metavar="FILE", help="also write the charts, as .pdf, .svg or .png")
