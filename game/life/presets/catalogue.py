"""Every family of rules, with a word on how it is written and some rules to try."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from game.base.i18n import N_, _
from game.life import rule_names
from game.life.families.larger import RangeRule
from game.life.families.marked import MarkedRule
from game.life.families.wolfram import WolframRule
from game.life.rule import Rule
from game.life.tables import finding
from game.life.tables.built_in import BUILT_IN
from game.life.tables.rule import TableRule


class Shelf(NamedTuple):
    """A family's part of the catalogue. `name` and `blurb` are translated where they are shown."""

    name: str
    blurb: str
    rules: Callable[[], Mapping[str, str]]
    """Spellings by name."""


def _unnamed(spellings: Iterable[str]) -> dict[str, str]:
    return {spelling: spelling for spelling in spellings}


FROM_NOTHING = Shelf(
    N_("Births from nothing"),
    N_("With B0, empty space comes alive. The board shows the cells that differ from it."),
    lambda: rule_names.B0,
)
_ONE_DIMENSION = Shelf(
    N_("One dimension"),
    N_("Each row begets the one below, so time runs down the board. Write W and an even number up to 254."),
    lambda: _unnamed(f"W{n}" for n in (22, 30, 54, 60, 90, 110, 126, 150)),
)
_MAP = Shelf(
    N_("MAP"),
    N_("A verdict for every arrangement of neighbours, in base 64. Left and right need not be alike."),
    lambda: {
        "Life": "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
        # Each cell sides with the majority of itself and its neighbours to the north and east.
        "Toom's rule": "MAPAwM/Pw",
    },
)
_MARKED = Shelf(
    N_("History and Super"),
    N_("The cells leave trails, and you can draw marks. Write History or Super after a two-state rule."),
    lambda: _unnamed(["LifeHistory", "LifeSuper", "B36/S23History"]),
)
_TABLES = Shelf(
    N_("Rule tables"),
    N_("A table says what each state becomes among any neighbours. Choose a state, and draw in it."),
    lambda: _unnamed(BUILT_IN),
)
SHELVES = (
    Shelf(
        N_("Like Life"),
        N_("Only the number of live neighbours matters. B36/S23: born with 3 or 6, survives with 2 or 3."),
        lambda: rule_names.LIFE_LIKE,
    ),
    Shelf(
        N_("Arrangements"),
        N_("Letters after a count say how the neighbours must stand. B2-a: two, but not side by side."),
        lambda: rule_names.ARRANGED,
    ),
    Shelf(
        N_("Generations"),
        N_("A cell takes several steps to die. 345/2/4: survives with 3 to 5, born with 2, four states."),
        lambda: rule_names.GENERATIONS,
    ),
    Shelf(
        N_("Other neighbours"),
        N_(
            "End with V for four neighbours, L for triangles or H for hexagons, whose letters are o, m and p."
        ),
        lambda: rule_names.OTHER_NEIGHBOURS | _unnamed(["B2o/S2m34H", "B45/S34L", "B4/S456L"]),
    ),
    FROM_NOTHING,
    Shelf(
        N_("Larger than Life"),
        N_(
            "Cells see far. R is the range, C the states, M1 counts the cell itself, "
            "and NM, NN or NC picks a square, a diamond or a disc."
        ),
        lambda: rule_names.LARGER,
    ),
    _ONE_DIMENSION,
    _MAP,
    _MARKED,
    _TABLES,
    Shelf(
        N_("Your rule files"),
        N_("Golly's .rule files are listed here if you put them in {folder}"),
        lambda: _unnamed(finding.rule_names()),
    ),
)


def blurb_of(shelf: Shelf) -> str:
    return _(shelf.blurb).format(folder=finding.rules_folder())


def about(rule: Rule) -> str:
    """What kind of rule this is, for one that is not written as births and survivals."""
    if isinstance(rule, RangeRule):
        message = _(
            "Larger than Life, with {n:,} neighbours to a cell. Born with {born}; lives with {lives}."
        )
        born, lives = (", ".join(map(str, half)) or "-" for half in (rule.born, rule.survives))
        return message.format(n=rule.neighbours, born=born, lives=lives)
    shelves = (WolframRule, _ONE_DIMENSION), (MarkedRule, _MARKED), (TableRule, _TABLES)
    return blurb_of(next((shelf for kind, shelf in shelves if isinstance(rule, kind)), _MAP))
