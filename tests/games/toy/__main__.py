"""The command line, with the toy added to the list of games."""

from tests.games.toy.game import Counting
from voicegame import games
from voicegame.cli import main

games.GAMES += (Counting(),)
raise SystemExit(main())
