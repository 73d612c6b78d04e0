import re
from html import unescape

import pytest

from tests.program import run
from tests.sitting import casts
from voicegame.commands.paper import write_page
from voicegame.games.guess_who.cast import Cast
from voicegame.games.reader.cards import Card
from voicegame.games.reader.files import shipped_cards
from voicegame.games.yes_or_no.rules import Track
from voicegame.notices import Problem

TRACK = Track(6, (2, 4))
CAST = Cast("<i>us", ("Zoë", "<script>"), ("<u>hat",), (("yes",), ("no",)))
CARDS = (
    Card("adult", "zoos", ("Why?",)),
    Card("child", "toys", ("Which <b>one</b>?", "{answer}, really?")),
    Card("adult", "Apples & <pears>", ("When?",)),
)


def test_it_holds_the_whole_cast_every_card_and_the_track():
    done = run("print", "--cast", "monsters", "--short")
    assert (done.returncode, done.stderr) == (0, "")
    page = unescape(done.stdout)
    assert all(f"<h3>{name}</h3>" in page for name in casts()[1].names)
    assert all(piece in page for card in shipped_cards() for line in card.questions for piece in line.split("{answer}"))
    assert "square 3. Bling squares: 1." in page
    assert {source[:5] for source in re.findall(r'(?:src|href)="([^"]*)', done.stdout)} == {"data:"}


def test_cards_go_by_pile_then_topic_and_users_words_stay_text(capsys):
    adult, child = shipped_cards()[-1], shipped_cards()[0]
    write_page(CAST, (*CARDS, adult, child), TRACK, None)
    page = capsys.readouterr().out
    topics = [unescape(topic) for topic in re.findall(r'"topic">(.*?)<', page)]
    assert topics == [child.topic, adult.topic, "Apples & <pears>", "toys", "zoos"]
    assert 'id="print-own"' in page
    assert "[their last answer]</em>, really?" in page
    assert page.isascii() and "Zoë" in unescape(page)
    assert not re.search("<(script|b|i|u|pears)>", page, re.IGNORECASE)


def test_it_replaces_its_own_page_but_no_other_file(tmp_path):
    page, own = tmp_path / "page.html", tmp_path / "family.csv"
    write_page(CAST, CARDS, TRACK, page)
    write_page(CAST, CARDS[:1], TRACK, page)
    assert "toys" not in page.read_text()
    own.write_text("name,hat\n")
    with pytest.raises(Problem, match="left alone"):
        write_page(CAST, CARDS, TRACK, own)
    assert own.read_text() == "name,hat\n"


@pytest.mark.parametrize("name", ["missing/page.html", "."])
def test_a_file_that_cannot_be_written_is_named(tmp_path, name):
    with pytest.raises(Problem, match="can't be written"):
        write_page(CAST, CARDS, TRACK, tmp_path / name)


def test_a_pdf_is_refused_and_a_faulty_card_file_is_named(tmp_path, home):
    done = run("print", tmp_path / "x.pdf")
    assert (done.returncode, (tmp_path / "x.pdf").exists()) == (2, False)
    (home / "cards").mkdir(parents=True)
    (home / "cards/party.csv").write_text("pile,topic,question\nbaby,tea,Milk?\n")
    assert "party.csv" in run("print").stderr
