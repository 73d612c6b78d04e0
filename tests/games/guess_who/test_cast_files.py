import pytest

from voicegame.games.guess_who.cast import Has
from voicegame.games.guess_who.files.casts import MOST, all_casts, load_cast
from voicegame.games.guess_who.questions.reading import read_question
from voicegame.notices import Problem

FAMILY = "name,hair,hat\nAnn,red,yes\nBo,black,no\nCy,white,no\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "ours.csv"
        path.write_text(text, encoding="utf-8")
        return load_cast(str(path))

    return read


def with_column(header, cells):
    return f"name,toy,{header}\n" + "".join(f"Person {n},toy {n},{cell}\n" for n, cell in enumerate(cells.split("/")))


@pytest.mark.parametrize(
    "cells",
    ["Y/N/y", "TRUE/FALSE/true", "x//X", "1/0/1", "✓//✔️", "✓/x/✓", "✅/❌/✅", "Yes./-/y", "WAHR/FALSCH/WAHR", "T/F/T"],
)
def test_every_way_of_writing_yes_and_no(read, cells):
    assert read(with_column("Hat?", cells)) == read(with_column("hat", "yes/no/yes"))


@pytest.mark.parametrize(
    ("header", "cells", "values"),
    [
        ("pets", "0/1/2/1", ["0", "1", "2", "1"]),
        ("hat", "no/Red/none/no", ["", "red", "", ""]),
        ("grade", "a/b/f/c", ["a", "b", "f", "c"]),
        ("gender", "F/M/F", ["woman", "man", "woman"]),
        ("gender", "F/F/F", ["woman", "woman", "woman"]),
        ("hair", "red/none/", ["red", "bald", ""]),
        ("dog", "//", ["no", "no", "no"]),
    ],
)
def test_values_are_not_taken_for_yes_and_no(read, header, cells, values):
    assert [row[1] for row in read(with_column(header, cells)).rows] == values


@pytest.mark.parametrize("cells", ["yes/yse/no/no", "no/yse/no/no", "Y/U/N/N", "x/xx//x", "1/yse/0/0", "yes/red/no/no"])
def test_a_slip_in_a_column_of_yes_and_no_is_named(read, cells):
    with pytest.raises(Problem, match=f'row 3: "{cells.split("/")[1].lower()}" is neither yes nor no.*"hat"'):
        read(with_column("hat", cells))


@pytest.mark.parametrize(
    "text",
    [
        "hair,Name,hat\nred,Ann,yes\nblack,Bo,no\nwhite,Cy,no\n",
        "name,hair,hat\nAnn,red,x\nBo,black\nCy,white\n",
        ",name,hair,hat\n0,Ann,red,yes\n1,Bo,black,no\n2,Cy,white,no\n",
        f"ID,Character,hair,hat,Notes\n1,Ann,red,yes,{'an aunt ' * 20}\n2,Bo,black,no,\n3,Cy,white,no,\n",
    ],
    ids=["name second", "ragged", "numbered", "id and notes"],
)
def test_columns_as_people_arrange_them(read, text):
    assert read(text) == read(FAMILY)


MARKED = "name,glasses,hat\nAnn,yes,no\nBo,no,yes\nCy,no,no\nDi,yes,yes\n"


@pytest.mark.parametrize(
    "text",
    [
        MARKED.replace("yes", "Y").replace("no", "X"),
        MARKED.replace("yes", "ü").replace("no", "û"),
        MARKED.replace("yes", "x").replace("no", "-"),
        MARKED.replace("name", ""),
        MARKED.replace("name,", ""),
        MARKED.replace("name", "Family member"),
        MARKED + "Total,2,2\n",
        MARKED + ",2,2\n",
        "name,glasses,hat,Total\nAnn,1,0,1\nBo,0,1,1\nCy,0,0,0\nDi,1,1,2\n",
        "Name,Ann,Bo,Cy,Di\nglasses,x,,,x\nhat,,x,,x\n",
        ",Ann,Bo,Cy,Di\nGlasses,yes,no,no,yes\nHat,no,yes,no,yes\n",
        'name,accessories\nAnn,glasses\nBo,hat\nCy,none\nDi,"glasses, hat"\n',
        "name,wears\nAnn,glasses\nBo,a hat\nCy,\nDi,glasses and a hat\n",
        f"name,glasses,hat,face\nAnn,x,,a.png\nBo,,x,https://example.org/{'b' * 200_000}\nCy,,,c.jpg\nDi,x,x,\n",
    ],
    ids=range(14),
)
def test_a_cast_is_read_as_its_author_meant_it(read, text):
    assert read(text) == read(MARKED)


def test_a_column_of_nothing_but_crosses_means_what_they_do_elsewhere(read):
    assert read("name,toy,glasses,hat\nAnn,a1,✓,✗\nBo,b2,✗,✗\nCy,c3,✗,✗\n").fitting(Has("hat")) == set()
    assert len(read("name,toy,glasses,hat\nAnn,a1,x,x\nBo,b2,,x\nCy,c3,,x\n").fitting(Has("hat"))) == 3


@pytest.mark.parametrize("cells", ["x/o/x", "?//?", "j/n/j", "yes/x/", "☺/☹/☺"])
def test_a_mark_that_is_unknown_or_could_mean_either_is_refused(read, cells):
    with pytest.raises(Problem, match=r'yes (n)?or no.*"hat"|"hat" could mean'):
        read(with_column("hat", cells))


@pytest.mark.parametrize(
    "text",
    [
        "name,hasGlasses,hairColor,isMale\nAnn,true,red,false\nBo,false,black,true\nCy,true,black,false\n",
        "name,female,glasses,redhead\nAnn,Y,Y,Y\nBo,,,\nCy,Y,Y,\n",
        'name,sex,looks,hair\nAnn,F,glasses,"red, curly"\nBo,M,"hat, beard",black\nCy,F,glasses,"long, black"\n',
    ],
)
def test_however_it_is_headed_it_can_be_asked_about(read, text):
    cast = read(text)
    for question, names in (("glasses?", "Ann Cy"), ("is it a man", "Bo"), ("does she have red hair", "Ann")):
        assert cast.fitting(read_question(question, cast).question) == set(names.split())


def test_one_colour_is_no_list_and_characters_named_for_things_are_not_turned(read):
    assert read("name,fur,horns\nSpots,black and white,no\nFangs,black,yes\nCount,white,yes\n").looks("Spots") == {
        "fur": "black and white",
        "horns": "no",
    }


def test_names_keep_their_spelling_unless_all_in_one_case(read):
    cast = read("name,toy\nMcKay,a\nMARY-JANE,b\no'neil,c\nde Souza,d\n")
    assert cast.names == ("McKay", "Mary-Jane", "O'Neil", "de Souza")


def test_a_character_may_have_no_marks_at_all(read):
    assert read("name,hat,dog\nAnn,x\nBo,,x\nCy\n").looks("Cy") == {"hat": "no", "dog": "no"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FAMILY + "Di,RED,y\n", r"row 5: Di and Ann \(row 2\) are twins"),
        (FAMILY + "ÁNN,brown,no\n", "row 5: the name Ánn is repeated from row 2"),
        (FAMILY + ",brown,no\n", "row 5: this character has no name"),
        (FAMILY + "Printed in May\n", "row 5: .* a name and nothing else"),
        (FAMILY + "Di,yes\n", 'row 5: the column "hair" .* out of place'),
        (FAMILY + "Di,brown,no,tall\n", 'row 5: "tall" is in column 4, which has no header'),
        (FAMILY + f"Di,{'a' * 61},no\n", "row 5: .* limit of 60 letters"),
        (FAMILY.replace("hat", "Hair"), 'row 1: two columns are headed "hair"'),
        ("name,hat\nAnn,yes\nBo,no\n", "too few characters"),
        ("name\nAnn\nBo\nCy\n", "only names"),
    ],
)
def test_the_first_fault_is_named_with_its_row(read, text, cause):
    with pytest.raises(Problem, match=cause + ".*voicegame check"):
        read(text)


def test_the_limit_on_characters(read):
    assert len(read(with_column("hat", "/".join("y" * MOST))).names) == MOST
    with pytest.raises(Problem, match="501 characters, over the limit of 500"):
        read(with_column("hat", "/".join("y" * (MOST + 1))))


def test_cards_are_not_a_cast(read):
    with pytest.raises(Problem, match="holds cards"):
        read("pile,topic,question\nchild,tea,Milk?\n")


def test_a_cast_is_found_by_name_or_path(tmp_path, monkeypatch):
    (tmp_path / "Our Family.CSV").write_text(FAMILY)
    assert load_cast("Monsters", tmp_path).title == "monsters"
    assert load_cast("our family", tmp_path).fitting(Has("hat")) == {"Ann"}
    with pytest.raises(Problem, match="The casts are: neighbours, monsters, Our Family"):
        load_cast("pirates", tmp_path)
    with pytest.raises(Problem, match=r"no file at pirates\.csv"):
        load_cast("pirates.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert load_cast("Our Family.CSV").title == "Our Family"


def test_a_bad_file_in_the_folder_does_not_hide_the_rest(tmp_path):
    for name in ("family.csv", "family.xlsx", "monsters.csv", "._family.csv", "photo.jpg"):
        (tmp_path / name).write_text(FAMILY)
    (tmp_path / "broken.csv").write_text("name,hat\n")
    (tmp_path / "work.xlsx").write_bytes(b"PK\x03\x04")
    casts, problems = all_casts(tmp_path)
    assert [cast.title for cast in casts] == ["neighbours", "monsters", "family"]
    assert [problem.key for problem in problems] == ["files.unplayable", "files.title_taken", "files.bad_workbook"]
    assert all_casts(tmp_path / "absent") == all_casts(None) == (casts[:2], [])
