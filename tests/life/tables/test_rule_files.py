"""The reader of `.rule` files: against bgolly, on faulty files, and fuzzed.

For a longer fuzz than the test's: `python -m tests.life.tables.test_rule_files 200000`.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.base.errors import GliderError
from game.formats.document import Document
from game.formats.reading import load
from game.formats.writing import save
from game.life.engine import new_board
from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.tables.files.reader import parse_rule_file, rule_file_text
from game.life.tables.files.sections import MAX_BYTES, MAX_LINES
from game.life.tables.files.symmetries import SHAPES
from game.life.tables.finding import use_folders
from game.life.world import Edges, World
from tests.life.tables.rule_texts import DRIFT, SPREAD, random_table, random_tree
from tests.life.test_golly import needs_golly
from tests.life.worlds import patch

GOLLYS = Path("/usr/share/golly/Rules")
HEAD = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"


def agrees(world, rules, folder, generations=6):
    """Whether a soup in every state runs as in bgolly."""
    soup = patch(Rect(0, 0, 40, 40), 1, world.rule, 0.6)
    save(Document(soup, world), folder / "in.rle")
    flags = ["-a", "RuleLoader", "-s", f"{rules}/", "-m", str(generations), "-o", folder / "out.mc"]
    subprocess.run(["bgolly", *flags, folder / "in.rle"], check=True, capture_output=True)
    board = new_board(world, soup)
    board.step(generations)
    return soup != board.cells() == load(folder / "out.mc").pattern


def written(text, folder):
    (folder / "Random.rule").write_text(text, encoding="utf-8")
    use_folders([folder])
    return Rule.parse("Random")


@needs_golly
@pytest.mark.parametrize(
    ("neighbourhood", "symmetry"),
    [(name, each) for name, shape in SHAPES.items() for each in shape.symmetries],
)
def test_every_neighbourhood_and_symmetry_runs_as_in_golly(neighbourhood, symmetry, tmp_path):
    for seed in range(2):
        rule = written(random_table(random.Random(seed), neighbourhood, symmetry), tmp_path)
        assert agrees(World(rule), tmp_path, tmp_path), seed


@needs_golly
@pytest.mark.parametrize("neighbours", [4, 8])
@pytest.mark.parametrize("edges", [Edges.TORUS, Edges.BOUNDED, Edges.KLEIN, Edges.CROSS, Edges.SPHERE])
def test_trees_run_as_in_golly(neighbours, edges, tmp_path):
    rule = written(random_tree(random.Random(1), neighbours), tmp_path)
    assert agrees(World(rule, 40, 40, edges), tmp_path, tmp_path)


@needs_golly
@pytest.mark.parametrize("name", ["WireWorld", "Langtons-Ant"])
def test_our_own_rules_run_as_gollys_files_do(name, tmp_path):
    assert not Rule.parse(name).source and agrees(World(Rule.parse(name)), GOLLYS, tmp_path)


def test_a_table_with_its_colours_and_names():
    rule = parse_rule_file("Drift", DRIFT)
    assert evolved(Pattern([0, 1], [0, 0], [1, 2]), rule, 3) == Pattern([3, 4], [0, 0], [1, 1])
    assert [rule.shade(state).rgb for state in range(3)] == [None, (255, 0, 0), (0, 0, 255)]
    assert [rule.state_name(state) for state in range(3)] == ["Dead", "old", "young"]


def test_states_that_only_icons_tell_apart_get_colours_of_their_own():
    rule = parse_rule_file("A", HEAD + "@COLORS\n1 9 9 9\n2 9 9 9\n@ICONS\ncircles")
    assert rule.shade(1).rgb != rule.shade(2).rgb


def test_colours_may_be_a_gradient():
    rule = parse_rule_file("A", HEAD.replace(":3", ":4") + "@COLORS\n0 0 0 200 100 0\n3 1 2 3\n9 1 1 1")
    assert rule.palette == {1: (0, 0, 0), 2: (100, 50, 0), 3: (1, 2, 3)}


@pytest.mark.parametrize(
    "spelling",
    ["0,0,0,0,1,2", "000012", "0 0 0 0 1 2", "0, 0, 0, 0, 1, 2,", "0,0,0,0,1,2 spreads", "\t0,0,0,0,1,2#"],
)
def test_a_transition_as_people_type_it(spelling):
    rule = parse_rule_file("A", HEAD.replace("neighborhood:vonN", "Neighbourhood : vonn") + spelling)
    assert evolved(Pattern.of([(0, 0)]), rule) == Pattern([0, 1], [0, 0], [1, 2])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("@RULE A\nhello", 1, "no @TABLE or @TREE"),
        (HEAD.replace(":3", ":257"), 2, "from 2 to 256"),
        (HEAD.replace("vonNeumann", "Margolus"), 3, "vonNeumann, Moore"),
        (HEAD.replace("none", "rotate8"), 4, "rotate4reflect"),
        (HEAD.replace("symmetries:none\n", "\n1,0,0,0,0,0"), 5, "symmetries must be given first"),
        (HEAD + "n_states:4", 5, "cannot change"),
        (HEAD + "\n# note\n1,0,0,0,0", 7, "6 entries"),
        (HEAD + "1,0,0,0,0,0,0", 5, "this one has 7"),
        (HEAD + "1,0,0,3,0,0", 5, "no state 3"),
        (HEAD + "1,0,0,x,0,0", 5, '"x" is neither'),
        (HEAD + "var a={}", 5, "a variable lists"),
        (HEAD + "var a={0,1}\n1,0,0,0,0,a", 6, "among the inputs"),
        (HEAD + "1,0,0,0,0,0\n0,0,0,0,0,1", 6, "empty cell"),
        (SPREAD.replace("=4", "=6"), 4, "4 or 8"),
        (SPREAD.replace("3 2 3", "3 2 7"), 10, "earlier node"),
        (SPREAD.replace("1 1 1", "1 1 2"), 7, "no state 2"),
        (SPREAD.replace("1 0 1", "1 1 1"), 6, "empty cell"),
        (SPREAD.replace("2 0 1", "2 0"), 8, "3 numbers"),
        (SPREAD.removesuffix("5 6 7\n"), 13, "cut short"),
    ],
)
def test_a_fault_is_told_with_its_line(text, line, words):
    with pytest.raises(GliderError, match=re.escape(words)) as caught:
        parse_rule_file("A", text)
    assert caught.value.line == line


def test_limits():
    every = ",".join(map(str, range(256)))
    bound = (
        HEAD.replace(":3", ":256") + "".join(f"var {name}={{{every}}}\n" for name in "abc") + "a,a,b,b,c,c"
    )
    variables = HEAD + "".join(f"var v{n}={{1}}\n" for n in range(5001))
    for text, limit in (
        (bound, "250,000 rows"),
        (variables, "5,000"),
        (HEAD + "\n" * MAX_LINES, "200,000 lines"),
        (HEAD + " " * MAX_BYTES, "8,388,608 bytes"),
    ):
        with pytest.raises(GliderError, match=f"limit of {limit}"):
            parse_rule_file("A", text)


_PIECES = [*"0129,{}=:#@ \n\t-\0²٣я", "255", "256", "9" * 30, "var ", "any0", "p", "permute", "Moore"]
_PIECES += ["@TABLE\n", "@TREE\n", "@COLORS\n", "@NAMES\n", "n_states:", "num_nodes=", "\r", "\x85", "\ud800"]


def fuzz(seed):
    """Whether a damaged file still gave a rule. It must run, and survive being written, or name its line."""
    rng = random.Random(seed)
    shape = rng.choice(list(SHAPES))
    table = random_table(rng, shape, rng.choice(list(SHAPES[shape].symmetries)), 3)
    text = rng.choice([DRIFT, SPREAD, random_tree(rng, 8), table])
    for _edit in range(rng.randint(1, 4)):
        at, elsewhere = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
        piece = rng.choice(["", rng.choice(_PIECES), rng.choice(_PIECES), text[elsewhere : elsewhere + 30]])
        text = text[:at] + piece + text[at + rng.choice([0, 1, 1, 5, 40]) :]
    try:
        rule = parse_rule_file("A", text)
    except GliderError as error:
        assert 1 <= error.line <= text.count("\n") + 1 and error.message.isprintable(), seed
        return False
    if rule is not None:
        grid = np.random.default_rng(seed).integers(0, rule.states, (6, 6), np.uint8)
        assert rule.step_inside(grid).max() < rule.states and not rule.step_inside(0 * grid).any(), seed
        assert parse_rule_file("A", rule_file_text(rule)) == rule, seed
    return True


def test_fuzz():
    assert 100 < sum(map(fuzz, range(1500))) < 1400


if __name__ == "__main__":
    print(sum(map(fuzz, range(int(sys.argv[1])))), "still gave a rule")
