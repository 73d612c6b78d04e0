"""Guess Who: the choices that set it up."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from voicegame.games.guess_who import board_talk
from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.faces.portraits import pictures
from voicegame.games.guess_who.questions.names import sounds_of
from voicegame.games.guess_who.wording import PATTERNS, BoardCommand, read_board_command, words
from voicegame.host import game, levels
from voicegame.host.host import Host
from voicegame.host.page import Button, Choice
from voicegame.host.settings import LEVELS, Level
from voicegame.host.state import Menu
from voicegame.language.words import bare, join

SIZES = {"all": 0, "twelve": 12, "eight": 8}
# The faces that decorate the menu.
WELCOMERS = 6


@dataclass(frozen=True)
class Order(game.Order):
    casts: tuple[Cast, ...]
    cast: Cast
    level: Level = "normal"
    series: bool = False
    secret: bool = False
    # How many faces to play with, or zero for all of them.
    size: int = 0
    # The person has a real board, and is told whom to flip.
    own_board: bool = False

    flags: ClassVar = {
        "--series": {"action": "store_true", "help": "Guess Who: first to 5 games"},
        "--secret": {"action": "store_true", "help": "Guess Who: pick your own card in secret"},
    }

    @classmethod
    def first(cls, shelf: game.Shelf, flags: Namespace, kept: Mapping[str, str]) -> Self:
        casts = shelf.of(Cast)
        cast = next((cast for cast in casts if cast.title == kept.get("cast") and flags.cast is None), casts[0])
        return cls(
            casts, cast, levels.first(flags, kept), flags.series, flags.secret, own_board=bool(kept.get("own_board"))
        )

    def choose(self, host: Host[Any], text: str) -> list[str]:
        options, order, said = PATTERNS.within(text, "options"), self, []
        if level := levels.named_in(text):
            order = replace(order, level=level)
            said.append(host.phrase("menu.level", level=level))
        if cast := _named_cast(text, self.casts):
            order = replace(order, cast=cast)
            said.append(host.phrase("guess_who.chose_cast", cast=cast.title))
        if {"single", "series"} & {*options}:
            order = replace(order, series="single" not in options)
            said.append(host.phrase("guess_who.chose_series" if order.series else "guess_who.chose_single"))
        if {"dealt", "secret"} & {*options}:
            order = replace(order, secret="dealt" not in options)
            said.append(host.phrase("guess_who.chose_secret" if order.secret else "guess_who.chose_dealt"))
        if sizes := [size for option, size in SIZES.items() if option in options]:
            order = replace(order, size=sizes[0])
            said.append(host.phrase("guess_who.with_few" if sizes[0] else "guess_who.chose_all", count=sizes[0]))
        if said:
            host.reorder(order)
        return said

    def obey(self, host: Host[Any], text: str) -> bool:
        found = read_board_command(text, self.cast)
        if about_board := found is not None and found.intent in (BoardCommand.OWN_BOARD, BoardCommand.NO_BOARD):
            self.use_own_board(host, found is not None and found.intent == BoardCommand.OWN_BOARD)
        return about_board

    def use_own_board(self, host: Host[Any], own: bool) -> None:
        host.reorder(replace(self, own_board=own))
        host.keep("own_board", "yes" if own else "")
        host.say("guess_who.own_board" if own else "guess_who.no_board")

    def advise(self, host: Host[Any]) -> None:
        young = any(player.age == "child" for player in host.players)
        first = host.wishes.game.name not in host.settings.played
        if (
            (young or first)
            and not self.size
            and len(self.cast.names) > SIZES["twelve"]
            and "guess_who.offer_few" not in host.talk.told
        ):
            host.add("guess_who.offer_few")

    def tell(self, host: Host[Any], text: str) -> bool:
        if isinstance(host.scene, Menu) and any(PATTERNS.matches(text, "menu")):
            host.say("guess_who.casts", count=len(self.casts), titles=join(cast.title for cast in self.casts))
            return True
        return board_talk.away_from_the_board(host, self.cast, text)

    def summary(self, host: Host[Any], people: int) -> list[str]:
        parts = {
            "guess_who.against_me": people < 2,
            "guess_who.with_cast": True,
            "guess_who.with_few": 0 < self.size < len(self.cast.names),
            "guess_who.as_series": self.series,
            "guess_who.in_secret": self.secret and people < 2,
        }
        return [
            host.phrase(key, level=self.level, cast=self.cast.title, count=self.size)
            for key, applies in parts.items()
            if applies
        ]

    def explain(self, host: Host[Any]) -> None:
        host.say("guess_who.options", casts=join((cast.title for cast in self.casts), "or"))

    def choices(self, people: int) -> list[Choice]:
        casts = [
            Button(cast.title.title(), words("view.with_cast", title=cast.title), chosen=cast.title == self.cast.title)
            for cast in self.casts
        ]
        return [
            words.choice("rival", computer=not people, two_people=bool(people)),
            *[levels.choice(self.level)] * (not people),
            Choice(words("choices.cast"), casts),
            words.choice("size", **{name: size == self.size for name, size in SIZES.items()}),
            words.choice("length", single=not self.series, series=self.series),
        ]

    def shelve(self, host: Host[Any], thing: object) -> None:
        """A cast that has just been made or changed is the one to play with."""
        if isinstance(thing, Cast):
            others = (other for other in self.casts if other.title.casefold() != thing.title.casefold())
            host.reorder(replace(self, casts=(*others, thing), cast=thing, size=0))

    def kept(self) -> Mapping[str, str]:
        return {"level": self.level, "cast": self.cast.title}

    def phrases(self) -> tuple[str, ...]:
        return (*LEVELS, "series", *(cast.title for cast in self.casts))

    def sounds(self) -> Mapping[str, str]:
        return sounds_of(self.cast)

    def pictures(self) -> dict[str, Any]:
        return pictures(self.cast, WELCOMERS)


def _named_cast(text: str, casts: Sequence[Cast]) -> Cast | None:
    def loosely(said: str) -> str:
        # A recogniser writes "neighbors", and may drop a plural.
        return " ".join(["", *(word.removesuffix("s") for word in bare(said).replace("our", "or").split()), ""])

    named = [cast for cast in casts if bare(cast.title) and loosely(cast.title) in loosely(text)]
    return max(named, key=lambda cast: len(cast.title), default=None)
