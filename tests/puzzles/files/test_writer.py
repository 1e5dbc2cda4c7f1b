import random
from dataclasses import fields, replace

from hypothesis import given
from hypothesis import strategies as st

from game.formats.toml.key_lines import comments
from game.life.pattern import Pattern
from game.life.world import Edges, World
from game.play.pieces import Piece, framed
from game.puzzles.files.reader import load_level, parse_level
from game.puzzles.files.starter import STARTER
from game.puzzles.files.writer import level_text, save_level
from game.puzzles.judging.goals import GOAL_KINDS, PatternGoal
from game.puzzles.level import Level, Tools
from tests.puzzles.random_levels import SHAPES, random_level

ODD = """format = 1 # one
size = [9, 9] # two
generations = 5
start = [
    { stamp = "block" }, # three
]
shapes.bent = "2o$o!" # four
[[goal]] # five
kind = "empty"
  # six
[tools.stamps]
block = 1 # seven
[[build]]
rect = [0, 0, 3, 3]
[[goal]]
kind = "period" # eight
period = 2"""
DOTTED = ODD.replace("[tools.stamps]\nblock", "[tools]\ncells = 2\nstamps.blinker = 2\nstamps.block")
EMPTY = Level(World(width=9, height=9, edges=Edges.BOUNDED), 5)


def test_any_level_comes_back_from_a_new_file_and_from_an_edited_one():
    chance = random.Random(0)
    for seed in range(120):
        other, cells = random_level(seed, chance.choice(list(GOAL_KINDS)), stamps=seed % 2)
        other = replace(other, solution=(Piece.of(Pattern.of(cells)),) * bool(cells))
        assert parse_level(level_text(other)) == other
        original = chance.choice([STARTER, ODD, DOTTED])
        changes = {part.name: getattr(other, part.name) for part in fields(other) if chance.random() < 0.5}
        level = replace(parse_level(original), **{**changes, "shapes": SHAPES})
        text = level_text(level, original)
        assert parse_level(text, draft=True) == level, text
        assert sorted(comments(text)) == sorted(comments(original)), text


@given(st.text(max_size=120), st.lists(st.text(max_size=80), max_size=3))
def test_any_words_survive(words, hints):
    level = replace(EMPTY, title=words, brief=words, hints=tuple(hints), shapes={words: SHAPES["bent"]})
    level = replace(level, tools=Tools(stamps={words: 1}))
    assert parse_level(level_text(level), draft=True) == level
    assert parse_level(level_text(level, STARTER), draft=True) == level


def test_a_new_file_is_tidy():
    picture = framed(Pattern.from_rows("O", ".O"), (3, 3))
    level = replace(
        EMPTY, title="Dots", tools=Tools(3), goals=(PatternGoal(Piece(cells=picture), alone=True),)
    )
    assert level_text(level) == (
        'format = 1\ntitle = "Dots"\nsize = [9, 9]\ngenerations = 5\n\n[tools]\ncells = 3\n\n'
        "[[goal]]\nkind = \"pattern\"\ncells = '''\nO..\n.O.\n...\n'''\nalone = true\n"
    )


def test_a_draft_may_lack_a_goal_and_hang_over_the_wall():
    level = replace(EMPTY, start=(Piece("block", at=(8, 8)),))
    assert parse_level(level_text(level), draft=True) == level


def test_only_what_changed_is_rewritten(tmp_path):
    (path := tmp_path / "my.toml").write_bytes(STARTER.replace("\n", "\r\n").encode())
    level = load_level(path)
    save_level(replace(level, generations=70, solution=(Piece("block", at=(9, 8)),)), path)
    expected = STARTER.replace("generations = 60", "generations = 70").replace("at = [8, 8]", "at = [9, 8]")
    assert path.read_bytes().decode() == expected.replace("\n", "\r\n")


def test_a_comment_stays_with_its_piece():
    level = parse_level(STARTER)
    text = level_text(replace(level, start=(Piece("block", at=(13, 1)), *level.start)), STARTER)
    assert "for each.\n[[start]]\ncells" in text


def test_a_broken_file_still_gives_up_its_comments():
    text = level_text(EMPTY, "# mine\nsize = oops")
    assert text.startswith("# mine\n")
    assert parse_level(text, draft=True) == EMPTY
