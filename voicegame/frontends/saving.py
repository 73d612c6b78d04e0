"""Keeps each step on disk, and makes the host's words fit what really happened there."""

from collections.abc import Callable
from dataclasses import replace

from voicegame.host.events import Action, Quit, Remember, Say, Write
from voicegame.host.people.household import Forgotten
from voicegame.host.state import State
from voicegame.language.forbidden import spelled_out
from voicegame.notices import notice
from voicegame.storage.store import Failures, Store

Step = tuple[State, list[Action]]


class Saving:
    """Play goes on from memory when the disk fails, and every later turn tries it again."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._warned: list[str] = []

    def keep(self, state: State, actions: list[Action], again: Callable[[bool], Step] | None) -> Step:
        """`again` takes the same step once more, knowing whether the game can be saved."""
        failed = self._store.keep(state, actions)
        saved, leaving = not failed.matches, bool(actions) and isinstance(actions[-1], Quit)
        if again and saved != state.saving and (leaving or state.listen.standby):
            # The host has just said whether the game is saved, and must think again.
            state, actions = again(saved)
        announcement = _line_after(actions, lambda action: isinstance(action, Write))
        if failed.casts and announcement is not None:
            actions, self._warned = [*actions[:announcement], *actions[announcement + 1 :]], []
        if line := " ".join((*self._warnings(failed, leaving), *self._store.take_news())):
            forgotten = _line_after(actions, _forgets)
            at = 0 if forgotten is None else forgotten + 1
            actions = [*actions[:at], Say(spelled_out(line)), *actions[at:]]
        return replace(state, saving=saved), actions

    def _warnings(self, failed: Failures, leaving: bool) -> list[str]:
        """Each is given when it first happens, and again on the way out."""
        causes = list(dict.fromkeys(map(str, (*failed.casts, *failed.matches, *failed.others))))
        fresh = [cause for cause in causes if leaving or cause not in self._warned]
        self._warned = causes
        # A cast's warning ends with its cause, which is then not said twice.
        fresh = [cause for cause in fresh if not any(other.endswith(f" {cause}") for other in fresh)]
        return [*fresh, notice("store.keep_trying")] if fresh and not leaving else fresh


def _line_after(actions: list[Action], wanted: Callable[[Action], bool]) -> int | None:
    start = next((at for at, action in enumerate(actions) if wanted(action)), len(actions))
    return next((at for at in range(start, len(actions)) if isinstance(actions[at], Say)), None)


def _forgets(action: Action) -> bool:
    return isinstance(action, Remember) and isinstance(action.change, Forgotten)
