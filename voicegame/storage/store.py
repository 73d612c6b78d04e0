"""Saves and settings on disk: versioned, written atomically, and never overwritten when they can't be read."""

import errno
import json
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

from voicegame.host import records
from voicegame.host.events import Action, Remember, Write
from voicegame.host.game import Game, Rules
from voicegame.host.people.household import Change, Household
from voicegame.host.settings import Settings
from voicegame.host.state import Playing, State
from voicegame.notices import notice
from voicegame.storage import migrations
from voicegame.storage.disk import as_problem, write_whole
from voicegame.storage.migrations import FORMAT, Record
from voicegame.storage.spreadsheets.writing import write_cast

LARGEST = 32_000_000
# Older unfinished matches stay on disk, and come up as these are finished.
MOST_SAVES = 9
_LOCK_SECONDS = 5

T = TypeVar("T")


@dataclass
class _Save:
    """A match as this process last read or wrote it."""

    rules: Rules
    path: Path
    # Set for a file that another process wrote, and may be writing still.
    stamp: tuple[int, int] | None = None
    # What was written, up to the end of the last move.
    text: bytes = b""
    over: bool = False


class Store:
    """Each process writes only files of its own, so two copies running never overwrite each other's games."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # What was set aside, and why.
        self.news: list[str] = []
        self._settings = Settings()
        self._saves: list[_Save] = []
        self._changes: list[Change] = []
        self._sheets: list[Write] = []

    def load_settings(self) -> Settings:
        self._settings = self._read(self.folder / "settings.json", _settings_from) or Settings()
        return self._settings

    def load_matches(self, games: Sequence[Game[Any]]) -> tuple[Playing, ...]:
        """The latest unfinished matches, the last played first."""
        self._sweep()
        stamps = {path: stamp for path in (self.folder / "saves").glob("*.json") if (stamp := _stamp(path))}
        matches: list[Playing] = []
        for path in sorted(stamps, key=lambda path: (stamps[path][0], path), reverse=True):
            saved = self._read(path, lambda record: restored(record, games)) if len(matches) < MOST_SAVES else None
            if saved and not saved.over:
                self._saves.append(_Save(saved.match.rules, path, stamps[path]))
                matches.append(saved)
        return tuple(matches)

    def load_household(self) -> Household:
        return self._read(self.folder / "household.json", _household_from) or Household()

    def keep(self, state: State, actions: Sequence[Action] = ()) -> None:
        """Write whatever has changed. When this returns, it is on disk. What is not, is tried again next time."""
        self._changes += [action.change for action in actions if isinstance(action, Remember)]
        self._sheets += [action for action in actions if isinstance(action, Write)]
        with as_problem(self.folder):
            while self._sheets:
                write_cast(self.folder / "casts", self._sheets[0].title, self._sheets[0].rows)
                del self._sheets[0]
            for playing in state.to_save:
                self._keep_match(playing)
            if state.settings != self._settings:
                self._keep_settings(state.settings)
            if self._changes:
                self.remember(self._changes)
                self._changes = []

    def remember(self, changes: Sequence[Change]) -> None:
        """Under a lock, and over what is on disk now, which another copy may have changed."""
        from filelock import FileLock

        path = self.folder / "household.json"
        with as_problem(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".household.lock", timeout=_LOCK_SECONDS):
                on_disk = self._read(path, _household_from)
                if on_disk is None and path.exists():
                    raise OSError(errno.EACCES, os.strerror(errno.EACCES))
                write_whole(path, _encoded(records.encode(reduce(Household.after, changes, on_disk or Household()))))

    def _sweep(self) -> None:
        """A power cut can leave a half-written draft. A fresh one may be another copy's, so those stay."""
        for draft in self.folder.glob("saves/*.tmp"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > 3600:
                    draft.unlink()

    def _keep_match(self, playing: Playing) -> None:
        rules = playing.match.rules
        last = next((save for save in self._saves if save.rules.setup is rules.setup), None)
        if last and last.rules is rules and last.over == playing.over:
            return
        own = last if last and last.stamp is None else None
        save = _Save(rules, own.path if own else self.folder / "saves" / f"{time.time_ns()}-{os.getpid()}.json")
        save.over = playing.over
        if save.over:
            save.path.unlink(missing_ok=True)
        else:
            # Only the new moves are encoded, so that a long match gets no slower.
            known = own if own and own.text and rules.moves[: len(own.rules.moves)] == own.rules.moves else None
            opening = known.text if known else _encoded(record_of(playing) | {"moves": []}).removesuffix(b"]}")
            new = rules.moves[len(known.rules.moves) if known else 0 :]
            moves = json.dumps(records.encode(new), separators=(",", ":")).encode()[1:-1]
            save.text = opening + b"," * bool(moves and not opening.endswith(b"[")) + moves
            write_whole(save.path, save.text + b"]}")
        # A resumed match has moved to a file of our own. Its old file goes, unless another copy has played on in it.
        if last and not own and _stamp(last.path) == last.stamp:
            last.path.unlink(missing_ok=True)
        self._saves = [save, *(other for other in self._saves if other is not last)][: 2 * MOST_SAVES]

    def _keep_settings(self, settings: Settings) -> None:
        """Only our changes are written over what is on disk now, which another copy may have changed."""
        path = self.folder / "settings.json"
        before, after = records.encode(self._settings), records.encode(settings)
        on_disk = self._read(path, _settings_from)
        if on_disk is None and path.exists():
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        changes = {name: value for name, value in after.items() if value != before[name]}
        own = set(settings.kept) - set(self._settings.kept)
        changes["kept"] = list((dict((on_disk or settings).kept) | dict(own)).items())
        write_whole(path, _encoded(records.encode(on_disk or self._settings) | changes))
        self._settings = settings

    def _read(self, path: Path, parse: Callable[[Record], T]) -> T | None:
        try:
            if not path.is_file():
                return None
            if path.stat().st_size > LARGEST:
                raise records.Damaged
            record = json.loads(path.read_bytes())
            version = record.get("format") if isinstance(record, dict) else None
            if isinstance(version, int) and version > FORMAT:
                self._set_aside(path, "store.newer")
                return None
            if version not in range(1, FORMAT + 1):
                raise records.Damaged
            return parse(record)
        except (ValueError, KeyError, TypeError, RecursionError):
            self._set_aside(path, "store.damaged")
        except OSError as error:
            self.news.append(notice("store.unreadable", file=path.name, cause=error.strerror))
        return None

    def _set_aside(self, path: Path, why: str) -> None:
        with suppress(OSError):
            (self.folder / "set-aside").mkdir(exist_ok=True)
            path.rename(self.folder / "set-aside" / f"{time.time_ns()}-{path.name}")
        what = notice(
            {"settings": "store.the_settings", "household": "store.the_household"}.get(path.stem, "store.a_save")
        )
        self.news.append(notice(why, what=what))


def record_of(playing: Playing) -> Record:
    rules = playing.match.rules
    return {"game": playing.game.name, "setup": records.encode(rules.setup), "moves": records.encode(rules.moves)}


def restored(record: Record, games: Sequence[Game[Any]]) -> Playing:
    """Replays the moves, so it needs the rules and nothing else: no words, no opponent, no chance."""
    record = migrations.save_from_1(record) if record.get("format") == 1 else record
    game = {game.name: game for game in games}[record["game"]]
    return Playing(game, game.restore(record))


def _settings_from(record: Record) -> Settings:
    record = migrations.settings_from_1(record) if record["format"] == 1 else record
    settings: Settings = records.decode({**record, "is": "Settings"}, Settings)
    waits = (settings.patience, *dict(settings.own_patience).values())
    records.require(
        0.25 <= settings.speed <= 4 and 0 < settings.volume <= 1 and all(0 <= wait <= 100 for wait in waits)
    )
    return settings


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino


def _household_from(record: Record) -> Household:
    household: Household = records.decode(record, Household)
    return household


def _encoded(record: Record) -> bytes:
    return json.dumps({"format": FORMAT, **record}, separators=(",", ":")).encode()
