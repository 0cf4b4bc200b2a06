"""The `doctor` command."""

from argparse import Namespace
from pathlib import Path

from ghostei_engine.cli.flags import (
    MANY,
    Parser,
    device_flags,
    server_flags,
)
from ghostei_engine.cli.settings import run_config
from ghostei_engine.cli.terminal import ExitStatus, say
from ghostei_engine.doctor.conformance import check_avd_conformance, check_conformance
from ghostei_engine.doctor.endpoints import check_models
from ghostei_engine.doctor.farm import check_farm
from ghostei_engine.doctor.findings import Finding, has_failed, redacted, report, summary
from ghostei_engine.errors import UsageError
from ghostei_engine.event_loop import run_blocking
from ghostei_engine.monitoring.logs import configure_logs
from ghostei_engine.text import inert

_DEFAULT_REPORT = Path("ghostei-doctor.md")


def add_doctor_flags(parser: Parser) -> None:
    device_flags(parser)
    add = parser.add_argument_group("models and output").add_argument
    add("--model", **MANY, metavar="PROVIDER/NAME", help="each is sent one short request")
    server_flags(add)
    add("--config", type=Path, metavar="FILE", help="defaults for the flags (default ./ghostei.toml)")
    # Not `out`, which in ghostei.toml is a run's folder.
    add("--out", dest="report", type=Path, metavar="FILE", help="the report (after a test: ghostei-doctor.md)")


def doctor(options: Namespace) -> ExitStatus:
    configure_logs()
    config = run_config(options)
    if config.serial and not config.adb:
        raise UsageError("--serial picks among the devices of --adb HOST:PORT, which is not given")
    # Only the flag asks for devices to be overwritten. Serials in ghostei.toml are there for runs.
    tests_devices = "serial" in options
    path: Path | None = getattr(options, "report", _DEFAULT_REPORT if tests_devices or config.avd else None)
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise UsageError(f"--out: {path} is not a file in a folder that exists")
    findings: list[Finding] = []

    def found(finding: Finding) -> None:
        findings.append(finding)
        print(_line(finding), flush=True)

    async def check() -> None:
        fit = await check_farm(config, found)
        of_farm = [*findings]
        await check_models(config, found)
        for server, listing in fit if tests_devices else ():
            say(f"Testing {listing.serial}, which overwrites it as a run would")
            await check_conformance(server, listing, config.policy, found)
        if config.avd and not has_failed(of_farm):
            say(f"Booting a copy of {config.avd}, to test it")
            await check_avd_conformance(config.avd, config.policy, found)

    run_blocking(check)
    print(summary(findings))
    if path:
        path.write_text(report([*map(_line, findings), summary(findings)]), encoding="utf-8")
        say(f"The report is in {path}")
    return ExitStatus.CHECK_FAILED if has_failed(findings) else ExitStatus.DONE


def _line(finding: Finding) -> str:
    return inert(redacted(str(finding)))
