"""The games, in the order that the menu offers them."""

from typing import Any

from voicegame.games.catch_the_host.game import CatchTheHost
from voicegame.games.forbidden_guess_who.game import ForbiddenGuessWho
from voicegame.games.game_night.game import GameNight
from voicegame.games.guess_who.game import GuessWho
from voicegame.games.guess_who_table.game import GuessWhoTable
from voicegame.games.knockout.game import Knockout
from voicegame.games.new_cast.game import NewCast
from voicegame.games.todays_challenge.game import TodaysChallenge
from voicegame.games.yes_or_no.game import YesOrNo
from voicegame.host.game import Game

GAMES: tuple[Game[Any], ...] = (
    GuessWho(),
    YesOrNo(),
    ForbiddenGuessWho(),
    Knockout(),
    TodaysChallenge(),
    GameNight(),
    GuessWhoTable(),
    CatchTheHost(),
    NewCast(),
)
