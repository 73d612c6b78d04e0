"""The cast editor, which loses nothing."""

from playwright.sync_api import expect

from tests.frontends.web.pages import TABLET, check, choose, named, press, shows, tap
from tests.frontends.web.tables import served, until
from tests.frontends.web.test_casts import photo
from tests.sitting import NAMES, first_state
from voicegame.commands.paper import write_page
from voicegame.games.yes_or_no.rules import Track
from voicegame.host.settings import Settings

FAMILY = {"Gran": "white", "Tom": "red", "Mia": "red", "Dad": "bald", "Mum": "brown", "Baby Jo": "blond"}
OURS = "name,hair,hat,say as,notes\nInes,red,yes,ee-ness,my aunt\nBo,black,no,,\nCy,white,no,,\nDi,grey,no,,\n"


def file(name, content):
    return {"name": name, "mimeType": "image/jpeg", "buffer": content}


def cell(page, column, number):
    return page.get_by_label(f"{column}, person {number}", exact=True)


def titles(game):
    game.catch_up()
    return [cast.title for cast in game.table.state.wishes.orders[0].casts][2:]


def test_six_photos_become_a_cast_through_close_standby_and_a_reload(visit, tmp_path):
    with served(tmp_path, first_state(settings=Settings(played=NAMES), standby=True)) as game:
        page = visit(game.url, TABLET)
        press(page, "Wake up", "Make or edit a cast")
        page.get_by_label("The cast’s name").fill("family")
        photos = [
            file(name, photo(size=(600 + 40 * at, 400))) for at, name in enumerate(["gran.jpg", *["IMG_0042.jpg"] * 5])
        ]
        page.get_by_label("Add photos").set_input_files([file("notes.jpg", b"not a photo"), *photos])
        expect(page.locator(".trouble")).to_contain_text("notes.jpg: That is not a picture")
        expect(page.locator(".person img")).to_have_count(6)
        expect(cell(page, "Name", 1)).to_have_value("Gran")
        press(page, "Save the cast")
        expect(cell(page, "Name", 2)).to_be_focused()
        for number, (name, hair) in enumerate(FAMILY.items(), 1):
            cell(page, "Name", number).fill(name)
            cell(page, "Hair", number).fill(hair)
            if number == 2:
                for _ in range(3):
                    game.time_out()
                shows("Asleep. Say “hey voice game”.", page)
                expect(cell(page, "Hair", 2)).to_be_focused()
            elif number == 3:
                page.keyboard.press("Escape")
                choose(page, "Make or edit a cast")
            elif number == 4:
                page.reload()
        expect(page.locator(".twin:not(:empty)")).to_contain_text(["like Mia", "like Tom"])
        check(page)
        press(page, "Save the cast")
        expect(page.locator(".trouble")).to_contain_text("twins")
        cell(page, "Glasses", 3).check()
        press(page, "Save the cast")
        expect(page.locator("#editor")).to_be_hidden()
        press(page, "Wake up", "Guess Who", "Start")
        expect(page.locator(".tile .name")).to_have_text(list(FAMILY))
        expect(page.locator(".tile img[src^='data:image/jpeg']")).to_have_count(6)
        assert game.game.setup.cast.columns == ("hair", "glasses")
        write_page(game.game.setup.cast, (), Track(6, ()), tmp_path / "paper.html")
        assert "data:image/jpeg" in (tmp_path / "paper.html").read_text()


def test_whatever_is_renamed_keeps_its_notes_and_whatever_is_removed_comes_back(visit, tmp_path):
    (folder := tmp_path / "casts").mkdir()
    (folder / "ours.csv").write_text(OURS)

    def written():
        press(page, "Save the cast")
        expect(page.locator("#editor")).to_be_hidden()
        press(page, "Make or edit a cast")
        tap(page.locator(".cast").last)
        return (folder / "The Smiths.csv").read_text("utf-8-sig").splitlines()

    with served(tmp_path, first_state()) as game:
        page = visit(game.url)
        press(page, "Make or edit a cast", "Ours")
        page.get_by_label("The cast’s name").fill("The Smiths")
        cell(page, "Name", 1).fill("Inez")
        cell(page, "Add a photo", 2).set_input_files(file("bo.jpg", photo()))
        expect(page.locator(".person img")).to_have_count(1)
        whole = written()
        assert whole[:2] == ["name,hair,hat,say as,notes,photo", "Inez,red,yes,ee-ness,my aunt,"]
        assert whole[2].endswith(".jpg")
        assert titles(game) == ["The Smiths"]
        assert not (folder / "ours.csv").exists()

        press(page, "Remove photo, person 2", "Remove Hat", "Remove, person 1")
        assert [row.split(",")[:2] for row in written()] == [
            ["name", "hair"],
            ["Bo", "black"],
            ["Cy", "white"],
            ["Di", "grey"],
        ]
        assert ".jpg" not in (folder / "The Smiths.csv").read_text()
        press(page, "Bring back Inez", "Bring back hat", "Bring back Bo’s photo")
        assert [row.rpartition(",")[0] for row in written()] == [row.rpartition(",")[0] for row in whole]
        expect(page.locator(".person img")).to_have_count(1)

        press(page, "Delete this cast")
        tap(page.locator("#closer .main"))
        expect(named(page, "Bring back The Smiths")).to_be_visible()
        assert titles(game) == []
        check(page)
        press(page, "Bring back The Smiths")
        until(lambda: titles(game) == ["The Smiths"])
