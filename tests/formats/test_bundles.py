"""Where a pattern's rule is found, and that a saved board never loses it."""

import json
import shutil
from zipfile import ZipFile

import pytest

from game.base.errors import GliderError
from game.formats.document import Document
from game.formats.reading import load, parse
from game.formats.writing import save
from game.life.engine import new_board
from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern
from game.life.rule import Rule
from game.life.tables.files.reader import parse_rule_file
from game.life.world import Edges, World
from game.play import stamps
from tests.life.tables.rule_texts import DRIFT, PATTERN, SPREAD, STILL


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def zipped(path, files):
    with ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def drifts(document):
    return evolved(document.pattern, document.world.rule).box.x == document.pattern.box.x + 1


@pytest.fixture
def pattern(tmp_path):
    return put(tmp_path / "patterns" / "a.rle", PATTERN)


@pytest.fixture
def left_after_five(cli):
    def run(*args):
        status, out, error = cli("run", *args, "-g", 5, "--json")
        assert (status, error) == (0, "")
        return json.loads(out)["bbox"][0]

    return run


def test_the_nearest_rule_file_wins(pattern, home, tmp_path, left_after_five):
    put(home / "rules" / "Drift.rule", DRIFT)
    assert left_after_five(pattern) == 5
    given = put(tmp_path / "given" / "Drift.rule", STILL).parent
    assert left_after_five(pattern, "--rules", tmp_path, "--rules", given) == 0
    put(pattern.with_name("Drift.rule"), DRIFT)
    assert left_after_five(pattern, "--rules", given) == 5
    assert left_after_five(zipped(pattern.with_name("a.zip"), {"a.rle": PATTERN, "r/Drift.rule": STILL})) == 0
    assert left_after_five(put(pattern, PATTERN + STILL)) == 0


def test_the_rule_flag_finds_files_whatever_the_order_of_flags(pattern, tmp_path, left_after_five):
    plain = put(pattern, "x = 1, y = 1\no!")
    folder = put(tmp_path / "given" / "Drift.rule", DRIFT).parent
    assert left_after_five(plain, "--rule", "Drift", "--rules", folder) == 5
    put(pattern.with_name("Spread.rule"), SPREAD)
    assert left_after_five(plain, "--rule", "Spread", "--engine", "tiles") == -5


@pytest.mark.parametrize("name", ["drift.RULE", "Drift.rule.txt"])
def test_a_rule_file_as_people_name_it(name, pattern):
    put(pattern.with_name(name), DRIFT)
    assert drifts(load(pattern))


def test_a_missing_rule_is_named_with_where_to_put_it(pattern, home, cli):
    status, _out, error = cli("run", pattern)
    assert status == 1 and error.startswith(f"{pattern}:1: ") and error.count("\n") == 1
    assert "Drift.rule" in error and str(home / "rules") in error
    assert cli("run", pattern, "--rules", pattern)[0] == cli("run", pattern, "--rule", "Drift")[0] == 2


def test_an_older_rule_file_is_told_how_to_become_a_new_one(tmp_path):
    put(tmp_path / "Drift.table", DRIFT.partition("@TABLE")[2])
    with pytest.raises(GliderError, match=r"@TABLE, and name it Drift\.rule"):
        load(tmp_path / "Drift.table")


def test_a_fault_is_told_in_the_file_that_has_it(pattern, cli):
    broken = DRIFT.replace("a,b,c,d,0,0", "a,b,c,d,0,7")
    rule = put(pattern.with_name("Drift.rule"), broken)
    archive = zipped(pattern.with_name("a.zip"), {"a.rle": PATTERN, "Drift.rule": broken})
    post = put(pattern.with_name("post.txt"), PATTERN + broken)
    for file, place in (
        (pattern, f"{rule}:14"),
        (rule, f"{rule}:14"),
        (archive, f"{archive / 'Drift.rule'}:14"),
        (post, f"{post}:16"),
    ):
        assert cli("run", file)[::2] == (1, f"{place}: there is no state 7; this rule has states 0 to 2\n")


def test_a_name_is_never_a_path(pattern, tmp_path):
    put(tmp_path / "Drift.rule", DRIFT)
    for name in ("../Drift", "..\\Drift", tmp_path / "Drift"):
        with pytest.raises(GliderError, match="not supported"):
            load(put(pattern, PATTERN.replace("Drift", str(name))))


def test_a_file_beside_the_pattern_goes_before_a_common_name_but_the_players_does_not(pattern, home):
    put(pattern, PATTERN.replace("Drift", "Maze").replace("B", "A"))
    put(home / "rules" / "Maze.rule", DRIFT)
    assert load(pattern).world.rule == Rule.parse("B3/S12345")
    put(pattern.with_name("Maze.rule"), DRIFT)
    assert drifts(load(pattern))


def test_colours_may_come_from_another_file(pattern):
    put(pattern.with_name("WireWorld.rule"), "@RULE WireWorld\n@COLORS\n3 1 2 3")
    put(pattern.with_name("Worm-1.rule"), STILL)
    put(pattern.with_name("Worm-shared.rule"), "@RULE Worm-shared\n@COLORS\n1 4 5 6")
    wires, worm = (
        load(put(pattern, PATTERN.replace("Drift", name))).world.rule for name in ("WireWorld", "Worm-1")
    )
    assert (wires.shade(3).rgb, worm.shade(1).rgb) == ((1, 2, 3), (4, 5, 6))


def test_a_players_broken_file_does_not_break_the_stamps(home):
    put(home / "rules" / "WireWorld.rule", "@TABLE")
    assert stamps.builtin_stamps.__wrapped__()["wire-or"].rule.states == 4


@pytest.mark.parametrize(
    "post",
    [
        PATTERN + DRIFT,
        DRIFT + PATTERN,
        f"Try this:\n[code]{DRIFT}[/code]\nwith\n[code]{PATTERN}[/code]\nEnjoy!",
    ],
)
def test_a_post_with_its_rule(post):
    assert drifts(parse(post))


FLIP = "@RULE Flip\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\nvar a={2}\n1,0,0,0,0,2\n"
SPOT = "#CXRLE Pos=5,6\n#N Spot\nx = 1, y = 1, rule = Flip\nB!\n"


@pytest.mark.parametrize("last", ["a,0,0,0,0,1", "a 0 0 0 0 1", "200001"])
@pytest.mark.parametrize("post", ["{rule}\n\nAnd here, at last, a blinker:\n{spot}", "{spot}{rule}\nEnjoy!"])
def test_prose_after_a_table_is_no_transition(post, last):
    document = parse(post.format(rule=FLIP + last, spot=SPOT))
    board = new_board(document.world, document.pattern)
    board.step()
    assert (document.name, board.cells()) == ("Spot", Pattern([5], [6], [1]))


def test_a_mistyped_last_transition_is_not_taken_for_prose():
    with pytest.raises(GliderError) as caught:
        parse(f"{FLIP}b,0,0,0,0,1\n{SPOT}")
    assert caught.value.line == 8


def test_a_zip_of_several_patterns(tmp_path, cli):
    files = {
        "readme.txt": "oo",
        "more/b.rle": "x = 1, y = 1, rule = Drift\nA!",
        "a.rle": PATTERN,
        "go.lua": "",
    }
    path = zipped(tmp_path / "a.zip", files | {"Drift.rule": DRIFT, "__MACOSX/._a.rle": "\0"})
    first = load(path)
    assert len(first.pattern) == 2 and "first of 2" in first.warnings[0] and "go.lua" in first.warnings[1]
    assert len(load(path / "more" / "b.rle").pattern) == 1
    assert 'did you mean "more/b.rle"' in cli("run", path / "more" / "c.rle")[2]
    assert cli("record", path / "more" / "b.rle", "-o", tmp_path / "a.png")[0] == 0


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"go.lua": ""}, "go.lua"),
        ({"Drift.rule": DRIFT}, "only rules"),
        ({"pack.toml": ""}, "pack of levels"),
    ],
)
def test_a_zip_with_no_pattern_says_what_it_holds(files, words, tmp_path):
    with pytest.raises(GliderError, match=words):
        load(zipped(tmp_path / "a.zip", files))


@pytest.mark.parametrize("suffix", [".rle", ".mc", ".mc.gz", ".cells", ".lif"])
def test_a_saved_board_outlives_its_rules_file(suffix, pattern, tmp_path):
    put(pattern.with_name("Drift.rule"), DRIFT)
    world = World(load(pattern).world.rule, 9, 7, Edges.MOBIUS)
    shutil.rmtree(pattern.parent)
    cells = Pattern([1, 2], [3, 3], [1, 1 if suffix in (".cells", ".lif") else 2])
    save(Document(cells, world), tmp_path / f"a{suffix}")
    again = load(tmp_path / f"a{suffix}")
    assert (again.pattern, again.world, again.comments, again.warnings) == (cells, world, (), ())
    assert again.world.rule.state_name(2) == "young"


@pytest.mark.parametrize("suffix", [".rle", ".mc"])
def test_every_state_is_written_and_read(suffix, tmp_path):
    rule = parse_rule_file("Many", STILL.replace(":3", ":256"))
    cells = Pattern(range(-100, 155), [n % 7 for n in range(255)], range(1, 256))
    save(Document(cells, World(rule)), tmp_path / f"a{suffix}")
    assert load(tmp_path / f"a{suffix}").pattern == cells


def test_a_board_follows_the_players_rule_as_long_as_it_can(pattern, home, tmp_path):
    rule = put(home / "rules" / "Drift.rule", DRIFT)
    save(load(pattern), saved := tmp_path / "saved.rle")
    put(rule, STILL)
    assert not drifts(load(saved)) and "has changed" in load(saved).warnings[0]
    for unsuitable in (STILL.replace(":3", ":2"), "@TABLE"):
        put(rule, unsuitable)
        assert drifts(load(saved)) and "copy saved with it" in load(saved).warnings[0]


def test_a_damaged_copy_is_refused(pattern, tmp_path):
    put(pattern.with_name("Drift.rule"), DRIFT)
    save(load(pattern), saved := tmp_path / "saved.rle")
    with pytest.raises(GliderError, match="damaged"):
        parse(saved.read_text(encoding="utf-8").replace("data=", "data=AA"))


def test_a_comment_cannot_pass_for_a_rule(tmp_path):
    comments = ("Gliderworks rule 1: name=WireWorld data=AA", "@RULE WireWorld", "@TABLE")
    save(
        Document(Pattern.of([(0, 0)]), World(Rule.parse("WireWorld")), comments=comments), tmp_path / "a.rle"
    )
    assert load(tmp_path / "a.rle").comments == comments
