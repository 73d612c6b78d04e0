"""Yes or No: its choices at the menu, and its words for a page."""

from voicegame.bundle import bundled
from voicegame.host.page import PageWords
from voicegame.language.patterns import Patterns

PATTERNS, words = Patterns(bundled("prompts/yes_or_no")), PageWords(bundled("prompts/yes_or_no"))
