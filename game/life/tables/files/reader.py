"""A rule file's sections to a rule."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.neighbourhood import Neighbourhood
from game.life.tables.files.looks import read_colours, read_names
from game.life.tables.files.sections import RuleSection, sections_of
from game.life.tables.files.table_reader import read_table
from game.life.tables.files.tree_reader import read_tree
from game.life.tables.rule import TableRule
from game.life.tables.table import TransitionTable
from game.life.tables.tree import Tree


@lru_cache(maxsize=4)
def parse_rule_file(name: str, text: str) -> TableRule | None:
    """The rule in a file's text; None if the file only gives another's colours or icons."""
    sections = sections_of(text)
    kind = next((kind for kind in sections if kind in ("TABLE", "TREE")), None)
    if kind is None:
        if not sections.keys() & {"COLORS", "ICONS", "NAMES"}:
            raise no_transitions()
        return None
    heading, lines = sections[kind]
    source = "\n".join([f"@{kind}", *(line.text for line in lines)])
    try:
        transitions, neighbourhood = _read_source(source)
    except GliderError as error:
        raise GliderError(error.message, line=[heading, *lines][(error.line or 1) - 1].number) from None
    bare = TableRule(spelling=name, transitions=transitions, neighbourhood=neighbourhood, source=source)
    return with_looks(bare, sections)


@lru_cache(maxsize=4)
def _read_source(source: str) -> tuple[Tree | TransitionTable, Neighbourhood]:
    """This is the slow part, and it is the same for a file and for the copy that a saved board carries."""
    ((kind, section),) = sections_of(source).items()
    return read_table(section) if kind == "TABLE" else read_tree(section)


def with_looks(rule: TableRule, sections: Mapping[str, RuleSection]) -> TableRule:
    """The rule with the colours and the names that these sections give."""
    colours = read_colours(sections.get("COLORS"), rule.states)
    if "ICONS" in sections and rule.states > 2 and len({colours.get(n) for n in range(1, rule.states)}) == 1:
        colours = {}  # Only the icons tell its states apart, and we draw none.
    dressed = replace(
        rule,
        palette={**rule.palette, **colours},
        names={**rule.names, **read_names(sections.get("NAMES"), rule.states)},
    )
    return replace(dressed, version=sha256(rule_file_text(dressed).encode("utf-8", "replace")).hexdigest())


def rule_file_text(rule: TableRule) -> str:
    """A file that gives the same rule again: what was read of its own, less comments and icons."""
    colours = [f"{state} {r} {g} {b}" for state, (r, g, b) in sorted(rule.palette.items())]
    names = [f"{state} {name}" for state, name in sorted(rule.names.items()) if name]
    return "\n".join([f"@RULE {rule}", rule.source, "@COLORS", *colours, "@NAMES", *names, ""])


def no_transitions() -> GliderError:
    return GliderError(_("this rule file has no @TABLE or @TREE section"), line=1)
