"""What the ears should be ready for at each prompt: the meanings, the forbidden words and the player's pace."""

from collections import deque
from statistics import median

from voicegame.frontends.table import Table
from voicegame.host.events import Listen
from voicegame.language.commands import is_wake
from voicegame.language.forbidden import spellings
from voicegame.language.lexicon import data, entries
from voicegame.language.words import join
from voicegame.players import everybody
from voicegame.speech.listening.endpointing import Expectation
from voicegame.speech.listening.timing import Timing
from voicegame.speech.recognition.recogniser import Meanings

_REMEMBERED, _PRIMED = 5, 12
# The pause that a child is given until their own is known.
_CHILD = 0.5


class Paces:
    """How long each player usually pauses in the middle of what they say."""

    def __init__(self) -> None:
        self._pauses: dict[str, deque[float]] = {}

    def learn(self, player: str, pause: float, same_reply: bool) -> None:
        pauses = self._pauses.setdefault(player, deque(maxlen=_REMEMBERED))
        pauses.append(max(pause, pauses.pop()) if same_reply and pauses else pause)

    def of(self, player: str, is_child: bool) -> float:
        pauses = self._pauses.get(player, ())
        return median([*pauses, *[_CHILD if is_child else 0.0] * (3 - len(pauses))])


def waking() -> Meanings:
    return Meanings((data("listening.wake"),), lambda text: is_wake(text) or None)


def _primer(table: Table) -> str:
    known = [each.name for each in everybody(table.state.players)]
    known += [each.name for each in table.state.household.members]
    names = [*dict.fromkeys(filter(None, known))][:_PRIMED]
    return " ".join(
        [data("listening.primer"), *[data("listening.primer_names").format(names=join(names))] * bool(names)]
    )


def expectation(table: Table, listen: Listen, before: Listen | None, pace: float, timing: Timing) -> Expectation:
    # The speaker may go on with their reply to the prompt before, and that can still ring the bell.
    weigh = spellings(listen.forbidden or (before.forbidden if before else ()))
    silences = {"question": timing.after_question, "command": timing.after_command, "reply": timing.after_reply}
    silence = max(silences.get(listen.expect, timing.after_answer), timing.after_reply if listen.forbidden else 0)
    meanings = None
    if listen.standby:
        meanings = waking()
    elif not listen.free:
        fillers = entries(data("listening.fillers").get(listen.expect, ""))
        due, primer = listen.expect in ("question", "answer"), _primer(table) if listen.expect == "command" else ""
        meanings = Meanings(listen.phrases, table.meaning(), fillers, due, primer)
    return Expectation(meanings, weigh, silence, table.stops_short(), pace, listen.standby)
