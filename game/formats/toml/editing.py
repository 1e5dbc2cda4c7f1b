"""TOML as a person would write it, and edits to it that keep every comment."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from numbers import Integral
from typing import Any

import tomlkit
from tomlkit.items import InlineTable, Item, String, StringType, Trivia

from game.formats.toml.key_lines import KeyPath, comments, headers

Values = dict[str, Any]
"""A table. At the top of a file, a table or a list of tables within it is a section with a header."""

_WIDTH = 100


def written(values: Values) -> str:
    """A new file."""
    return revised("", {}, values)


def revised(text: str, before: Values, after: Values) -> str:
    """A file that held `before`, changed to hold `after`. Equal values keep their spelling and place."""
    blocks = _blocks(text)
    names = [name for name, value in (after | before).items() if _is_section(value)]
    changed = [name for name in names if before.get(name) != after.get(name)]
    top = blocks[0]
    # A section that was written inline, above the first header, is written afresh.
    inline = set(tomlkit.parse(top.body)) & set(changed)
    top.revise(
        {key: value for key, value in before.items() if key not in names or key in inline},
        {key: value for key, value in after.items() if key not in names},
    )
    for name in changed:
        earlier = names[: names.index(name)]
        end = max(i for i, block in enumerate(blocks) if not block.path or block.path[0] in earlier) + 1
        old, new = None if name in inline else before.get(name), after.get(name)
        if isinstance(new or old, list):
            _revise_list(blocks, name, old or [], new or [], end)
        else:
            _revise_table(blocks, name, old or {}, new or {}, end)
    return "".join(block.lead + block.header + block.body for block in blocks)


def value_text(value: Any) -> str:
    """A value as it stands after `key = `."""
    return _item(value).as_string()


def _item(value: Any) -> Item:
    """A value laid out as a person would: tables inline, long lists a line an item, pictures as rows."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items()})
        return tomlkit.value("{ " + table.as_string()[1:-1] + " }")
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(len(array.as_string()) >= _WIDTH)
    if isinstance(value, str) and re.fullmatch(r"([.O]+\n)+", value):
        return String(StringType.MLL, value, "\n" + value, Trivia())
    # Coordinates often come from numpy, whose integers tomlkit does not know.
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    scalar: Item = tomlkit.item(int(value) if whole else value)
    return scalar


def _is_section(value: Any) -> bool:
    return isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(item, dict) for item in value)
    )


@dataclass(eq=False)
class _Block:
    """A header and its keys, with the comments and blank lines that lead up to it."""

    path: KeyPath
    lead: str = "\n"
    header: str = ""
    body: str = ""

    def revise(self, before: Values, after: Values) -> None:
        document, added = tomlkit.parse(self.body), ""
        for key in after | before:
            if before.get(key) == after.get(key):
                continue
            # A table spread over dotted keys has no one place for its new value.
            if (
                key in after
                and key in document
                and (not isinstance(document[key], dict) or isinstance(document[key], InlineTable))
            ):
                document[key] = _item(after[key])
                continue
            document.pop(key, None)
            if key in after:
                added += f"{tomlkit.key(key).as_string()} = {value_text(after[key])}\n"
        body = _ended(tomlkit.dumps(document))
        lost = Counter(comments(self.body)) - Counter(comments(body))
        self.body = body + "".join(f"{comment}\n" for comment in lost.elements()) + added

    def empty(self) -> None:
        """Take away the header and the keys; comments stay."""
        notes = "".join(f"{comment}\n" for comment in comments(self.header + self.body))
        self.lead = self.lead + notes if notes or self.lead.strip() else ""
        self.header = self.body = ""


def _ended(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"


def _blocks(text: str) -> list[_Block]:
    lines = [f"{line}\n" for line in text.removesuffix("\n").split("\n")] if text else []
    found = headers(text)
    ends = [*(header.after for header in found), len(lines)]
    blocks = [_Block((), "", body="".join(lines[: ends[0]]))]
    for (path, line, after), end in zip(found, ends[1:], strict=True):
        blocks.append(
            _Block(path, "".join(lines[after : line - 1]), lines[line - 1], "".join(lines[line:end]))
        )
    return blocks


def _revise_table(blocks: list[_Block], name: str, old: Values, new: Values, end: int) -> None:
    own = next((block for block in blocks if block.path == (name,)), None)
    for block in blocks:
        if len(block.path) == 2 and block.path[0] == name:
            key = str(block.path[1])
            block.revise(old.get(key, {}), new.get(key, {}))
            old, new = ({k: v for k, v in values.items() if k != key} for values in (old, new))
    if own is None and new:
        blocks.insert(end, own := _Block((name,), header=f"[{name}]\n"))
    if own:
        own.revise(old, new)
        if not new:
            own.empty()


def _revise_list(blocks: list[_Block], name: str, old: list[Values], new: list[Values], end: int) -> None:
    """Entries that are still there keep their blocks, so that comments stay with what they describe."""
    entries = [block for block in blocks if block.path[:1] == (name,)]
    at = blocks.index(entries[0]) if entries else end
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for _change, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        for i, values in zip_longest(range(old_from, old_to), new[new_from:new_to]):
            if i is None:
                blocks.insert(at, block := _Block((name, -1), header=f"[[{name}]]\n"))
            else:
                at = blocks.index(block := entries[i])
            if values is None:
                block.empty()
            elif i is None or old[i] != values:
                block.revise({} if i is None else old[i], values)
            at += 1
