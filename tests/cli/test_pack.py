"""`pack build` and `pack mark`, and `level check` on what they make."""

import csv
import json
import tomllib
from dataclasses import replace
from zipfile import ZipFile

import pytest

from game.circuits.notebook import Notebook
from game.puzzles.circuit_levels import blueprint_of
from game.puzzles.files.hand_in import answer_values, hand_in_text
from game.puzzles.files.writer import level_text
from game.puzzles.judging.judge import judge
from game.puzzles.packs.shelf import load_pack
from tests.circuits.judging.samples import changed, through
from tests.puzzles.packs.samples import CARD, CATCH, NAMES, hand_in, make_pack


@pytest.fixture
def catch(tmp_path):
    return make_pack(tmp_path / "week", a=CATCH)


def rows(out):
    return [json.loads(line) for line in out.splitlines()]


def texts_in(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_built_pack_keeps_pars_and_hints_and_no_answers(cli, tmp_path):
    folder, out = make_pack(tmp_path / "week"), tmp_path / "week.zip"
    assert cli("pack", "build", folder, "-o", out) == (0, f"{out}: 4 levels, without solutions\n", "")
    files = {name: tomllib.loads(text) for name, text in texts_in(out).items()}
    assert not any({"solution", "machine"} & values.keys() for values in files.values())
    assert "12, 12" not in texts_in(out)["a.toml"]
    assert [files["a.toml"][key] for key in ("format", "par", "hints")] == [2, 7, ["Mind the lane."]]
    assert files["wire.toml"]["records"] == judge(through(), through().solution).scores._asdict()
    status, report, _err = cli("level", "check", out, "--json")
    pars = [entry.level.par for entry in load_pack(folder).every]
    assert (status, [(row["cost"], row["won_at"]) for row in rows(report)]) == (0, [(n, None) for n in pars])


def test_solutions_and_cards_can_be_kept(cli, tmp_path):
    level = CATCH.replace("size", 'cards = ["my-card"]\nsize')
    folder = make_pack(tmp_path / "week", **{"a": level, "cards/my-card": CARD})
    assert cli("pack", "build", folder, "-o", tmp_path / "o.zip", "--keep-solutions")[0] == 0
    assert [texts_in(tmp_path / "o.zip")[name] for name in ("a.toml", "cards/my-card.toml")] == [level, CARD]
    assert [row["ok"] for row in rows(cli("level", "check", folder, "--json")[1])] == [True]


def test_a_machine_offered_as_a_part_is_withheld_until_the_player_has_built_one(cli, tmp_path):
    wire = replace(through(), id="wire")
    user = changed(replace(through(), id="user"), blueprints=(blueprint_of(wire),))
    folder = make_pack(tmp_path / "week", a=level_text(wire), b=level_text(user))
    assert cli("pack", "build", folder, "-o", tmp_path / "o.zip")[0] == 0
    assert "stamp" not in texts_in(tmp_path / "o.zip")["b.toml"]
    notebook = Notebook(pytest.fail, scope="pack:o/")
    page = notebook.page("user", load_pack(tmp_path / "o.zip").by_name["user"].level.contract)
    assert not any(part.inner for part in page.parts)
    machine, scores = wire.contract.machine(wire.solution), judge(wire, wire.solution).scores
    notebook.page("wire", wire.contract).record_win(machine, scores)
    assert page.parts[-1].inner
    assert Notebook(pytest.fail).page("wire", wire.contract).bests is None


def test_every_problem_is_listed_and_nothing_is_built(cli, tmp_path):
    misses = CATCH.replace("at = [12, 12]", "at = [12, 9]").replace("size", 'cards = ["brith"]\nsize')
    folder = make_pack(tmp_path / "week", a=misses, b="format = 1\nsize = 3")
    status, _out, err = cli("pack", "build", folder, "-o", tmp_path / "o.zip")
    assert (status, (tmp_path / "o.zip").exists()) == (1, False)
    assert all(words in err for words in ("does not win", 'did you mean "birth"', "b.toml:2"))


@pytest.mark.parametrize(
    ("format", "par", "message"), [(1, 7, "needs format = 2"), (2, 6, "the solution costs 7")]
)
def test_a_par_that_cannot_be_right(cli, tmp_path, format, par, message):
    (tmp_path / "a.toml").write_text(CATCH.replace("format = 1", f"format = {format}\npar = {par}"))
    assert message in cli("level", "check", tmp_path / "a.toml")[2]


def test_every_kind_of_answer_is_marked_against_the_built_pack(cli, tmp_path):
    pack = load_pack(make_pack(tmp_path / "week"))
    cli("pack", "build", pack.root, "-o", tmp_path / "o.zip")
    answers = [answer_values(entry.name, entry.level, entry.level.solution) for entry in pack.every]
    (tmp_path / "all.toml").write_text(hand_in_text(answers, "All"))
    files = tmp_path / "all.toml", hand_in(tmp_path / "one.toml")
    status, out, _err = cli("pack", "mark", tmp_path / "o.zip", *files, "--json")
    pars = [entry.level.par for entry in pack.every]
    assert (status, [row["level"] for row in rows(out)]) == (0, NAMES * 2)
    assert [row["par"] for row in rows(out)] == pars * 2
    assert [row["cost"] for row in rows(out)] == [*pars, 7, None, None, None]
    assert [row["won"] for row in rows(out)] == [True] * 5 + [False] * 3


@pytest.mark.parametrize(
    ("pieces", "why"),
    [
        ('{ stamp = "eater", at = [12, 9] }', "generation"),
        ('{ stamp = "eater", at = [5, 5] }', "outside the build zone"),
        ('{ stamp = "eater", at = [19, 19] }', "wall"),
        ('{ cells = "2o$obo$2bo$2b2o!", at = [12, 12] }', "No cells are left"),
        ('{ stamp = "eatr", at = [12, 12] }', 'did you mean "eater"'),
        ("{ rect = [0, 0, 512, 512] }, " * 50, "more cells than the limit"),
        ("", "generation"),
    ],
    ids=range(7),
)
def test_what_a_hand_in_claims_counts_for_nothing(cli, catch, tmp_path, pieces, why):
    path = hand_in(tmp_path / "h.toml", pieces=pieces, more="won = true\ncost = 1")
    status, out, _err = cli("pack", "mark", catch, path, "--json")
    (row,) = rows(out)
    assert (status, row["won"], row["cost"], why in row["why"]) == (0, False, None, True)


def test_bad_hand_ins_do_not_stop_the_rest(cli, catch, tmp_path):
    (tmp_path / "h1.toml").write_bytes(bytes(range(256)))
    (tmp_path / "h2.toml").write_text(CATCH)
    hand_in(tmp_path / "h3.toml", level="cach")
    hand_in(tmp_path / "h4.toml")
    status, out, err = cli("pack", "mark", catch, tmp_path / "gone.toml", tmp_path / "h*.toml", "--json")
    assert (status, [row.get("won", "error") for row in rows(out)]) == (1, [*["error"] * 3, False, True])
    assert 'h3.toml:4: warning: the pack has no level "cach"; did you mean "catch"?' in err


def test_an_unreadable_hand_in_has_rows_without_a_verdict(cli, catch, tmp_path):
    (tmp_path / "bo.toml").write_text('format = 2\nplayer = "Bo')
    files = tmp_path / "bo.toml", tmp_path / "gone.toml", hand_in(tmp_path / "cy.toml", "Cy")
    status, table, err = cli("pack", "mark", catch, *files, "-o", tmp_path / "m.csv")
    _head, *body = csv.reader((tmp_path / "m.csv").read_text(encoding="utf-8").splitlines())
    assert [row[1:] for row in body] == [["bo", "catch", "", "", "7"], ["Cy", "catch", "true", "7", "7"]]
    assert (status, "bo.toml:2" in err, "cannot be read" in table) == (1, True, True)
    assert err.endswith("m.csv: written\n")


def test_a_mistyped_name_leaves_the_earlier_marks(cli, catch, tmp_path):
    (tmp_path / "m.csv").write_text("earlier")
    status, _out, err = cli("pack", "mark", catch, tmp_path / "gone", "-o", tmp_path / "m.csv")
    assert (status, "m.csv" in err) == (1, False)
    assert (tmp_path / "m.csv").read_text() == "earlier"


def test_a_folder_without_hand_ins_says_so(cli, catch, tmp_path):
    (tmp_path / "in").mkdir()
    status, _out, err = cli("pack", "mark", catch, tmp_path / "in")
    assert status == 1 and "no hand-ins" in err


def test_a_folder_s_hand_ins_may_have_been_saved_as_text_files(cli, catch, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name in ("a.toml", "b.toml.txt", "c.TXT", ".hidden.toml"):
        hand_in(folder / name, name)
    (folder / "notes.txt").write_text("Di is away.")
    status, out, _err = cli("pack", "mark", catch, folder, "--json")
    assert (status, [row["player"] for row in rows(out)]) == (0, ["a.toml", "b.toml.txt", "c.TXT"])


def test_the_files_of_a_folder_that_are_not_marked_are_named(cli, catch, tmp_path):
    (folder := tmp_path / "in" / "late").mkdir(parents=True)
    hand_in(folder / "a.toml", "A")
    (folder / ".git").mkdir()
    for name in ("b.docx", "c.zip", "d.txt", ".DS_Store", ".git/HEAD", ".git/old.toml"):
        (folder / name).write_bytes(b"PK")
    status, out, err = cli("pack", "mark", catch, tmp_path / "in", "--json")
    assert (status, [row["player"] for row in rows(out)]) == (0, ["A"])
    named = [line.partition(": warning: not marked")[0] for line in err.splitlines()]
    assert named == [str(folder / name) for name in ("b.docx", "c.zip", "d.txt")]


def test_names_stay_text_in_a_spreadsheet(cli, catch, tmp_path):
    names = {"=2+3": "'=2+3", "@A1": "'@A1", "-1": "'-1", "a;+1": "a;'+1", "Жё, É-1": "Жё, É-1"}
    (tmp_path / "in").mkdir()
    for n, name in enumerate(names):
        hand_in(tmp_path / "in" / f"{n}.toml", name)
    status, table, _err = cli("pack", "mark", catch, tmp_path / "in", "-o", tmp_path / "m.csv")
    text = (tmp_path / "m.csv").read_text(encoding="utf-8")
    head, *body = csv.reader(text.splitlines())
    assert (status, head) == (0, ["\ufefffile", "player", "level", "won", "cost", "par"])
    assert [row[1:] for row in body] == [[name, "catch", "true", "7", "7"] for name in names.values()]
    assert table.splitlines()[1].split()[1:] == ["=2+3", "catch", "yes", "7", "7"]


def test_an_output_never_replaces_an_input(cli, catch, tmp_path):
    cli("pack", "build", catch, "-o", tmp_path / "o.zip")
    path = hand_in(tmp_path / "h.toml")
    assert cli("pack", "build", tmp_path / "o.zip", "-o", tmp_path / "o.zip")[0] == 2
    assert cli("pack", "mark", catch, path, "-o", path)[0] == 2
