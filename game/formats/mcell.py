"""MCell's `.mcl` files, for Life-like and Generations rules."""

import re

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats import runs
from game.formats.draft import Draft, at_line
from game.formats.pasted import filled_lines

_SIGNATURE = re.compile(r"\n[ \t]*+#MCell ", re.IGNORECASE)
_DATA = re.compile(r"[0-9.$A-Xa-j]*")
_PREFIXES = str.maketrans("abcdefghij", "pqrstuvwxy")
_GAMES = ("life", "generations")


def has_signature(text: str) -> bool:
    return _SIGNATURE.search(text) is not None


def read(text: str, draft: Draft) -> None:
    """Read an MCell pattern from a tidied text."""
    fields: dict[str, tuple[int, str]] = {}
    data: dict[int, str] = {}
    for number, line in filled_lines(text):
        key, _space, value = line.partition(" ")
        cells = line.removeprefix("#L").strip()
        if line.startswith("#L") and _DATA.fullmatch(cells):
            data[number] = cells
        elif key == "#L" or ("$" in line and _DATA.fullmatch(line)):
            raise GliderError(_("MCell's cells follow #L, in numbers, letters, . and $"), line=number)
        elif key == "#D":
            with at_line(number):
                draft.add_comment(value)
        else:
            fields[key.upper()] = number, value.strip()
    _read_world(fields, draft)
    # Blank lines keep the data's line numbers those of the file.
    lines = "\n".join(data.get(number, "") for number in range(1, max(data, default=0) + 1))
    draft.pattern = runs.decode(lines.translate(_PREFIXES).encode("ascii"), draft.rule)
    draft.frame = draft.pattern.box


def _read_world(fields: dict[str, tuple[int, str]], draft: Draft) -> None:
    line, game = fields.get("#GAME", (1, "Life"))
    if game.lower() not in _GAMES:
        message = _("MCell's {game} rules are not supported, only Life and Generations")
        raise GliderError(message.format(game=quoted(game)), line=line)
    line, rule = fields.get("#RULE", (1, "B3/S23"))
    if "#BOARD" in fields:
        wraps = fields.get("#WRAP", (1, "0"))[1] != "0"
        rule += (":T" if wraps else ":P") + fields["#BOARD"][1].replace("x", ",")
    with at_line(line):
        draft.set_rule(rule)
