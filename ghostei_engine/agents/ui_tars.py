"""UI-TARS, which works from the screenshot alone and answers with coordinates."""

import re
from collections import deque
from functools import partial

from ghostei_engine.agents import prompts
from ghostei_engine.agents.asking import decision_from, unreadable
from ghostei_engine.agents.base import Decision, Observation, Player
from ghostei_engine.agents.calls import split_at_label
from ghostei_engine.agents.frame import Frame
from ghostei_engine.agents.history import aftermath
from ghostei_engine.agents.kinds import model_kind
from ghostei_engine.agents.reply_text import answer_text
from ghostei_engine.agents.ui_tars_actions import CALLS, gesture, resized
from ghostei_engine.models import Message, Model

_REMEMBERED_REPLIES = 5
_RELATIVE_EXTENT = (1000, 1000)
# One digit or two, and not a size: the 7 of UI-TARS-7B is no version.
_VERSION = re.compile(r"ui[-_ ]?tars[-_ :]?v?(\d)(?:[._-](\d))?(?![\db])", re.IGNORECASE)

_FORMAT = """\
Thought: a short plan in English, ending with the next action and its target
Action: one call from the action space"""

_ACTION_SPACE = """\
click(point='<point>x y</point>')
long_press(point='<point>x y</point>')
type(content='...') # types into the focused field; end the content with \\n to submit it
scroll(point='<point>x y</point>', direction='down') # or up, left, right: the side to bring into view
open_app(app_name='...')
drag(start_point='<point>x y</point>', end_point='<point>x y</point>')
press_home()
press_back()
wait()
finished(content='...') # ends the task"""

_ADVICE = "; if that keeps happening, choose between ui-tars-relative and ui-tars-absolute"
_EARLIER_SCREEN = "(An earlier screenshot, left out.)"


def answers_in_pixels(model_name: str) -> bool:
    """From version 1.5, UI-TARS gives pixels of the image as it was resized for it. Before, it gave 0..1000."""
    version = _VERSION.search(model_name)
    return version is not None and (int(version[1]), int(version[2] or 0)) >= (1, 5)


class UiTars(Player):
    def __init__(self, model: Model, *, in_pixels: bool | None) -> None:
        """With `in_pixels` None, the model's name decides."""
        self._model = model
        self._in_pixels = answers_in_pixels(model.name) if in_pixels is None else in_pixels
        self._replies: deque[str] = deque(maxlen=_REMEMBERED_REPLIES)

    async def decide(self, observation: Observation) -> Decision:
        reply = await self._model.generate(self._prompt(observation))
        parts = split_at_label(reply.text, "action", CALLS)
        if parts is None or reply.finish == "truncated":
            return unreadable(reply, "the reply has no Action line")
        self._replies.append(answer_text(reply.text))
        size = observation.screen.screenshot.width, observation.screen.screenshot.height
        frame = Frame(size, resized(*size, *self._model.image_pixels) if self._in_pixels else _RELATIVE_EXTENT, _ADVICE)
        response = {"thought": re.sub(r"^\s*Thought[:：]", "", parts[0]).strip()}
        return decision_from(lambda: gesture(parts[1](), frame), response)

    def _prompt(self, observation: Observation) -> list[Message]:
        """Turns alternate, as some chat templates demand."""
        task = prompts.sections(
            ("Output Format", _FORMAT), ("Action Space", _ACTION_SPACE), ("User Instruction", observation.instruction)
        )
        messages, lead = [], [f"{prompts.ROLE}\n\n{task}"]
        for reply in self._replies:
            messages += [Message.user(*lead, _EARLIER_SCREEN), Message.assistant(reply)]
            lead = []
        if told := aftermath(observation):
            lead.append(told)
        return [*messages, Message.user(*lead, observation.image)]


UI_TARS_KINDS = tuple(
    model_kind(
        name,
        partial(UiTars, in_pixels=in_pixels),
        sample_reply="Thought: A reason.\nAction: click(point='<point>9 9</point>')",
        needs_vision=True,
    )
    for name, in_pixels in {"ui-tars": None, "ui-tars-relative": False, "ui-tars-absolute": True}.items()
)
