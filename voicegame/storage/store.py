"""Saves and settings on disk: versioned, written atomically, and never overwritten when they can't be read."""

import errno
import json
import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from pathlib import Path
from typing import Any, TypeVar

from voicegame.host import records
from voicegame.host.events import Action, Remember, Write
from voicegame.host.game import Game, Rules
from voicegame.host.people.household import Change, Forgotten, Household
from voicegame.host.settings import Settings
from voicegame.host.state import Playing, State
from voicegame.notices import Problem, notice
from voicegame.storage import migrations, traces
from voicegame.storage.disk import as_problem, write_whole
from voicegame.storage.migrations import FORMAT, Record
from voicegame.storage.spreadsheets.writing import write_cast

LARGEST = 32_000_000
# Older unfinished matches stay on disk, and come up as these are finished.
MOST_SAVES = 9
_LOCK_SECONDS = 5
_DRAFT = re.compile(r".*\.(json|csv|txt|bak)\.\d+\.tmp", re.IGNORECASE)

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


@dataclass(frozen=True)
class Failures:
    """Why things are not on disk."""

    casts: tuple[Problem, ...] = ()
    matches: tuple[Problem, ...] = ()
    others: tuple[Problem, ...] = ()


class Store:
    """Each process writes only files of its own, so two copies running never overwrite each other's games."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._news: list[str] = []
        self._told: set[str] = set()
        self._settings = Settings()
        self._household = Household()
        self._saves: list[_Save] = []
        self._latest = 0
        # What is still to be written.
        self._matches: list[Playing] = []
        self._changes: list[Change] = []
        self._sheets: list[tuple[Write, tuple[object, ...]]] = []

    def take_news(self) -> list[str]:
        """What was set aside and why, and where a forgotten name remains. Each is given once."""
        news, self._news = self._news, []
        return news

    def load_settings(self) -> Settings:
        self._settings = self._read(self.folder / "settings.json", _settings_from) or Settings()
        return self._settings

    def load_matches(self, games: Sequence[Game[Any]]) -> tuple[Playing, ...]:
        """The latest unfinished matches, the last played first."""
        self._sweep()
        stamps = {path: stamp for path in (self.folder / "saves").glob("*.json") if (stamp := _stamp(path))}
        matches: list[Playing] = []
        for path in sorted(stamps, key=lambda path: (_played(path), path), reverse=True):
            saved = self._read(path, lambda record: restored(record, games)) if len(matches) < MOST_SAVES else None
            if saved and not saved.over:
                self._saves.append(_Save(saved.match.rules, path, stamps[path]))
                matches.append(saved)
        return tuple(matches)

    def load_household(self) -> Household:
        self._household = self._read(self.folder / "household.json", _household_from) or Household()
        return self._household

    def keep(self, state: State, actions: Sequence[Action] = ()) -> Failures:
        """Write whatever has changed. What fails stops nothing else, and is tried again next time."""
        self._changes += [action.change for action in actions if isinstance(action, Remember)]
        setups = [playing.match.rules.setup for playing in state.to_save]
        self._matches = [each for each in self._matches if all(each.match.rules.setup is not new for new in setups)]
        self._matches += state.to_save
        ended = tuple(playing.match.rules.setup for playing in state.to_save if playing.match.rules.finished)
        self._sheets += [(action, ended) for action in actions if isinstance(action, Write)]
        casts, matches = self.keep_casts(), []
        # The match that made a cast keeps its save until the cast is on disk.
        held = [setup for _, setups_ended in self._sheets for setup in setups_ended]
        for playing in [each for each in self._matches if all(each.match.rules.setup is not setup for setup in held)]:
            matches += (failed := self._tried(partial(self._keep_match, playing)))
            self._matches = [each for each in self._matches if failed or each is not playing]
        others = self._tried(partial(self._keep_settings, state.settings)) if state.settings != self._settings else []
        if self._changes:
            others += (failed := self._tried(partial(self.remember, self._changes)))
            self._changes = self._changes if failed else []
        return Failures(tuple(casts), tuple(matches), tuple(others))

    def keep_casts(self) -> list[Problem]:
        """One problem for each cast that is still not on disk."""
        waiting, self._sheets, problems = self._sheets, [], {}
        for sheet, ended in waiting:
            write = partial(write_cast, self.folder / "casts", sheet.title, sheet.rows, dict(sheet.renamed))
            # A cast's versions are written in their order.
            for cause in () if sheet.title in problems else self._tried(write):
                problems[sheet.title] = Problem("store.cast_unsaved", title=sheet.title, cause=cause)
            self._sheets += [(sheet, ended)] * (sheet.title in problems)
        return list(problems.values())

    def remember(self, changes: Sequence[Change]) -> None:
        """Under a lock, and over what is on disk now, which another copy may have changed."""
        from filelock import FileLock

        path = self.folder / "household.json"
        with as_problem(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".household.lock", timeout=_LOCK_SECONDS):
                before = self._over(path, _household_from, self._household) or Household()
                after = reduce(Household.after, changes, before)
                write_whole(path, _encoded(records.encode(after)))
                self._household = after
                forgotten = (change.name for change in changes if isinstance(change, Forgotten))
                self._news += filter(None, (traces.erase(self.folder, name) for name in forgotten))

    def _tried(self, job: Callable[[], object]) -> list[Problem]:
        try:
            with as_problem(self.folder):
                job()
        except Problem as problem:
            return [problem]
        return []

    def _sweep(self) -> None:
        """A power cut can leave a half-written draft. A fresh one may be another copy's, so those stay."""
        for draft in (draft for folder in (".", "saves", "casts") for draft in (self.folder / folder).glob("*.tmp")):
            with suppress(OSError):
                if _DRAFT.fullmatch(draft.name) and time.time() - draft.stat().st_mtime > 3600:
                    draft.unlink()

    def _now(self) -> int:
        """Later than any save, even on a computer that has lost the time."""
        known = self._latest or max(map(_played, self.folder.glob("saves/*.json")), default=0)
        self._latest = max(time.time_ns(), known + 1)
        return self._latest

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
            write_whole(save.path, save.text + b'],"played":%d}' % self._now())
        self._saves = [save, *(other for other in self._saves if other is not last)][: 2 * MOST_SAVES]
        # A resumed match has moved to a file of our own. Its old file goes, unless another copy has played on in it.
        if last and not own and _stamp(last.path) == last.stamp:
            last.path.unlink(missing_ok=True)

    def _keep_settings(self, settings: Settings) -> None:
        """Only our changes are written over what is on disk now, which another copy may have changed."""
        path = self.folder / "settings.json"
        before, after = records.encode(self._settings), records.encode(settings)
        on_disk = self._over(path, _settings_from, self._settings)
        changes = {name: value for name, value in after.items() if value != before[name]}
        own = set(settings.kept) - set(self._settings.kept)
        changes["kept"] = list((dict((on_disk or settings).kept) | dict(own)).items())
        write_whole(path, _encoded(records.encode(on_disk or self._settings) | changes))
        self._settings = settings

    def _over(self, path: Path, parse: Callable[[Record], T], remembered: T) -> T | None:
        """What to apply changes to. A file that has been spoilt since it was read gives way to what is remembered."""
        was_there = path.exists()
        on_disk = self._read(path, parse)
        if on_disk is None and path.exists():
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if on_disk is None and was_there:
            self._news.append(notice("store.rewritten"))
            return remembered
        return on_disk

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
            self._tell_once(notice("store.unreadable", file=path.name, cause=error.strerror))
        return None

    def _set_aside(self, path: Path, why: str) -> None:
        what = notice(
            {"settings": "store.the_settings", "household": "store.the_household"}.get(path.stem, "store.a_save")
        )
        try:
            (self.folder / "set-aside").mkdir(exist_ok=True)
            path.rename(self.folder / "set-aside" / f"{time.time_ns()}-{path.name}")
            self._news.append(notice(why, what=what))
        except OSError:
            self._tell_once(notice("store.unusable", what=what))

    def _tell_once(self, line: str) -> None:
        self._news += [line] * (line not in self._told)
        self._told.add(line)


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


def _played(path: Path) -> int:
    """When it was last played. Files' dates don't survive copying, so an older save goes by when it was begun."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - 40))
                found = re.search(rb'"played": ?(\d+)', file.read()) or re.match(rb"(\d{19})-", os.fsencode(path.name))
            return int(found[1]) if found else path.stat().st_mtime_ns
    return 0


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
