"""Guess Who: the choices that set it up."""

import re
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from voicegame.games.guess_who import board_talk
from voicegame.games.guess_who.cast import Cast, Reread, Withdrawn
from voicegame.games.guess_who.faces.portraits import pictures
from voicegame.games.guess_who.questions.names import sounds_of
from voicegame.games.guess_who.rules import SERIES, Setup
from voicegame.games.guess_who.wording import Own, words
from voicegame.host import choices, game, levels
from voicegame.host.host import Host
from voicegame.host.page import Button, Choice
from voicegame.host.settings import LEVELS
from voicegame.language.acts import Act
from voicegame.language.english import the
from voicegame.language.numbers import read_number
from voicegame.language.words import bare, join
from voicegame.notices import Problem

SIZES = {"all": 0, "twelve": 12, "eight": 8}
# The faces that decorate the menu.
WELCOMERS = 6


@dataclass(frozen=True)
class Order(levels.Levelled):
    casts: tuple[Cast, ...]
    cast: Cast
    series: bool = False
    secret: bool = False
    # How many faces to play with, or zero for all of them.
    size: int = 0
    # The person has a real board, and is told whom to flip.
    own_board: bool = False
    wins: int = SERIES

    flags: ClassVar = {
        "--series": {"action": "store_true", "help": "Guess Who: first to 5 games"},
        "--secret": {"action": "store_true", "help": "Guess Who: pick your own card in secret"},
    }

    @classmethod
    def first(cls, shelf: game.Shelf, flags: Namespace, kept: Mapping[str, str]) -> Self:
        if flags.command == "play" and len(flags.players) > 2 and (flags.series or flags.secret):
            raise Problem("commands.not_for_a_table", flag="--series" if flags.series else "--secret")
        casts = shelf.of(Cast)
        cast = next((cast for cast in casts if cast.title == kept.get("cast") and flags.cast is None), casts[0])
        level, own_board = levels.first(flags, kept), bool(kept.get("own_board"))
        return cls(casts, cast, flags.series, flags.secret, own_board=own_board, level=level)

    def obey(self, host: Host[Any], act: Act) -> bool:
        on = act.value != "off"
        match act.kind:
            case Own.CAST if cast := self._cast_called(" ".join(act.words)):
                self._choose(host, "guess_who.chose_cast", cast=cast)
            case Own.CAST | Own.CASTS:
                host.told("games")
                host.say("guess_who.casts", count=len(self.casts), titles=join(cast.title for cast in self.casts))
            case Own.SERIES:
                wins = read_number(act.value) or SERIES
                self._choose(host, "guess_who.chose_series" if on else "guess_who.chose_single", series=on, wins=wins)
            case Own.SECRET:
                self._choose(host, "guess_who.chose_secret" if on else "guess_who.chose_dealt", secret=on)
            case Own.SIZE:
                size = SIZES[act.value]
                self._choose(host, "guess_who.with_few" if size else "guess_who.chose_all", size=size)
            case Own.OWN_BOARD:
                host.reorder(replace(self, own_board=on))
                host.keep("own_board", "yes" if on else "")
                host.say("guess_who.own_board" if on else "guess_who.no_board")
            case Own.BOARD if act.value == "filter":
                board_talk.who_has(host, self.cast, self.cast.everyone, *act.words)
            case Own.BOARD if act.value in ("describe", "compare") and act.people:
                board_talk.about_some(host, self.cast, act)
            case Own.BOARD | Own.HINT | Own.HISTORY | Own.CHECK_CARD:
                host.refuse("guess_who.not_playing")
            case _:
                return False
        return True

    def _choose(self, host: Host[Any], line: str, **changes: Any) -> None:
        host.reorder(order := replace(self, **changes))
        choices.noted(host, host.phrase(line, cast=the(order.cast.title), count=order.size, wins=order.wins))

    def follow(self, host: Host[Any], setup: Setup, secret: bool = False) -> None:
        """After a match is resumed, "play again" means the same again."""
        cast = setup.cast
        # A few faces of a bigger cast are drawn afresh for the next game.
        whole = next((each for each in self.casts if each.title == cast.title and each.everyone > cast.everyone), None)
        faces = replace(self, cast=whole or cast, size=len(cast.names) if whole else 0)
        host.reorder(replace(faces, level=setup.level, series=setup.series, wins=setup.wins, secret=secret))

    def _cast_called(self, words: str) -> Cast | None:
        exact = (cast for cast in self.casts if cast.title == words)
        loose = (
            cast for cast in self.casts if re.fullmatch(f"((the|our|my) )?{_loosely(cast.title)}( cast)?", bare(words))
        )
        return next(exact, None) or next(loose, None)

    def titles(self) -> tuple[tuple[str, Act], ...]:
        titles = (cast.title for cast in self.casts if bare(cast.title))
        return tuple((f"{_loosely(title)}( cast)?", Act(Own.CAST, words=(title,))) for title in titles)

    def names(self) -> tuple[str, ...]:
        return self.cast.names

    def advise(self, host: Host[Any]) -> None:
        young = any(player.age == "child" for player in host.players)
        first = host.state.game.name not in host.settings.played
        if (
            (young or first)
            and not self.size
            and len(self.cast.names) > SIZES["twelve"]
            and "guess_who.offer_few" not in host.talk.told
        ):
            host.add("guess_who.offer_few")

    def summary(self, host: Host[Any], people: int) -> list[str]:
        table = host.state.game.seating == "table"
        parts = {
            "guess_who.against_me": people < 2 and not table,
            "guess_who.with_cast": True,
            "guess_who.with_few": 0 < self.size < len(self.cast.names),
            "guess_who.as_series": self.series and not table,
            "guess_who.in_secret": self.secret and people < 2 and not table,
        }
        return [
            host.phrase(key, level=self.level, cast=the(self.cast.title), count=self.size, wins=self.wins)
            for key, applies in parts.items()
            if applies
        ]

    def explain(self, host: Host[Any]) -> None:
        host.say("guess_who.options", casts=join((cast.title for cast in self.casts), "or"))

    def choices(self, people: int) -> list[Choice]:
        casts = [
            Button(
                cast.title[:1].upper() + cast.title[1:],
                words("view.with_cast", title=cast.title),
                Act(Own.CAST, words=(cast.title,)),
                chosen=cast.title == self.cast.title,
            )
            for cast in self.casts
        ]
        return [
            words.choice("rival", computer=not people, two_people=people == 2, table=people > 2),
            *[levels.choice(self.level)] * (not people),
            Choice(words("choices.cast"), casts),
            words.choice("size", **{name: size == self.size for name, size in SIZES.items()}),
            *[words.choice("length", single=not self.series, series=self.series)] * (people < 3),
        ]

    def shelve(self, host: Host[Any], thing: object) -> None:
        """A cast that has just been made or changed is the one to play with."""
        if isinstance(thing, Cast):
            others = (other for other in self.casts if other.title.casefold() != thing.title.casefold())
            host.reorder(replace(self, casts=(*others, thing), cast=thing, size=0))
        elif isinstance(thing, Reread):
            titled = {cast.title.casefold(): cast for cast in (*self.casts, thing.cast)}
            chosen = titled.get(self.cast.title.casefold(), self.cast)
            host.reorder(replace(self, casts=tuple(titled.values()), cast=chosen))
        elif isinstance(thing, Withdrawn):
            casts = tuple(cast for cast in self.casts if cast.title != thing.title)
            host.reorder(replace(self, casts=casts, cast=casts[0] if self.cast.title == thing.title else self.cast))

    def kept(self) -> Mapping[str, str]:
        return {"level": self.level, "cast": self.cast.title}

    def phrases(self) -> tuple[str, ...]:
        return (*LEVELS, "series", *(cast.title for cast in self.casts))

    def sounds(self) -> Mapping[str, str]:
        return sounds_of(self.cast)

    def pictures(self) -> dict[str, Any]:
        return pictures(self.cast, WELCOMERS)


def _loosely(title: str) -> str:
    """A recogniser writes "neighbors", and may drop a plural."""
    return " ".join(f"{re.sub('ou?r', 'ou?r', word.removesuffix('s'))}s?" for word in bare(title).split())
