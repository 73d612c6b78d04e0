"""What the bell rings for, and how the table disputes it. Any game with a bell can use this."""

from typing import Any

from voicegame.games.reader.wording import PATTERNS, Own
from voicegame.host import timing
from voicegame.host.events import Heard, Replay
from voicegame.host.host import Host
from voicegame.language.acts import Act, Acts
from voicegame.language.commands import read_confirmation
from voicegame.language.forbidden import forbidden_in
from voicegame.language.replies import read_answer


def words_said(heard: Heard, in_force: tuple[str, ...]) -> tuple[str, ...]:
    """Typed words are judged by their spelling, and spoken ones by their sound alone."""
    if heard.forbidden is None and heard.clip is None:
        return forbidden_in(heard.text, in_force)
    return tuple(word for word in heard.forbidden or () if word in in_force)


def play_back(host: Host[Any], clip: int | None, words: str) -> None:
    if clip is not None:
        host.say("common.playback")
        host.actions.append(Replay(clip))
    elif words:
        host.say("common.heard", words=words)


def ask_for_ruling(host: Host[Any], player: str) -> None:
    host.say("common.ruling")
    host.listen("confirm", player, timing.NUDGE, host.listed("common.phrases_ruling"))


def read_ruling(text: str, early: bool) -> Acts:
    """The table's answer to "was that a fault?", if the words are one."""
    if label := PATTERNS.label(text, "ruling"):
        return (Act.of(label),)
    # Before the question, a "yes" or "no" is somebody repeating the playback, or its echo.
    if early or PATTERNS.label(text, "weighs") or (final := read_confirmation(text)) is False:
        return ()
    ruling = "fault" if final else {"yes": "fault", "no": "fair"}.get(read_answer(text))
    return (Act(Own.RULING, ruling),) if ruling else ()


def rules_a_fault(act: Act, was_fault: bool) -> bool:
    return {"stands": was_fault, "overruled": not was_fault}.get(act.value, act.value == "fault")
