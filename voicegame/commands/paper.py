"""`voicegame print`: the cast, the cards and the track as one large-print page that needs no other file."""

import sys
from argparse import Namespace
from html import escape
from pathlib import Path
from typing import get_args

from voicegame.commands.shelf import shelf_for_tool
from voicegame.games.drawing import as_url
from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.faces.portraits import faces
from voicegame.games.guess_who.questions.phrasing import describe
from voicegame.games.reader.cards import Card
from voicegame.games.reader.files import shipped_cards
from voicegame.games.yes_or_no.rules import Track
from voicegame.games.yes_or_no.track import spiral, track
from voicegame.games.yes_or_no.view import cued
from voicegame.games.yes_or_no.wording import words as card_words
from voicegame.host.page import words as page_line
from voicegame.notices import Problem
from voicegame.players import COLOURS, Age
from voicegame.storage import photos

_OPENING = """<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="generator" content="voicegame">
"""


def run(flags: Namespace) -> None:
    if flags.file and flags.file.suffix.lower() in (".pdf", ".doc", ".docx", ".odt", ".png", ".jpg", ".jpeg"):
        raise Problem("web.paper_not_html", path=flags.file)
    shelf = shelf_for_tool(flags)
    write_page(shelf.of(Cast)[0], shelf.of(Card), track(flags.short), flags.file)


def write_page(cast: Cast, cards: tuple[Card, ...], track: Track, file: Path | None) -> None:
    # Plain ASCII, so that no terminal's encoding can spoil a name on its way to a file.
    text = _page(cast, cards, track).encode("ascii", "xmlcharrefreplace").decode()
    if file is None:
        sys.stdout.write(text)
        sys.stdout.flush()
        return
    try:
        if _in_the_way(file):
            raise Problem("web.paper_in_the_way", path=file)
        file.write_text(text, encoding="ascii")
    except OSError as error:
        raise Problem("web.paper_unwritable", path=file, cause=error.strerror or error) from error


def _in_the_way(file: Path) -> bool:
    """`voicegame print family.csv` is an easy slip, and must not cost anyone their cast."""
    if not file.is_file():
        return False
    with file.open(encoding="ascii", errors="replace") as existing:
        return not _OPENING.startswith(existing.read(len(_OPENING)))


def _page(cast: Cast, cards: tuple[Card, ...], track: Track) -> str:
    sections = {"cast": (page_line("paper.cast", title=cast.title.title()), _cast(cast))}
    shipped = set(shipped_cards())
    for pile in (*get_args(Age), "own"):
        piled = (card for card in cards if (card.pile if card in shipped else "own") == pile)
        if found := sorted(piled, key=lambda card: card.topic.casefold()):
            sections[pile] = (page_line(f"paper.{pile}"), "".join(map(_card, found)))
    sections["track"] = (page_line("paper.track"), _track(track))
    choices = "".join(
        f'<label><input type="checkbox" id="print-{name}" checked> {escape(title)}</label>'
        for name, (title, _) in sections.items()
    )
    body = "".join(
        f'<section id="{name}"><h2>{escape(title)}</h2>\n{content}</section>\n'
        for name, (title, content) in sections.items()
    )
    style = Path(__file__).with_name("paper.css").read_text(encoding="utf-8")
    return f"""{_OPENING}<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{_words("paper.title")}</title>
<style>{style}</style>
<header><h1>{_words("paper.title")}</h1><fieldset><legend>{_words("paper.choose")}</legend>{choices}</fieldset></header>
<main>{body}</main>
</html>
"""


def _cast(cast: Cast) -> str:
    portraits = {name: photos.url_of(Path(path)) for name, path in cast.photos}
    people = (
        f'<li><img alt="" src="{portraits.get(face.name) or as_url(face.svg)}"><h3>{escape(face.name)}</h3>'
        f"<p>{escape(describe(face.name, cast))}</p></li>\n"
        for face in faces(cast)
    )
    return f'<ul class="faces">{"".join(people)}</ul>'


def _card(card: Card) -> str:
    cue = f'<em class="cue">[{escape(card_words("page.echo"))}]</em>'
    questions = "".join(f"<li>{cue.join(map(escape, pieces))}</li>" for pieces in cued(card))
    heading = (
        f'<span class="topic">{escape(card.topic)}</span> <span class="pile">{_words(f"paper.{card.pile}_card")}</span>'
    )
    return f'<div class="card {card.pile}"><h3>{heading}</h3><ol>{questions}</ol></div>\n'


def _track(track: Track) -> str:
    drawn = spiral(track)
    counters = "".join(f'<li class="{colour}">{colour.title()}</li>' for colour in COLOURS)
    return (
        f'<p>{_words("paper.how")}</p><img alt="{escape(drawn.described)}" src="{as_url(drawn.svg)}">'
        f'<h3>{_words("paper.counters")}</h3><ul class="counters">{counters}</ul>'
    )


def _words(key: str) -> str:
    return escape(page_line(key))
