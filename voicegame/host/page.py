"""What a game is told about a page, what it gives back, and the words for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from voicegame.bundle import bundled, read_toml
from voicegame.host.people.household import Household
from voicegame.host.settings import Settings
from voicegame.language.acts import Act, Kind, move
from voicegame.players import YOU

View = dict[str, Any]


@dataclass(frozen=True)
class Button:
    """A press does its act, and the captions show what it `says`. The `main` ones move the game on."""

    label: str
    says: str
    act: Act
    main: bool = False
    # One of a group of choices says whether it holds now. A game's tile has a line about it.
    chosen: bool | None = None
    about: str = ""
    mark: str = ""
    # What a page asks first, if it can't be taken back.
    sure: str = ""

    @property
    def shown(self) -> View:
        """A page gives each kind of act a place of its own."""
        return {name: value for name, value in vars(self).items() if name != "act"} | {"kind": self.act.kind}


@dataclass(frozen=True)
class Choice:
    label: str
    options: list[Button]
    # Few tables change it, so it is put away until it is asked for.
    folded: bool = False


@dataclass(frozen=True)
class PageWords:
    """The `page.toml` of a folder of prompts, and behind it the one that all share."""

    folder: Path

    def __call__(self, key: str, /, **values: object) -> str:
        """`words("status.wins", name=...)` fills in `wins` under [status]."""
        return str(self._find(*key.split(".")).format(**values))

    def buttons(self, *keys: str, main: bool = False) -> list[Button]:
        return [
            Button(label, says, move(says) if act == Kind.MOVE else Act.of(act), main, sure="".join(sure))
            for label, says, act, *sure in (self._find("buttons", key) for key in keys)
        ]

    def choice(self, name: str, **options: bool) -> Choice:
        """Each option is the key of a button, with whether it holds now."""
        buttons = zip(self.buttons(*options), options.values(), strict=True)
        return Choice(self(f"choices.{name}"), [replace(button, chosen=chosen) for button, chosen in buttons])

    def _find(self, section: str, name: str) -> Any:
        tables = (read_toml(folder, "page").get(section, {}) for folder in (self.folder, bundled("prompts")))
        return next(table[name] for table in tables if name in table)


words = PageWords(bundled("prompts"))


@dataclass(frozen=True)
class Viewer:
    # A phone's colour, or None for the table page. A seat that is not in the match sees only what is public.
    seat: str | None
    # Its own secret is kept from it, since it is not the phone that the secret was dealt to.
    withheld: bool
    moment: Literal["playing", "paused", "quitting", "over"]
    settings: Settings
    name: Callable[[str], str]
    household: Household

    def who(self, player: str) -> View:
        return {"colour": player, "name": self.name(player)}

    def about(self, player: str, words: PageWords, yours: str, theirs: str) -> str:
        return words(yours if player in (self.seat, YOU) else theirs, name=self.name(player))


@dataclass(frozen=True)
class Shown:
    status: str
    buttons: list[Button]
    my_turn: bool = False
    won: bool = False
    # Whether the wait is a rule of the game, and not only a nudge.
    timed: bool = False
    # Stands for the deal while phones hold secrets, and is another after each deal.
    secret: str = ""
    # For the page's scripts.
    details: Mapping[str, Any] = field(default_factory=dict)
