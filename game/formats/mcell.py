"""MCell's `.mcl` files, for the games whose rules we run."""

import re

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats import runs
from game.formats.parsed import ParsedPattern, at_line
from game.formats.pasted import filled_lines

_SIGNATURE = re.compile(r"\n[ \t]*+#MCell ", re.IGNORECASE)
_DATA = re.compile(r"[0-9.$A-Xa-j]*")
_PREFIXES = str.maketrans("abcdefghij", "pqrstuvwxy")
_GAMES = ("life", "generations", "larger than life", "1-d binary")


def has_signature(text: str) -> bool:
    return _SIGNATURE.search(text) is not None


def read(text: str, parsed: ParsedPattern) -> None:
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
                parsed.add_comment(value)
        elif key.upper() in ("#GOLLY", "#RULE"):
            # As in Golly, the first of them names the rule.
            if not fields.keys() & {"#GOLLY", "#RULE"}:
                fields[key.upper()] = number, value.strip()
        else:
            fields[key.upper()] = number, value.strip()
    _read_world(fields, parsed)
    # Blank lines keep the data's line numbers those of the file.
    lines = "\n".join(data.get(number, "") for number in range(1, max(data, default=0) + 1))
    # Under a rule of two states, the letters are the colours that MCell gives live cells as they age.
    coloured = parsed.rule.states == 2
    coded = lines.translate(_PREFIXES).encode("ascii")
    pattern = runs.decode(coded, parsed.rule, coloured)
    parsed.pattern = pattern.with_state(1) if coloured else pattern
    parsed.frame = parsed.pattern.box


def _read_world(fields: dict[str, tuple[int, str]], parsed: ParsedPattern) -> None:
    line, game = fields.get("#GAME", (1, "Life"))
    if game.lower() not in _GAMES and "#GOLLY" not in fields:
        message = _(
            "MCell's {game} rules are not supported, only Life, Generations, Larger than Life and 1-D binary"
        )
        raise GliderError(message.format(game=quoted(game)), line=line)
    line, rule = fields.get("#GOLLY") or fields.get("#RULE", (1, "B3/S23"))
    if game.lower() == "1-d binary" and "#GOLLY" not in fields:
        rule = _one_dimensional(rule, line)
    if "#BOARD" in fields and ":" not in rule:
        wraps = fields.get("#WRAP", (1, "0"))[1] != "0"
        rule += (":T" if wraps else ":P") + fields["#BOARD"][1].replace("x", ",")
    with at_line(line):
        parsed.set_rule(rule)


def _one_dimensional(rule: str, line: int) -> str:
    """MCell writes a range, and Wolfram's number in hexadecimal: W110 is `R1,W6E`."""
    found = re.fullmatch(r"R1,W([0-9A-F]{1,2})", rule.replace(" ", ""), re.IGNORECASE)
    if found is None:
        message = _("the one-dimensional rule {rule} is not supported, only those of range 1, like R1,W6E")
        raise GliderError(message.format(rule=quoted(rule)), line=line)
    return f"W{int(found[1], 16)}"
