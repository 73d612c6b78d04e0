"""The time that a player has to start answering."""

from collections.abc import Callable


class AnswerTimer:
    """`show` is given the seconds left whenever it starts, and None whenever it stops."""

    def __init__(self, grace: float, show: Callable[[float | None], None]) -> None:
        self._grace, self._show = grace, show
        self._left: float | None = None
        self._owed = 0.0
        self._graced = False
        # While it runs.
        self.deadline: float | None = None

    def set(self, seconds: float | None) -> None:
        """Wound up, but not yet running."""
        if self.deadline is not None:
            self._show(None)
        self._left, self.deadline, self._owed, self._graced = seconds, None, 0.0, False

    def run(self, now: float) -> None:
        if self.deadline is None and self._left is not None:
            self._left, self._owed = self._left + self._owed, 0.0
            self.deadline = now + self._left
            self._show(self._left)

    def stop(self, at: float) -> None:
        """As of `at`, which may be a moment ago. Too late, if it had run out by then."""
        if self.deadline is None or self._left is None or at >= self.deadline:
            return
        self._left, self.deadline = min(self.deadline - at, self._left), None
        # Only once, or a noisy room would never let it run out.
        self._owed, self._graced = 0.0 if self._graced else self._grace, True
        self._show(None)
