"""A rule in a pattern's own text: as forum posts have it, or packed in the comments of a file that we wrote.

Carrying its rule is what lets a saved board open after the zip or the folder it came from has gone.
"""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.document import Document
from game.formats.limits import MAX_COMMENTS
from game.formats.notes import read_note, write_note
from game.life.rule import Rule
from game.life.tables.files.reader import rule_file_text
from game.life.tables.files.sections import MAX_BYTES
from game.life.tables.finding import RuleFile, carrying, looking_in, rule_in
from game.life.tables.rule import TableRule
from game.life.world import World

_PART = 1000
_MOST_RULES = 100
_NOTE = re.compile(r"\n[ \t]*+(?:#[CD]?|!)[ \t]*+(Gliderworks rule [0-9]{1,9}:[^\n]*)")
_RULE = re.compile(r"\n[ \t]*+@RULE[ \t]++(\S+)")
_TRANSITIONS = re.compile(r"\n[ \t]*+@(?:TABLE|TREE)")
_AFTER_RULE = re.compile(r"\n[ \t]*+(?:x[ \t]*+=[ \t]*+[0-9]|\[M2\]|@RULE[ \t])")
_VARIABLE = re.compile(r"\n[ \t]*+var[ \t]++(\w+)")
_PROSE = re.compile(r"(?:#.*|(?!var\s|symmetries|(?:\w++\s*+,\s*+){3})(?P<first>[^\W\d]\w*+).*)?")
"""A blank line, a comment, or a line that starts with a word and is no list."""


def rule_notes(rule: Rule) -> list[str]:
    """The comments that carry a rule, if it came from a file."""
    return list(_notes(rule, rule.is_players)) if isinstance(rule, TableRule) and rule.source else []


@lru_cache(maxsize=4)
def _notes(rule: TableRule, is_players: bool) -> tuple[str, ...]:
    # The padding is left off, because `=` parts a note's keys from its values.
    data = b64encode(zlib.compress(rule_file_text(rule).encode("utf-8", "replace"))).decode().rstrip("=")
    fields = {"name": rule, **({"from": "player"} if is_players else {})}
    return tuple(
        write_note("rule", {**fields, "data": data[i : i + _PART]}) for i in range(0, len(data), _PART)
    )


def with_own_rules(text: str, read: Callable[[str], Document]) -> Document:
    """`read` a tidied text, less its rules, with those known. A rule alone is an empty board."""
    text, written = _take_written(text)
    if written and not text.strip():
        return Document(world=World(rule_in(written[0])), has_rule=True)
    copies = packed_rules(text)
    text = _NOTE.sub("\n", text) if copies else text
    with looking_in(lambda: written):
        return _with_copies(partial(read, text), copies) if copies else read(text)


def _with_copies(read: Callable[[], Document], copies: list[RuleFile]) -> Document:
    """A rule's file may be newer than its copy, so it comes first; but the copy always opens the board."""
    try:
        with carrying(copies):
            document = read()
    except GliderError as error:
        with looking_in(lambda: copies):
            document = read()
        doubt = _("the rule's file no longer suits this board, so the copy saved with it is used ({cause})")
        return replace(document, warnings=(*document.warnings, doubt.format(cause=error.brief)))
    rule, copy = document.world.rule, copies[0]
    if isinstance(rule, TableRule) and copy.name == str(rule) and rule.source not in copy.read():
        doubt = _("the rule {rule} has changed since this board was saved; its present file is used")
        return replace(document, warnings=(*document.warnings, doubt.format(rule=rule)))
    return document


def packed_rules(text: str) -> list[RuleFile]:
    """The rules that `rule_notes` put in a text's comments."""
    found: dict[str, list[dict[str, str]]] = {}
    comments = _NOTE.findall(text) if "Gliderworks rule " in text else []
    if len(comments) > MAX_COMMENTS:
        raise GliderError(_("the comments are over the limit of {n:,} lines").format(n=MAX_COMMENTS))
    for comment in comments:
        note = read_note("rule", comment) or {}
        found.setdefault(note.get("name", ""), []).append(note)
    return [
        RuleFile(
            name, partial(_unpacked, "".join(n.get("data", "") for n in notes)), None, "from" in notes[0]
        )
        for name, notes in found.items()
    ]


def _take_written(text: str) -> tuple[str, list[RuleFile]]:
    """The text with the lines of its `@RULE`s left blank, and those rules, at the same line numbers."""
    files: list[RuleFile] = []
    while "@" in text and len(files) < _MOST_RULES and (start := _RULE.search(text)):
        # A rule's description may quote a pattern, so only one after its transitions ends it.
        body = _TRANSITIONS.search(text, start.end())
        if body is None:
            break
        end = _AFTER_RULE.search(text, body.end())
        before, stretch = text[: start.start()], text[start.start() : end.start() if end else -1]
        rule = _without_prose(stretch)
        files.append(RuleFile(start[1], partial(str, "\n" * before.count("\n") + rule[1:])))
        # What stands between a rule and a pattern may be the pattern's name, comments or position.
        taken = rule if end and "@" not in end[0] else stretch
        text = before + "\n" * taken.count("\n") + text[len(before) + len(taken) :]
    return text, files


def _without_prose(rule: str) -> str:
    """A rule less the comments and sentences after its last line: a post does not mark where it ends."""
    variables, lines = set(_VARIABLE.findall(rule)), rule.split("\n")
    while (words := _PROSE.fullmatch(lines[-1].strip())) and words["first"] not in variables:
        lines.pop()
    return "\n".join(lines)


def _unpacked(data: str) -> str:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(b64decode(data + "=="), 2 * MAX_BYTES).decode("utf-8", "replace")
    except (ValueError, zlib.error):
        text = ""
    if not unpacker.eof:
        raise GliderError(_("the copy of the rule in this file's comments is damaged"))
    return text
