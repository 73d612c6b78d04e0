"""Yes or No: the choices that set it up, besides the reader's."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from voicegame.games.yes_or_no.wording import Own, words
from voicegame.host import choices, game
from voicegame.host.host import Host
from voicegame.host.page import Choice
from voicegame.host.settings import Settings
from voicegame.language.acts import Act, Kind
from voicegame.notices import Problem

SWAPPED = "catch-the-host"


@dataclass(frozen=True)
class Order(game.Order):
    short: bool = False
    human_reader: bool = False
    finish_round: bool = False
    climbs: bool = False
    # By the flag. At the menu, catch the host is chosen as a game is.
    table_asks: bool = False

    flags: ClassVar = {
        "--short": {"action": "store_true", "help": "Yes or No: the short track"},
        "--reader": {"choices": ("computer", "human", "table"), "help": "Yes or No: who asks; table is catch the host"},
    }

    @classmethod
    def first(cls, shelf: game.Shelf, flags: Namespace, kept: Mapping[str, str]) -> Self:
        if flags.command == "play" and flags.reader == "human" and len(flags.players) < 2:
            raise Problem("commands.reader_needs_two")
        at_menu = flags.command != "play"
        return cls(flags.short, flags.reader == "human", at_menu, at_menu, flags.reader == "table")

    def obey(self, host: Host[Any], act: Act) -> bool:
        if act.kind == Own.TRACK:
            host.reorder(replace(self, short=act.value == "short"))
            choices.noted(
                host, host.phrase("yes_or_no.chose_short" if act.value == "short" else "yes_or_no.chose_full")
            )
        elif act.label == "reader=table":
            choices.game(host, Act(Kind.GAME, SWAPPED))
        elif act.kind == Own.READER:
            if host.wishes.game.name == SWAPPED:
                choices.game(host, Act(Kind.GAME, host.wishes.game.way_of))
            host.reorder(replace(host.order(Order), human_reader=act.value == "human", table_asks=False))
            line = "yes_or_no.chose_human" if act.value == "human" else "yes_or_no.chose_computer"
            choices.noted(host, host.phrase(line))
        return act.kind in (Own.TRACK, Own.READER)

    def summary(self, host: Host[Any], people: int) -> list[str]:
        if self.table_asks:
            return []
        if people < 2:
            return [host.phrase("yes_or_no.for_streak")]
        parts = {"yes_or_no.on_short": self.short, "yes_or_no.you_read": self.human_reader}
        return [host.phrase(key) for key, applies in parts.items() if applies]

    def explain(self, host: Host[Any]) -> None:
        host.say("yes_or_no.options")

    def choices(self, people: int) -> list[Choice]:
        track = words.choice("track", full=not self.short, short=self.short)
        humans = {"human_reader": self.human_reader} if people > 1 else {}
        reader = words.choice("reader", computer_reader=not any(humans.values()), **humans, table_reader=False)
        return [*[track] * (people > 1), reader]


def best_streak(settings: Settings) -> int:
    kept = dict(settings.kept).get("best_streak", "")
    return int(kept) if kept.isdecimal() and len(kept) < 10 else 0
