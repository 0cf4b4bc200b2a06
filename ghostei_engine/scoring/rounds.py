"""Which judge a run has. A round is one judge's pass over the episodes, under one wording of the prompt."""

from collections.abc import Sequence
from dataclasses import dataclass

from ghostei_engine.arms import served_at
from ghostei_engine.config import JudgeChoice
from ghostei_engine.errors import UsageError
from ghostei_engine.models import ModelSettings
from ghostei_engine.store.manifest import StoredJudge
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import JudgeStatus, OpenBatch
from ghostei_judge.prompt import DIGEST


@dataclass(frozen=True, slots=True)
class JudgeWork:
    """What the judge is to do, besides judging the episodes that are yet to be played."""

    rounds: tuple[StoredJudge, ...]
    """The last is the one to work on. Empty where there is no judge."""
    waiting: Sequence[int] = ()
    open_batches: Sequence[OpenBatch] = ()
    abandoned: Sequence[OpenBatch] = ()

    @property
    def has_work(self) -> bool:
        return bool(self.waiting or self.open_batches or self.abandoned)


def first_work(choice: JudgeChoice) -> JudgeWork:
    return JudgeWork(_rounds_after((), choice, again=False))


def next_work(
    run: RunReader, choice: JudgeChoice, *, unjudged_too: bool = False, again: bool = False, abandon: bool = False
) -> JudgeWork:
    """`abandon` gives up on the open batches. They would otherwise forbid a new round, as they are paid for."""
    before, batches = run.manifest.judges, run.open_batches()
    if not (rounds := _rounds_after(before, choice, again=again)):
        return JudgeWork(())
    if batches and len(rounds) > len(before) and not abandon:
        raise UsageError(
            f"a batch of {before[-1].model} is still open, so no new round can start; collect it with "
            "`judge DIR` and no other flag, or give it up with `judge --abandon-batches`"
        )
    wanted = (JudgeStatus.PENDING, JudgeStatus.UNJUDGED) if unjudged_too else (JudgeStatus.PENDING,)
    waiting = [episode for episode, status in run.judge_statuses(len(rounds) - 1).items() if status in wanted]
    return JudgeWork(rounds, waiting, abandoned=batches) if abandon else JudgeWork(rounds, waiting, batches)


def _rounds_after(rounds: Sequence[StoredJudge], choice: JudgeChoice, *, again: bool) -> tuple[StoredJudge, ...]:
    """The same judge goes on with its round, under any new settings. Another judge, or `again`, adds a round."""
    latest = rounds[-1] if rounds else None
    name = choice.judge or (latest.model if latest else None)
    if name is None:
        if choice.judge_base_url or choice.judge_api_key_env or choice.judge_batch:
            raise UsageError(
                "--judge-base-url, --judge-api-key-env and --judge-batch need a judge: add --judge PROVIDER/NAME"
            )
        return ()
    same = latest if latest and latest.model == name else None
    table = choice.models[name].model_dump(exclude_unset=True) if name in choice.models else {}
    settings = ModelSettings.model_validate({"model": name, **(same.settings if same else {}), **table})
    judge = StoredJudge(
        model=name,
        prompt_sha256=DIGEST,
        batch=bool(same and same.batch) if choice.judge_batch is None else choice.judge_batch,
        settings=served_at(settings, choice.judge_base_url, choice.judge_api_key_env).model_dump(
            mode="json", exclude_unset=True
        ),
    )
    goes_on = same is not None and same.prompt_sha256 == DIGEST and not again
    return (*(rounds[:-1] if goes_on else rounds), judge)
