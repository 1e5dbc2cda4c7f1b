"""A small pack with a level of each kind."""

from dataclasses import replace

from game.puzzles.campaign.chapters import chapters
from game.puzzles.files.writer import level_text
from tests.circuits.judging.samples import through

CATCH = """format = 1
id = "catch"
title = "Catch"
hints = ["Mind the lane."]
size = [20, 20]
generations = 60

[[start]]
stamp = "glider"
at = [1, 1]

[[build]]
rect = [9, 9, 8, 8]

[tools]
stamps = { eater = 1 }

[[goal]]
kind = "pattern"
stamp = "eater"
alone = true

[[solution]]  # The secret is 12, 12.
stamp = "eater"
at = [12, 12]
"""
CARD = """format = 2
title = "Own card"
text = "It turns."
size = [7, 7]
generations = 2
start = [{ cells = "OOO", at = [2, 3] }]
"""
NAMES = ["catch", "wire", "it-takes-three", "hold-still"]


def campaign_level(id):
    return next(entry.level for chapter in chapters() for entry in chapter.every if entry.id == id)


def levels():
    """The last two bear ids of the campaign's."""
    return {
        "a": CATCH,
        "wire": level_text(replace(through(), title="Wire")),
        "c": level_text(campaign_level("it-takes-three")),
        "b": level_text(campaign_level("hold-still")),
    }


def make_pack(folder, title="Week 1", **texts):
    """With no `texts`, the four levels in the order of `NAMES`."""
    order = "" if texts else f"order = {NAMES}\n"
    files = {"pack": f'format = 2\ntitle = "{title}"\nauthor = "Room 12"\n{order}', **(texts or levels())}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return folder


def hand_in(path, player="Any name", level="catch", pieces='{ stamp = "eater", at = [12, 12] }', more=""):
    text = f'format = 2\nplayer = "{player}"\n[[answer]]\nlevel = "{level}"\npieces = [{pieces}]\n{more}'
    path.write_text(text, encoding="utf-8")
    return path
