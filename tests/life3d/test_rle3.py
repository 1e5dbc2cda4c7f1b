"""RLE3, read and written."""

import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.life3d import rle3
from game.life3d.cube import Cube
from game.life3d.rule import Rule3D
from game.life3d.space import Space
from tests.life3d import oracle

GLIDER = (
    "3D version=1 size=30 pos=10,11,12 gen=7\n# A glider\nx=2 y=3 z=4 rule=3D4,5/5\n$2o/bo2$2o/bo2$2o/$2o!\n"
)
CELLS = oracle.cells_of(oracle.GLIDER_4555, (10, 11, 12))


def test_a_file_is_read_and_written_back_as_it_was():
    file = rle3.parse(GLIDER)
    assert (file.cube.nodes(), file.cube.generation, file.warnings) == (CELLS, 7, ())
    assert file.cube.space == Space(Rule3D.parse("3D4,5/5"), 30)
    assert rle3.write(file) == GLIDER


def test_golly_s_other_letter_for_faces_and_flat_rle_s_comment_marks():
    file = rle3.parse("3D\n#N Name\n#Crystal\nx=1 y=1 z=1 rule=3d0..6/1v\no!")
    assert (str(file.cube.space.rule), file.comments) == ("3D0..6/1F", ("Name", "Crystal"))


def test_what_is_not_said_has_golly_s_defaults():
    cube = rle3.parse("3D\nx=1 y=1 z=4 rule=3D5..7/6\no3/o!").cube
    assert (cube.nodes(), cube.space.side, cube.generation) == ({(0, 0, 0), (0, 0, 3)}, 100, 0)


@given(st.sets(st.tuples(*[st.sampled_from([0, 1, 2, 3, 17, 99])] * 3), max_size=150), st.booleans())
def test_any_cells_come_back(cells, wraps):
    space = Space(Rule3D.parse("3D0..2,4/1H"), 100, wraps)
    text = rle3.write(rle3.CubeFile(Cube.of(space).painted(cells), ("two\nx=1 lines",)))
    file = rle3.parse(text)
    assert (file.cube.nodes(), file.cube.space, file.comments) == (cells, space, ("two", "x=1 lines"))
    assert max(map(len, text.splitlines())) <= 70


@pytest.mark.parametrize(
    "text",
    [
        GLIDER.replace("\n", "\r\n"),
        GLIDER.replace("\n", "  \n\n"),
        GLIDER.replace("=", " = "),
        GLIDER.replace(" y=3 z=4 ", ", y=3, z=4, "),
        GLIDER.replace("3D v", "3D hint colour=red v"),
        GLIDER.replace("2$2o/$", "2\n$0000000002o /\n$"),
        GLIDER.upper(),
        f"Look at this:\n[code]{GLIDER}[/code]\nNeat!",
        "".join(f"> {line}\n" for line in GLIDER.splitlines()),
    ],
)
def test_a_text_as_people_paste_it(text):
    cube = rle3.parse(text).cube
    assert (cube.nodes(), cube.space.side) == (CELLS, 30)


@pytest.mark.parametrize(
    "old, new, line, cause",
    [
        ("size=30", "size=101", 1, "3 to 100"),
        ("size=30", "size=" + "9" * 900, 1, "3 to 100"),
        ("size=30", "size=2", 1, "3 to 100"),
        ("version=1", "version=2", 1, "version 1"),
        ("pos=10,11,12", "pos=-1,0,0", 1, "whole numbers"),
        ("x=2 y=3 z=4", "x=99999 y=99999 z=99999", 3, "does not fit"),
        ("3D4,5/5", "B3/S23", 3, "not a 3D rule"),
        ("$2o!", "99999999999999o!", 4, "run out"),
        ("$2o!", "99/o!", 4, "run out"),
        ("$2o!", "$2q!", 4, '"q"'),
    ],
)
def test_a_bad_file_is_refused_at_its_line_before_memory_is_taken(old, new, line, cause):
    tracemalloc.start()
    with pytest.raises(GliderError, match=cause) as caught:
        rle3.parse(GLIDER.replace(old, new))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (caught.value.line, peak < 300_000, len(caught.value.message) < 120) == (line, True, True)


def test_doubts_are_told():
    assert "cut short" in rle3.parse(GLIDER.replace("!", "")).warnings[0]
    assert "no rule" in rle3.parse(GLIDER.replace(" rule=3D4,5/5", "")).warnings[0]
