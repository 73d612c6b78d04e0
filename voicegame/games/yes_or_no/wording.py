"""Yes or No: its own acts, and its words for a page."""

from enum import auto

from voicegame.bundle import bundled
from voicegame.host.page import PageWords
from voicegame.language.acts import Kinds

words = PageWords(bundled("prompts/yes_or_no"))


class Own(Kinds):
    TRACK = auto()
    READER = auto()
