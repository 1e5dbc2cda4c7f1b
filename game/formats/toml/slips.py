"""The TOML parser's complaints in an author's words: what is wrong with the line, and how to write it."""

import re
import tomllib

from game.base.errors import GliderError, quoted
from game.base.i18n import N_, _

_VALUE = r"^\s*([\w-]+)\s*=\s*"
_END = r"\s*(#.*)?$"
_MENDS = (
    # A line that has one of these slips, and the line as it should be.
    (rf"{_VALUE}[(\[]?\s*(-?\d+)\s*[xX×хХ*;]\s*(-?\d+)\s*[)\]]?{_END}", r"\1 = [\2, \3]"),
    (rf"^\s*(size|at)\s*=\s*(-?\d+)\s*[, ]\s*(-?\d+){_END}", r"\1 = [\2, \3]"),
    (rf"{_VALUE}([1-9]\d?\d?)[, ](000){_END}", r"\1 = \2\3"),
    (rf"^\s*(generations|generation|earliest|hold)\s*=\s*(\d+)[, ](\d{{3}}){_END}", r"\1 = \2\3"),
    (rf"{_VALUE}(-?\d+),(\d+){_END}", r"\1 = \2.\3"),
    (rf"{_VALUE}(0[01]+){_END}", r'\1 = "\2"'),  # A circuit's tape.
    (rf"{_VALUE}(-?)\.(\d+){_END}", r"\1 = \g<2>0.\3"),
    (rf"{_VALUE}(-?)0+(\d+){_END}", r"\1 = \2\3"),
    (rf"{_VALUE}(-?\d+(?:\.\d+)?)\s*(?:s|sec|seconds|°|deg|degrees|\.){_END}", r"\1 = \2"),
    (rf"{_VALUE}\(?(-?\d+(?:\s*,\s*-?\d+)+)\)?{_END}", r"\1 = [\2]"),
    (rf"{_VALUE}\[\s*(-?\d+)\s+(-?\d+)\s*\]{_END}", r"\1 = [\2, \3]"),
    (rf"{_VALUE}(?:True|TRUE|[Yy]es|[Oo]n){_END}", r"\1 = true"),
    (rf"{_VALUE}(?:False|FALSE|[Nn]o|[Oo]ff){_END}", r"\1 = false"),
    (rf"""{_VALUE}((?:"[^"]*"\s*,\s*)+"[^"]*"){_END}""", r"\1 = [\2]"),
    (rf"""{_VALUE}[“„«‘]?([^\W\d](?:[^"#“”«»]|#\d)*?)[”“»’]?\s*(#(?!\d).*)?$""", r'\1 = "\2"'),
    (r"""^\s*(title|brief|caption|cells|rule)\s*=\s*([\d.*][^"#]*?)\s*$""", r'\1 = "\2"'),
    (rf"""{_VALUE}"([^"]+?)\s*$""", r'\1 = "\2"'),
    (rf"""{_VALUE}'(?!')([^"]+)'{_END}""", r'\1 = "\2"'),
    (rf"""{_VALUE}"([^']*)"{_END}""", r"\1 = '\2'"),
    (r"^\s*([\w-]+)\s*(?::|==)\s*(.+)$", r"\1 = \2"),
    (r"""^\s*([\w-]+)\s*:\s*([^\W\d][^"#]*?)\s*$""", r'\1 = "\2"'),
    (r"[−–](?=\d)", "-"),
    (r"""(?<![\w"'^*])(-?\d+ *(?:\^|\*\*) *\d+)""", r'"\1"'),
    (r"(\w\s*=\s*)([01]{2,})(?=\s*[,}])", r'\1"\2"'),
    (r"([{,]\s*[\w-]+)\s*:", r"\1 ="),
    (r"^(.*?)\s*[,;]\s*$", r"\1"),
    (r"^\s*\[\[\s*(\w+)\s*\]?\s*$|^\s*\[\s*(\w+)\s*\]\]\s*$", r"[[\1\2]]"),
    (r"^(.*?)\s*//(.*)$", r"\1 #\2"),
)
_LONGEST_MENDED = 300
_PICTURE_ROW = re.compile(r"\s*[.O*]+\s*")
_ADVICE = {
    "Invalid statement": N_("cannot read this line; write key = value, a [table] or a # comment"),
    "Expected '=' after": N_("cannot read this line; write key = value, a [table] or a # comment"),
    "Invalid value": N_(
        'cannot read this value; write "text in straight quotes", a number, true, false or [1, 2]'
    ),
    "Expected newline": N_(
        "there is more after the value; give each key a line, and put text in one pair of quotes"
    ),
    "Cannot overwrite": N_("this is given twice; keep one of the two"),
    "Cannot declare": N_("this is given twice; keep one of the two"),
    "Duplicate inline": N_("this is given twice; keep one of the two"),
    "Unclosed array": N_("a list needs commas between its items and a ] at its end, like [1, 2]"),
    "Unclosed inline": N_("keep the braces on one line, with commas between their keys, and close them"),
    "Invalid initial character": N_("a key is missing here; write key = value, with no comma after the last"),
    "Illegal character '\\n'": N_(
        "this text has no closing quote; for several lines, open and close it with '''"
    ),
    "Found invalid character '\\n'": N_(
        "this text has no closing quote; for several lines, open and close it with '''"
    ),
    "Unterminated string": N_(
        "this text has no closing quote; for several lines, open and close it with '''"
    ),
    "Expected \"'": N_("this text has no closing quote; for several lines, open and close it with '''"),
    "Unescaped '\\'": N_("in double quotes, write a backslash twice; or use 'single quotes'"),
    "Expected ']": N_("a table's heading is one word in brackets, like [tools] or [[goal]]"),
}


def syntax_error(complaint: str, text: str) -> GliderError:
    """The error for a text that tomllib has refused with this complaint."""
    reason, _bracket, place = complaint.rpartition(" (at ")
    if found := re.match(r"line (\d+)", place):
        number = int(found[1])
    else:
        # An open quote swallows the rest of the file: point at the quote, not at the end.
        opened = max(text.rfind("'''"), text.rfind('"""')) if "string" in reason or "'''" in reason else -1
        number = text.count("\n", 0, opened if opened >= 0 else len(text.rstrip())) + 1
    line = text.split("\n")[number - 1]
    advice = next((advice for start, advice in _ADVICE.items() if reason.startswith(start)), None)
    if any(char.isspace() and not char.isascii() for char in line):
        message = _("this line is not valid TOML and holds a no-break space; type a plain one")
    elif line.lstrip().startswith("```"):
        message = _("the ``` marks round a pasted file are not part of it; remove these lines")
    elif _PICTURE_ROW.fullmatch(line):
        message = _("this row is outside its picture; check that every picture opens and closes with '''")
    elif mended := _mended(line):
        message = _("cannot read this line; write it as: {line}").format(line=quoted(mended, 100)[1:-1])
    elif advice:
        message = _(advice)
    else:
        message = _("this is not valid TOML: {reason}").format(reason=quoted(reason, 100)[1:-1])
    return GliderError(message, line=number)


def _mended(line: str) -> str | None:
    if len(line) > _LONGEST_MENDED or _is_valid(line):
        return None
    attempts = (re.sub(slip, mend, line).strip() for slip, mend in _MENDS)
    return next((attempt for attempt in attempts if attempt and _is_valid(attempt)), None)


def _is_valid(line: str) -> bool:
    try:
        tomllib.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
