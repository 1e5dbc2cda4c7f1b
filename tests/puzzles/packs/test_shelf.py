"""Reading and keeping packs: zips as people make them, those past the limits, and new editions."""

import random
import unicodedata
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from game.base.errors import GliderError
from game.base.i18n import use_language
from game.puzzles.packs.arranging import Arrangement
from game.puzzles.packs.shelf import keep_pack, kept_packs, load_pack, loose_levels
from tests.puzzles.packs.samples import CATCH, make_pack

HEADING = 'format = 2\ntitle = "Mine"\n'
NAMELESS = CATCH.replace('id = "catch"\n', "")


def zip_of(path, files, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize("folder", ["", "./", "Week 1/", "Week 1\\", "Desktop/Week 1/"])
def test_a_zip_may_hold_the_folder_and_its_systems_litter(tmp_path, folder):
    files = {"Pack.TOML": HEADING.encode("utf-16"), "10.toml": NAMELESS, "2.toml": NAMELESS, "._2.toml": "\0"}
    litter = {"__MACOSX/Week 1/pack.toml": "\0", "../out.toml": CATCH, "/abs.toml": CATCH, "notes.pdf": "x"}
    path = zip_of(tmp_path / "p.zip", {folder + name: text for name, text in files.items()} | litter)
    assert [(entry.name, entry.level.par) for entry in load_pack(path).every] == [("2", 7), ("10", 7)]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("raw", ["мой".encode("cp866"), unicodedata.normalize("NFD", "мой").encode()])
def test_names_that_are_not_marked_as_unicode(tmp_path, raw):
    path = zip_of(tmp_path / "p.zip", {"pack.toml": HEADING, "X" * len(raw) + ".toml": NAMELESS})
    path.write_bytes(path.read_bytes().replace(b"X" * len(raw), raw))
    assert list(load_pack(path).by_name) == ["мой"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({f"{n}.txt": "" for n in range(2000)}, "limit of 2,000"),
        ({"a.toml": " " * 1_000_001}, '"a.toml" is larger than the limit of 1,000,000'),
        ({"film.bin": bytes(20_000_001)}, "together are larger"),
        ({f"{n}.toml": "" for n in range(201)}, "more levels than the limit of 200"),
        ({}, "no level files"),
    ],
    ids=["entries", "one", "all", "levels", "empty"],
)
def test_limits(tmp_path, files, message):
    with pytest.raises(GliderError, match=message):
        load_pack(zip_of(tmp_path / "p.zip", {"pack.toml": HEADING, **files}))


@pytest.mark.parametrize(
    ("names", "method", "message"),
    [
        (["a.toml"], ZIP_DEFLATED, "no pack.toml"),
        (["a/pack.toml", "b/pack.toml"], ZIP_DEFLATED, "several packs"),
        (["pack.toml"], ZIP_BZIP2, "unusual compression"),
    ],
)
def test_a_zip_that_is_not_one_plain_pack(tmp_path, names, method, message):
    with pytest.raises(GliderError, match=message):
        load_pack(zip_of(tmp_path / "p.zip", dict.fromkeys(names, HEADING), method))


def test_a_damaged_zip_gives_a_message_or_the_pack(tmp_path):
    path = zip_of(tmp_path / "p.zip", {"pack.toml": HEADING, "a.toml": CATCH})
    whole, chance, refused = path.read_bytes(), random.Random(0), 0
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([chance.randrange(256)]) + whole[at + 1 :])
        try:
            assert load_pack(path).every[0].level.par == 7
        except GliderError:
            refused += 1
    assert refused > len(whole) // 2


def test_broken_and_doubled_levels_keep_their_places(tmp_path):
    pack = load_pack(make_pack(tmp_path, a=CATCH, b="format = 1\nsize = 3", c=CATCH))
    assert [entry.level is None for entry in pack.every] == [False, True, True]
    assert "b.toml:" in str(pack.every[1].content)
    assert 'a.toml is also called "catch"' in str(pack.every[2].content)


def test_a_new_edition_replaces_the_old_but_a_namesake_does_not(tmp_path):
    first = keep_pack(load_pack(make_pack(tmp_path / "1", a=CATCH)))
    second = keep_pack(load_pack(make_pack(tmp_path / "2", a=CATCH, b=NAMELESS)))
    other = keep_pack(load_pack(make_pack(tmp_path / "3", a=CATCH.replace("[20, 20]", "[21, 21]"))))
    assert first.root == second.root != other.root
    assert sorted(len(pack.every) for pack in kept_packs()) == [1, 2]


def test_a_pack_among_my_levels_is_a_chapter_unless_it_is_broken(home):
    make_pack(home / "levels" / "good", a=CATCH)
    (make_pack(home / "levels" / "bad", a=CATCH) / "pack.toml").write_text("format = 2")
    assert [pack.root.name for pack in kept_packs()] == ["good"]
    assert ['"title" is missing' in str(entry.content) for entry in loose_levels()] == [True]


@pytest.mark.parametrize("name", ["mine.zip", "mine-270107.zip"])
def test_a_zip_that_the_player_put_on_the_shelf_is_never_rewritten(home, tmp_path, name):
    (home / "packs").mkdir(parents=True)
    heading = HEADING + 'author = "Room 12"'
    path = zip_of(home / "packs" / name, {"pack.toml": heading, "a.toml": CATCH, "notes.pdf": "x"})
    before, arrangement = path.read_bytes(), Arrangement(keep_pack(load_pack(path)))
    arrangement.title = "Changed"
    arrangement.save()
    keep_pack(load_pack(make_pack(tmp_path / "new", "Mine", a=CATCH)))
    assert (path.read_bytes(), len(kept_packs())) == (before, 2)


def test_errors_follow_the_language(tmp_path):
    english = str(load_pack(make_pack(tmp_path, a="format = 1")).every[0].content)
    use_language("ru")
    russian = str(load_pack(tmp_path).every[0].content)
    use_language("en")
    assert ("is missing" in english, "is missing" in russian) == (True, False)
