"""Folders of levels under a `pack.toml`."""

import gc
import weakref
from collections import Counter

import pytest

from game.base.errors import GliderError
from game.puzzles.campaign.chapters import chapters, load_chapter, own_levels

LEVEL = chapters()[0].entries[0].path.read_text(encoding="utf-8")


def make_pack(folder, heading):
    (folder / "bonus").mkdir(parents=True)
    (folder / "pack.toml").write_text(heading, encoding="utf-8")
    for stem, id in (("a", "one"), ("b", ""), ("c", "three"), ("bonus/d", "four")):
        text = LEVEL.replace('id = "three-is-company"', f'id = "{id}"' if id else "")
        (folder / f"{stem}.toml").write_text(text, encoding="utf-8")
    (folder / "broken.toml").write_text("format = 1", encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("order", "names"),
    [("", ["one", "b", "broken", "three"]), ('order = ["three", "b"]', ["three", "b", "one", "broken"])],
)
def test_levels_follow_the_order_and_then_their_file_names(tmp_path, order, names):
    chapter = load_chapter(make_pack(tmp_path, f'format = 2\ntitle = "Mine"\nauthor = "Me"\n{order}'))
    assert (chapter.title, chapter.heading.author) == ("Mine", "Me")
    assert [entry.name for entry in chapter.entries] == names
    assert [entry.name for entry in chapter.bonus] == ["four"]


@pytest.mark.parametrize(
    ("heading", "message"),
    [
        ("format = 2", '"title" is missing'),
        ('format = 2\ntitle = "A"\nauthr = "B"', 'pack.toml:3: .*did you mean "author"'),
        ('format = 2\ntitle = "A"\norder = ["thre"]', 'no level .* did you mean "three"'),
        ('format = 3\ntitle = "A"', "newer"),
    ],
)
def test_a_bad_heading_names_its_fault(tmp_path, heading, message):
    (make_pack(tmp_path, heading) / "broken.toml").unlink()
    with pytest.raises(GliderError, match=message):
        load_chapter(tmp_path)


def test_a_broken_level_keeps_its_place_in_the_order(tmp_path):
    make_pack(tmp_path, 'format = 2\ntitle = "A"\norder = ["lost", "c.toml", "illegible"]')
    (tmp_path / "z.toml").write_text('id = "lost"\nsize = [', encoding="utf-8")
    assert [entry.name for entry in load_chapter(tmp_path).entries[:2]] == ["lost", "three"]


def test_a_heading_is_not_one_of_my_levels(home):
    make_pack(home / "levels" / "mine", 'format = 2\ntitle = "Mine"')
    assert sorted(entry.path.stem for entry in own_levels()) == ["a", "b", "broken", "c", "d"]


def test_campaign_files_are_named_for_their_ids():
    entries = [entry for chapter in chapters() for entry in chapter.every]
    assert [entry.id for entry in entries] == [entry.level.id for entry in entries]


def test_no_two_campaign_levels_share_an_id():
    ids = Counter(entry.id for chapter in chapters() for entry in chapter.every)
    assert [id for id, n in ids.items() if n > 1] == []


def test_a_remembered_error_does_not_keep_its_reader_alive(tmp_path):
    class Reader:
        def read(self, chapter):
            assert chapter.card_faults
            try:
                chapter.by_name["broken"].playable()
            except GliderError as error:
                return str(error)

    (make_pack(tmp_path, 'format = 2\ntitle = "Mine"') / "cards").mkdir()
    (tmp_path / "cards/broken.toml").write_text("format = [", encoding="utf-8")
    chapter, reader = load_chapter(tmp_path), Reader()
    assert reader.read(chapter).startswith(f"{tmp_path / 'broken.toml'}:1: ")
    watched = weakref.ref(reader)
    del reader
    gc.collect()
    assert watched() is None
