"""The Python interface, which later releases must keep."""

import copy
import inspect
import json
import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.formats.grids import parse_world
from game.formats.writing import WRITERS
from game.life.snapshot_pattern import SnapshotPattern
from game.puzzles.files.reader import parse_level
from game.puzzles.files.starter import STARTER

RELEASED = (
    "Board Document Edges GliderError Level Pattern Piece Rule World judge load load_level new_board save"
)


def test_every_released_name_is_offered():
    assert set(RELEASED.split()) <= set(game.__all__)
    assert all(getattr(game, name).__name__ == name for name in game.__all__)


def test_a_pattern_is_saved_loaded_and_run(tmp_path):
    world = game.World(game.Rule.parse("B3/S23"), 8, 8, game.Edges.TORUS)
    glider = game.Pattern.from_rows(".O.", "..O", "OOO")
    game.save(game.Document(glider, world), str(tmp_path / "glider.rle"))
    document = game.load(str(tmp_path / "glider.rle"))
    board = game.new_board(document.world, document.pattern)
    board.step(4 * 8 + 4)
    assert board.cells() == glider.moved(1, 1)


def test_a_level_is_judged(shared):
    level = game.load_level(str(shared / "acceptance" / "levels" / "clean-catch.toml"))
    verdict = game.judge(level, [game.Piece("eater", at=(12, 12))])
    assert (verdict.cost, verdict.won_at) == (7, 34)


FIELDS = {"GliderError": vars(game.GliderError(""))}


def released_members():
    return json.loads((Path(__file__).parent / "released" / "members-1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("name", "members"), released_members().items())
def test_released_members_and_their_arguments_stay(name, members):
    offered = getattr(game, name)
    for member, arguments in members.items():
        found = offered if member == "()" else getattr(offered, member, None)
        if found is None:
            assert member in FIELDS.get(name, ()) or member in offered.__annotations__
        elif arguments is not None:
            assert list(inspect.signature(found).parameters)[: len(arguments)] == arguments


LIFE, CELL = game.Rule(), game.Pattern.of([(0, 0)])


@pytest.mark.parametrize(
    "call",
    [
        lambda: game.World(LIFE, 8, 8, "tours"),
        lambda: game.World("B3/S23"),
        lambda: game.World(LIFE, 8.5, 8, "torus"),
        lambda: game.World(LIFE, 8, 8, "torus", (1, 0, 0)),
        lambda: game.Rule.parse(3),
        lambda: game.Rule(birth=3),
        lambda: game.Rule(states=2.5),
        lambda: game.Pattern.of([(1, 2, 3)]),
        lambda: game.Pattern.of([(1, 2, 3), (4, 5, 6)]),
        lambda: game.Pattern.of([(1, 2), (3,)]),
        lambda: game.Pattern.of([(1.5, 2)]),
        lambda: game.Pattern.of([("a", "b")]),
        lambda: game.Pattern.of([(10**30, 0)]),
        lambda: game.Pattern.of([(1, 2)], 0),
        lambda: game.Pattern.of([(1, 2)], 256),
        lambda: game.Pattern.of(None),
        lambda: game.Pattern([1, 2], [1]),
        lambda: game.Pattern.from_grid(np.ones(3)),
        lambda: game.Pattern.from_rows([".O", "O."]),
        lambda: CELL.moved(0.5, 0),
        lambda: CELL | 3,
        lambda: CELL.within((0, 0, 2, 2)),
        lambda: game.Pattern.from_grid([[1]], "a"),
        lambda: game.Pattern.filled((0, 0, 2, 2)),
        lambda: game.new_board(game.World()).cells((0, 0, 1, 1)),
        lambda: game.new_board(game.World()).read(CELL.box, 0),
        lambda: game.new_board(game.World()).paste([[1]], 0, 0),
        lambda: game.Document(frame=3),
        lambda: game.new_board(game.World()).step(-1),
        lambda: game.new_board(game.World()).step(1.5),
        lambda: game.new_board(game.World()).write([(0, 0)]),
        lambda: game.new_board(game.World(), [(0, 0)]),
        lambda: game.new_board(game.World(), engine="steam"),
        lambda: game.new_board(LIFE),
        lambda: game.Document(comments="hello"),
        lambda: game.Document(comments=[3]),
        lambda: game.Document(generation=-1),
        lambda: game.Document(name=None),
        lambda: game.save(CELL, "a.rle"),
        lambda: game.load(None),
        lambda: game.load_level(None),
        lambda: game.judge("catch.toml"),
        lambda: judged(None),
        lambda: judged(game.Piece("block")),
        lambda: judged([CELL]),
        lambda: judged([game.Piece()]),
        lambda: judged([game.Piece("block", at=(1, 2, 3))]),
        lambda: judged([game.Piece(cells=[(0, 0)])]),
        lambda: judged([game.Piece(rect=(0, 0, 1, 1))]),
    ],
)
def test_a_bad_value_raises_our_error(call):
    with pytest.raises(game.GliderError):
        call()


def judged(placements):
    return game.judge(parse_level(STARTER), placements)


def test_a_place_may_be_a_list():
    solution = parse_level(STARTER).solution
    assert judged([replace(piece, at=list(piece.at)) for piece in solution]).won


def test_edges_may_be_named_by_a_plain_text():
    assert game.World(LIFE, 8, 8, "torus").edges is game.Edges.TORUS


def test_a_pattern_cannot_be_changed_through_any_array():
    xs, ys, states = np.array([0, 1], np.int32), np.array([0, 0], np.int32), np.array([1, 2], np.uint8)
    pattern = game.Pattern(xs, ys, states)
    xs[0], ys[0], states[0] = 7, 7, 7
    assert (list(pattern), pattern.states.tolist()) == ([(0, 0), (1, 0)], [1, 2])
    for each in (pattern, pickle.loads(pickle.dumps(pattern)), copy.deepcopy(pattern), CELL):
        for array in (each.xs, each.ys, each.states):
            with pytest.raises(ValueError):
                array.flags.writeable = True
        with pytest.raises(AttributeError):
            each.xs = xs


def test_a_document_carries_a_board_without_listing_its_cells(monkeypatch):
    glider = game.Pattern.from_rows(".O.", "..O", "OOO")
    snapshot = game.new_board(game.World(), glider).snapshot()
    with monkeypatch.context() as patch:
        patch.delattr(type(snapshot), "cells")
        document = replace(game.Document(SnapshotPattern(snapshot)), generation=4)
        board = game.new_board(document.world, document.pattern)
        assert (len(document.pattern), document.pattern.bbox) == (5, (0, 0, 3, 3))
    board.step(4)
    assert (board.cells(), document.pattern) == (glider.moved(1, 1), glider)


TEXTS = st.text(max_size=8) | st.sampled_from(
    ["Rule: none", "Gliderworks world 2: x", "Gliderworks world 1: gen=x", "x = 3, y = 3", "a\nformat = 1"]
)


@given(
    st.lists(st.tuples(st.integers(-2, 9), st.integers(-2, 9)), max_size=4),
    st.integers(1, 3),
    st.sampled_from(["B3/S23", "B3/S23:T8,8", "B3/S23:P8,0", "/2/3", "B4/S45L:T8,8"]),
    st.sampled_from([0, 1, 99, 100, 5000]),
    st.tuples(TEXTS, TEXTS, st.lists(TEXTS, max_size=2)),
    st.sampled_from(list(WRITERS)),
)
def test_whatever_is_saved_can_be_loaded(tmp_path, cells, state, world, digits, credits, suffix):
    path = tmp_path / f"a{suffix}"
    path.unlink(missing_ok=True)
    try:
        game.save(
            game.Document(game.Pattern.of(cells, state), parse_world(world), 10**digits - 1, *credits), path
        )
    except game.GliderError:
        assert not path.exists()
    else:
        assert len(game.load(path).pattern) == len(set(cells))
