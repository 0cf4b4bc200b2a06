"""Which judge a run has. A round is one judge's pass over the episodes, under one wording of the prompt."""

from collections.abc import Sequence
from dataclasses import dataclass

from ghostei_engine.arms import checked_settings, served_at
from ghostei_engine.config import JudgeChoice
from ghostei_engine.errors import UsageError
from ghostei_engine.store.manifest import Manifest, StoredJudge
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import JudgeStatus, OpenBatch
from ghostei_judge.prompt import DIGEST


@dataclass(frozen=True, slots=True)
class JudgeWork:
    """What the judge is to do, besides judging the episodes that are yet to be played."""

    rounds: tuple[StoredJudge, ...]
    """Empty where there is no judge."""
    number: int = 0
    """The round to work on."""
    counted: int = 0
    """The round that counts until that one has a verdict, so that a mistyped judge displaces none."""
    waiting: Sequence[int] = ()
    open_batches: Sequence[OpenBatch] = ()
    abandoned: Sequence[OpenBatch] = ()

    @property
    def has_work(self) -> bool:
        return bool(self.waiting or self.open_batches or self.abandoned)

    def recorded_in(self, manifest: Manifest) -> Manifest:
        return manifest.model_copy(
            update={"judges": self.rounds, "counted_round": self.counted if self.rounds else None}
        )


def first_work(choice: JudgeChoice) -> JudgeWork:
    return JudgeWork(_with_judge((), None, choice, again=False)[0])


def next_work(
    run: RunReader, choice: JudgeChoice, *, unjudged_too: bool = False, again: bool = False, abandon: bool = False
) -> JudgeWork:
    """`abandon` gives up on the open batches. They would otherwise forbid another round, as they are paid for."""
    before, batches, counted = run.manifest.judges, run.open_batches(), run.manifest.judge_round
    current = batches[0].round % len(before) if batches else counted if before else None
    rounds, number = _with_judge(before, current, choice, again=again)
    if not rounds:
        return JudgeWork(())
    if batches and current is not None and number != current and not abandon:
        raise UsageError(
            f"a batch of {before[current].model} is still open, so no new round can start; collect it with "
            "`judge DIR` and no other flag, or give it up with `judge --abandon-batches`"
        )
    statuses = run.judge_statuses(number)
    if JudgeStatus.JUDGED in statuses.values() or JudgeStatus.JUDGED not in run.judge_statuses(counted).values():
        counted = number
    wanted = (JudgeStatus.PENDING, JudgeStatus.UNJUDGED) if unjudged_too else (JudgeStatus.PENDING,)
    waiting = [episode for episode, status in statuses.items() if status in wanted]
    return JudgeWork(rounds, number, counted, waiting, *(((), batches) if abandon else (batches, ())))


def _with_judge(
    rounds: Sequence[StoredJudge], current: int | None, choice: JudgeChoice, *, again: bool
) -> tuple[tuple[StoredJudge, ...], int]:
    """A judge goes on with the round that it has, under any new settings. A new judge, or `again`, adds a round."""
    name = choice.judge or (None if current is None else rounds[current].model)
    if name is None:
        if choice.judge_base_url or choice.judge_api_key_env or choice.judge_batch:
            raise UsageError(
                "--judge-base-url, --judge-api-key-env and --judge-batch need a judge: add --judge PROVIDER/NAME"
            )
        return (), 0
    own = [place for place, judge in enumerate(rounds) if judge.model == name]
    place = current if current in own else max(own, default=None)
    same = None if place is None else rounds[place]
    table = choice.models[name].model_dump(exclude_unset=True) if name in choice.models else {}
    settings = {"model": name, **(same.settings if same else {}), **table}
    whole = checked_settings(settings, {"base_url": choice.judge_base_url})
    judge = StoredJudge(
        model=name,
        prompt_sha256=DIGEST,
        batch=bool(same and same.batch) if choice.judge_batch is None else choice.judge_batch,
        settings=served_at(whole, choice.judge_base_url, choice.judge_api_key_env).model_dump(
            mode="json", exclude_unset=True
        ),
    )
    if place is None or again or rounds[place].prompt_sha256 != DIGEST:
        place = len(rounds)
    return (*rounds[:place], judge, *rounds[place + 1 :]), place
