"""The Python interface, which later releases must keep."""

import game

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
