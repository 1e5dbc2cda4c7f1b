"""A pattern given as an apgcode: alone, in a sentence, or in a link to Catagolue."""

import re

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats.parsed import ParsedPattern, at_line
from game.formats.pasted import comments_in, line_at, without_comments
from game.life.analysis.apgcode import drawn_by, has_codes, prefix
from game.life.analysis.behaviour import classify
from game.life.pattern import Pattern
from game.life.rule import LIFE, Rule

MAX_LENGTH = 250_000
"""Of a code: enough for the largest that we write."""
_CHECKED_PERIOD, _CHECKED_SIDE = 128, 200
"""A code past either is taken on trust, since a paste must not keep the window waiting."""

_CODE = re.compile(
    r"(?P<code>x(?<![^\W_]x)[spq][0-9]{1,9}\\?_[0-9a-z_]++)(?:/(?P<rule>(?:[bg]|r[0-9])[-0-9a-z/]++))?"
)
_WELL_FORMED = re.compile(r"x[spq][0-9]+_(?:[0-9a-xz]|y[0-9a-z])++")
_NO_CELLS = re.compile(r"\n[ \t]*+(yl[0-9]++_[0-9a-f_]++|ov_[spq][0-9]++|zz_[0-9A-Z_]++)[ \t]*+\n")


def has_code(text: str) -> bool:
    return "_" in text and any(form.search(without_comments(text)) for form in (_CODE, _NO_CELLS))


def without_codes(text: str) -> str:
    """Some codes, such as xs14_69bo8a6, look like RLE."""
    return _CODE.sub("apgcode", text) if "_" in text else text


def written(code: str, rule: Rule) -> str:
    """The code with any rule but Conway's after it, as in Catagolue's addresses."""
    if rule.uncoloured == LIFE:
        return code
    spelling = str(rule) if str(rule).startswith("B") else str(rule.uncoloured)  # A MAP needs its case.
    return f"{code}/{spelling.replace('/', '').lower()}"


def read(text: str, parsed: ParsedPattern) -> None:
    """Read the one apgcode in a tidied text."""
    for line, comment in comments_in(text):
        with at_line(line):
            parsed.add_tagged(comment)
    text = without_comments(text)
    found = _only_code(text)
    # Markdown puts a backslash before an underscore, and an underscore after what is in italics.
    code = found["code"].replace("\\", "").rstrip("_")
    with at_line(line_at(text, found.start())):
        if found["rule"]:
            parsed.set_rule(found["rule"].rstrip("/"))
        parsed.pattern = _cells(code, parsed.rule if parsed.has_rule else LIFE)
    parsed.frame = parsed.pattern.box
    if _belies(code, parsed.pattern, parsed.rule.uncoloured):
        doubt = _("under {rule} this is not what its apgcode says; is it cut short, or for another rule?")
        parsed.warnings.append(doubt.format(rule=parsed.rule))


def _only_code(text: str) -> re.Match[str]:
    """A link may repeat the code that it is named after; its rule then counts."""
    chosen = None
    for found in _CODE.finditer(text):
        if chosen and chosen["code"] != found["code"]:
            raise GliderError(_("here is a second apgcode; keep one"), line=line_at(text, found.start()))
        chosen = chosen if chosen and chosen["rule"] else found
    if chosen is None:
        raise GliderError(_("only the apgcodes that start with xs, xp or xq hold cells"), line=1)
    return chosen


def _cells(code: str, rule: Rule) -> Pattern:
    if len(code) > MAX_LENGTH:
        raise GliderError(_("the apgcode is over the limit of {n:,} characters").format(n=MAX_LENGTH))
    if code.count("_") > 1 or rule.uncoloured.states > 2:
        raise GliderError(_("only the apgcodes of rules with two states can be read"))
    if not _WELL_FORMED.fullmatch(code):
        raise GliderError(_("the apgcode {code} is cut short").format(code=quoted(code)))
    return drawn_by(code)


def _belies(code: str, cells: Pattern, rule: Rule) -> bool:
    """Whether the cells plainly do not do what the code's prefix says."""
    claim = code.partition("_")[0]
    period = 1 if claim.startswith("xs") else int(claim[2:])
    if not has_codes(rule):
        return False
    if period > _CHECKED_PERIOD or max(cells.box.w, cells.box.h) > _CHECKED_SIDE:
        return False
    behaviour = classify(cells, rule, period)
    return behaviour is None or prefix(behaviour, len(cells)) != claim
