"""The rules of many states that need no file. Their states are numbered as Golly's are."""

import re
from functools import cache
from importlib import import_module

from game.life.tables.rule import TableRule

BUILT_IN = {
    "WireWorld": "game.life.tables.wireworld:wireworld",
    "Langtons-Ant": "game.life.tables.langtons_ant:langtons_ant",
    "JvN29": "game.life.tables.von_neumann:jvn29",
    "Nobili32": "game.life.tables.von_neumann:nobili32",
    "Hutton32": "game.life.tables.von_neumann:hutton32",
}
"""Each with the function that makes it, which is imported when it is first wanted."""


def built_in(name: str) -> TableRule | None:
    """The rule of this name, in any case and with any spaces, hyphens or apostrophes."""
    return next((_made(known) for known in BUILT_IN if _key(known) == _key(name)), None)


def _key(name: str) -> str:
    return re.sub(r"[\s'’_-]", "", name.lower())


@cache
def _made(name: str) -> TableRule:
    module, function = BUILT_IN[name].split(":")
    rule: TableRule = getattr(import_module(module), function)()
    return rule
