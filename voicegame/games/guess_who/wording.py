"""Guess Who: its own acts, and its words for a page."""

from enum import auto

from voicegame.bundle import bundled
from voicegame.host.page import PageWords
from voicegame.language.acts import Kinds
from voicegame.language.patterns import Patterns

PATTERNS, words = Patterns(bundled("prompts/guess_who")), PageWords(bundled("prompts/guess_who"))


class Own(Kinds):
    CHECK_CARD = auto()
    SEEN = auto()
    SECRET = auto()
    HINT = auto()
    HISTORY = auto()
    BOARD = auto()
    GIVE_UP = auto()
    OWN_BOARD = auto()
    SERIES = auto()
    SIZE = auto()
    CAST = auto()
    CASTS = auto()
