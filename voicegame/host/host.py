"""The way in to the host: `begin`, then `step` for each event."""

from collections.abc import Hashable
from dataclasses import replace

from voicegame.host import general, guess_who, menu, new_game, phones, standby, timing, yes_or_no
from voicegame.host.dialogue import Dialogue
from voicegame.host.events import Action, Buzzed, Event, Heard, Joined, Left, Noise, Note, Quit, Say, TimedOut, Trouble
from voicegame.host.state import Check, Latest, State
from voicegame.host.turn import Turn
from voicegame.language.commands import intent_of, read_bling, to_referee
from voicegame.language.forbidden import PLAIN, spelled_out
from voicegame.language.patterns import LONGEST
from voicegame.language.questions import cannot_end, trails_off
from voicegame.language.replies import read_answer
from voicegame.rules.guess_who import GuessWho

# After these, an utterance is never heard again with more words on its end.
_FINAL = ("fault", "guessed", "won", "dealt", "undone")


def begin(state: State) -> tuple[State, list[Action]]:
    turn = Turn(state)
    for news in (*state.news, state.invitation):
        turn.speak(news)
    if state.scene == "menu":
        menu.greet(turn)
    elif state.scene == "standby":
        turn.say("common.standby")
    return _close(turn)


def step(state: State, event: Event) -> tuple[State, list[Action]]:
    """No actions means that the event was ignored, and the last `Listen` still stands."""
    turn = Turn(state if isinstance(event, Heard) else replace(state, latest=None))
    match event:
        case Heard() if len(event.text) > LONGEST and not event.early and state.scene != "standby":
            _too_long(turn, event)
        case Heard():
            return _hear_in_parts(state, event)
        case TimedOut() if event.prompt == state.listen.prompt and state.listen.seconds is not None:
            _time_out(turn)
        case Noise() if state.listen.seconds and not state.check and not state.aside and not state.dozing:
            _dialogue(state).noise(turn)
        case Buzzed() if state.scene == "game" and not state.aside:
            _dialogue(state).buzz(turn, event.colour)
            if turn.taken:
                turn.set(check=None)
        case Joined():
            phones.join(turn, event)
        case Left():
            phones.leave(turn, event.colour)
        case Trouble():
            turn.speak(event.text)
    return _close(turn) if turn.taken else (turn.state, [])


def with_news(trouble: Trouble, actions: list[Action]) -> list[Action]:
    return [Say(spelled_out(trouble.text)), *actions]


def meaning(state: State, text: str) -> Hashable | None:
    """What spoken words would come to now: equal for two wordings that the host takes alike, and None for no sense."""
    turn = Turn(state)
    _take(turn, Heard(text[:LONGEST], forbidden=(), clip=0))
    if turn.puzzled or not turn.taken:
        return None
    return tuple(repr(action) for action in _close(turn)[1] if isinstance(action, Say | Note))


def stops_short(state: State, text: str) -> bool:
    """Whether the words break off in the middle of a sentence."""
    if state.listen.expect == "question" and not intent_of(text, "anywhere", "go_on", "guess_who"):
        return trails_off(text)
    return state.listen.expect != "bling" and cannot_end(text)


def _dialogue(state: State) -> Dialogue:
    if state.scene == "standby":
        return standby.DIALOGUE
    if state.scene == "menu":
        return menu.DIALOGUE
    return guess_who.DIALOGUE if isinstance(state.game, GuessWho) else yes_or_no.DIALOGUE


def _too_long(turn: Turn, heard: Heard) -> None:
    if turn.state.listen.expect == "reply" and heard.clip is not None:
        # A spoken ramble is still an answer, and its forbidden words come with it.
        _hear(turn, replace(heard, text=heard.text[:LONGEST]))
    else:
        turn.say("common.too_long", limit=LONGEST)


def _hear_in_parts(state: State, heard: Heard) -> tuple[State, list[Action]]:
    first = state.latest
    if heard.goes_on and first and first.may_go_on and (result := _go_on(state, first, heard)):
        return result
    turn = Turn(replace(state, latest=None))
    _hear(turn, heard)
    if not turn.taken:
        return state, []
    after, actions = _close(turn)
    notes = tuple(action for action in actions if isinstance(action, Note))
    moved = after.game is not state.game or turn.puzzled or after.check
    in_play = state.listen.expect in ("question", "answer", "reply") and heard.clip is not None and moved
    may_go_on = bool(in_play) and not any(note.type in _FINAL for note in notes)
    return replace(after, latest=Latest(replace(state, latest=None), heard, notes, may_go_on)), actions


def _go_on(state: State, first: Latest, rest: Heard) -> tuple[State, list[Action]] | None:
    """Hears both parts as one, in place of the first. None if the rest is an utterance of its own, such as a call."""
    if intent_of(rest.text, "on_card", "calls") or to_referee(rest.text) is not None or read_bling(rest.text, False):
        return None
    whole = replace(
        first.heard,
        text=f"{first.heard.text.rstrip('.?!')} {rest.text}"[:LONGEST],
        forbidden=(*(first.heard.forbidden or ()), *(rest.forbidden or ())),
        confidence=min(first.heard.confidence, rest.confidence),
        clip=rest.clip,
        close=first.heard.close or rest.close,
    )
    free = first.before.listen.expect == "reply"
    if not free and (intent_of(rest.text, "anywhere") or meaning(first.before, whole.text) is None):
        return None
    # Its wait gets a new number, so that no time-out of the one that is dropped can end it.
    before = replace(first.before, listen=replace(first.before.listen, prompt=state.listen.prompt))
    after, actions = _hear_in_parts(before, whole)
    if not actions:
        return None
    notes = tuple(action for action in actions if isinstance(action, Note))
    if notes[: len(first.notes)] == first.notes:
        return after, [action for action in actions if action not in first.notes]
    undoing = Turn(before)
    undoing.note("undone")
    if state.game:
        _dialogue(before).taken_back(undoing, state.game)
    return after, [*undoing.actions, *actions]


def _hear(turn: Turn, heard: Heard) -> None:
    """Act on words that are sure, check those that may be right, and ask again for the rest."""
    state = turn.state
    doubtful = heard.confidence < timing.SURE and state.listen.expect != "reply" and state.scene != "standby"
    if not doubtful or (meant := meaning(state, heard.text)) is None or _bears_out(state, meant):
        _take(turn, heard)
    elif heard.early:
        return
    elif state.check:
        turn.set()
    elif heard.confidence >= timing.DOUBTFUL and state.listen.expect in ("question", "command"):
        turn.set(check=Check(heard, state.listen))
    elif state.aside != "paused":
        _dialogue(state).miss(turn)


def _bears_out(state: State, meant: Hashable) -> bool:
    """Whether these are the words being checked, said again."""
    return state.check is not None and meaning(state, state.check.heard.text) == meant


def _end_check(turn: Turn, check: Check) -> None:
    turn.set(check=None, listen=replace(check.listen, prompt=turn.state.listen.prompt))


def _prompt_check(turn: Turn, check: Check) -> None:
    turn.set(listen=replace(check.listen, prompt=turn.state.listen.prompt))
    if gist := _dialogue(turn.state).gist(turn, check.heard.text):
        turn.say("common.check" if "common.check_first" in turn.state.told else "common.check_first", gist=gist)
    else:
        turn.say("common.check_words", words=check.heard.text.rstrip(".?!"))
    phrases = (*PLAIN, *general.phrases(turn, "common.phrases_check"), *check.listen.phrases)
    turn.listen("confirm", check.listen.player, timing.CHECK, phrases=phrases)


def _take(turn: Turn, heard: Heard) -> None:
    if check := turn.state.check:
        verdict = intent_of(heard.text, "confirm") or read_answer(heard.text)
        if heard.early and verdict != "other":
            return
        _end_check(turn, check)
        # "No, does he have a hat?"
        if len(heard.text.split()) > 3 and meaning(turn.state, heard.text) is not None:
            verdict = "other"
        if verdict in ("no", "wait", "unsure"):
            turn.set(safe=True)
            return
        # What the player says to a check can't ring the bell, but what they first said still can.
        heard = check.heard if verdict in ("yes", "final") else replace(heard, forbidden=())
        if heard is check.heard or meaning(turn.state, heard.text) is not None:
            heard = replace(heard, confidence=1.0)
    before = turn.state
    dialogue = _dialogue(before)
    if before.aside in ("paused", "quitting"):
        general.hear_aside(turn, dialogue, heard)
    elif before.practice and intent_of(heard.text, "practice"):
        turn.set(scene="ended")
    else:
        dialogue.hear(turn, heard)
    if turn.taken:
        turn.set(silences=0, misses=turn.state.misses if turn.state.misses > before.misses else 0)


def _time_out(turn: Turn) -> None:
    if turn.state.check:
        _end_check(turn, turn.state.check)
    elif turn.state.dozing or (
        turn.state.stays_on and turn.state.scene == "menu" and turn.state.silences >= timing.NUDGES
    ):
        general.leave(turn)
    elif turn.state.aside == "quitting":
        turn.set(aside="")
    else:
        _dialogue(turn.state).time_out(turn)


def _close(turn: Turn) -> tuple[State, list[Action]]:
    """Carry on from wherever the event left things, until the players are needed again."""
    while not turn.closed:
        state = turn.state
        if state.check:
            _prompt_check(turn, state.check)
        elif state.aside in ("paused", "quitting"):
            general.prompt_aside(turn)
        elif state.scene == "new":
            new_game.start(turn)
            _dialogue(turn.state).open(turn)
        elif state.scene == "resume":
            new_game.resume(turn)
            _dialogue(turn.state).recap(turn)
        elif state.scene == "ended":
            _after_game(turn)
        else:
            _dialogue(state).prompt(turn)
    # "Repeat" wants the last real news, not "I didn't catch that".
    lost = turn.state.misses or turn.state.silences or turn.state.check
    said = () if lost else tuple(action for action in turn.actions if isinstance(action, Say))
    return replace(turn.state, last_said=said or turn.state.last_said), turn.actions


def _after_game(turn: Turn) -> None:
    if turn.state.practice:
        new_game.end_practice(turn)
        turn.say("menu.practice_over")
        turn.set(scene="new")
    elif turn.state.one_game:
        turn.do(Quit())
    else:
        turn.set(scene="menu", step="again", aside="")
