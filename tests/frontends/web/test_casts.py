"""The cast editor's routes, and photos."""

import io
import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from PIL import Image

from tests.frontends.web.tables import served, until
from tests.sitting import first_state
from voicegame.games.guess_who.files.casts import load_cast
from voicegame.games.guess_who.files.editing import OwnCasts
from voicegame.notices import Problem
from voicegame.storage import photos

ROWS = [["name", "hair", "hat"], ["Ann", "red", "yes"], ["Bo", "black", "no"], ["Cy", "white", "no"]]


def photo(format="JPEG", size=(600, 400)):
    """Red on the left and blue on the right, taken on its side, at a known place."""
    image, exif, file = Image.new("RGB", size, "blue"), Image.Exif(), io.BytesIO()
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif[0x0112], exif[0x8825] = 6, {1: "N"}
    image.save(file, format, exif=exif)
    return file.getvalue()


def post(url, what, body):
    request = Request(f"{url}editor/{what}", body, {"Origin": url.rstrip("/")})
    try:
        with build_opener(ProxyHandler({})).open(request) as reply:
            return json.load(reply)
    except HTTPError as refusal:
        return refusal.read().decode()


def test_a_portrait_is_upright_and_says_nothing_of_where_it_was_taken():
    assert Image.open(io.BytesIO(photo())).getexif().get_ifd(0x8825)
    portrait = Image.open(io.BytesIO(photos.portrait(photo())))
    assert not portrait.getexif()
    assert portrait.getpixel((370, 10))[0] > 200 < portrait.getpixel((10, 370))[2]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [(b"<svg/>", "not a picture"), (photo()[:700], "not a picture"), (photo("PNG", (5000, 4000)), "megapixels")],
    ids=["text", "cut short", "huge"],
)
def test_what_is_no_photo_is_refused(sent, cause):
    with pytest.raises(Problem, match=cause):
        photos.portrait(sent)


def test_a_cast_is_saved_with_its_photos_and_only_from_this_machine(tmp_path):
    with served(tmp_path, first_state(), lan=True) as game:
        cast = {"title": "family", "new": True, "rows": ROWS, "photos": [post(game.url, "photo", photo()), "", ""]}
        for what in ("save", "photo", "casts", "delete", "restore"):
            assert "can't be done" in post(game.lan_url, what, json.dumps(cast).encode())
        assert "letters, digits" in post(game.url, "save", json.dumps(cast | {"title": "../up"}).encode())
        assert "twins" in post(
            game.url, "save", json.dumps(cast | {"rows": [*ROWS[:3], ["Di", "red", "yes"]]}).encode()
        )
        assert "could not read" in post(game.url, "save", b'{"title": 1}')
        assert not (tmp_path / "casts").exists()
        assert post(game.url, "save", json.dumps(cast).encode()) is None
        until(lambda: game.table.state.wishes.orders[0].cast.title == "family")
        assert "already" in post(game.url, "save", json.dumps(cast).encode())
        assert [bool(person["photo"]) for person in post(game.url, "casts", b"")[0]["people"]] == [True, False, False]


def test_editing_keeps_notes_and_the_old_file_and_shows_no_picture_from_elsewhere(tmp_path):
    (folder := tmp_path / "casts").mkdir()
    (tmp_path / "private.jpg").write_bytes(photo())
    (folder / "bo.jpg").write_bytes(photo())
    old = "Name;Hair;Notes;Picture\nAnn;red;my aunt;../private.jpg\nBo;black;;bo.jpg\nDi;grey;;\n"
    (folder / "Ours.csv").write_text(old)
    assert OwnCasts(folder).save("ours", ROWS, [""] * 3, new=False) == load_cast("ours", folder)
    assert [name for name, _ in load_cast("ours", folder).photos] == ["Bo"]
    assert "Ann,red,yes,my aunt" in (folder / "Ours.csv").read_text()
    assert [path.read_text() for path in folder.glob("*.bak")] == [old]


def test_a_rename_or_a_return_never_takes_another_casts_place(tmp_path):
    desk = OwnCasts(tmp_path)
    for title in ("one", "two"):
        desk.save(title, ROWS, [""] * 3, new=True)
    for title in ("Two", "monsters"):
        with pytest.raises(Problem, match="already"):
            desk.save(title, ROWS, [""] * 3, new=False, was="one")
    assert desk.save("ONE", ROWS, [""] * 3, new=False, was="one").title == "ONE"
    desk.delete("two")
    desk.save("two", [*ROWS, ["Di", "grey", "no"]], [""] * 4, new=True)
    with pytest.raises(Problem, match="Rename that one"):
        desk.restore("two")
    desk.delete("two")
    assert len(desk.restore("two").names) == 4
    assert [(each["title"], "deleted" in each) for each in desk.sheets()] == [
        ("ONE", False),
        ("two", False),
        ("two", True),
    ]
    with pytest.raises(Problem, match="no file"):
        desk.restore("../two")
