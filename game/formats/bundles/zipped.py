"""Golly's zips, which hold patterns, their rules, and scripts that we pass over."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath

from game.base.errors import GliderError, quoted, suggestion
from game.base.files import decode, read_bytes
from game.base.i18n import _
from game.base.zips import ZipReader
from game.formats.limits import MAX_BYTES
from game.life.tables.files import sections
from game.life.tables.finding import RuleFile, is_rule_file, rule_name, rules_folder

_SURE = (".rle", ".rle3", ".mc", ".mcl", ".lif", ".life", ".cells", ".gz")
_PROSE = ("readme", "license", "licence", "copying", "notes", "index")


class PatternZip:
    """What a zip has for the sandbox."""

    def __init__(self, data: bytes, path: Path | None = None) -> None:
        self._zip = ZipReader(data, path)
        names = [PurePosixPath(name) for name in self._zip.names]
        names = [name for name in names if name.stem.lower() not in _PROSE or name.suffix in _SURE]
        likely = [name for name in names if name.suffix.lower() in (*_SURE, "")]
        patterns = likely or [
            name for name in names if name.suffix.lower() == ".txt" and not is_rule_file(name)
        ]
        self.patterns = [
            str(name) for name in sorted(patterns, key=lambda n: (len(n.parts), not n.suffix, n))
        ]
        """The likeliest to be the main one comes first."""
        self.rules = [
            RuleFile(rule_name(name), partial(self._rule_text, str(name)), self.path_of(str(name)))
            for name in names
            if is_rule_file(name)
        ]
        self.scripts = [str(name) for name in names if name.suffix.lower() in (".lua", ".py", ".pl")]
        self.has_levels = any(name.suffix.lower() == ".toml" for name in names)

    @classmethod
    def at(cls, path: Path) -> "PatternZip":
        return cls(read_bytes(path, MAX_BYTES), path)

    def chosen(self, name: str | None) -> str:
        """The entry of this name or, with none, the first pattern."""
        if name is not None and name not in self._zip.names:
            message = _("there is no {file} in this zip").format(file=quoted(name))
            raise GliderError(message + suggestion(name, self.patterns), self._zip.path)
        if name is None and not self.patterns:
            raise GliderError(self._why_empty(), self._zip.path)
        return name or self.patterns[0]

    def read(self, name: str) -> bytes:
        return self._zip.read(name, MAX_BYTES)

    def rules_for(self, name: str) -> list[RuleFile]:
        """Those in the pattern's own folder first."""
        folder = self.path_of(name).parent
        return sorted(self.rules, key=lambda rule: rule.path is None or rule.path.parent != folder)

    def path_of(self, name: str) -> Path:
        """What to call an entry. Nothing is ever opened or written at this path."""
        return (self._zip.path or Path()) / name.lstrip("/")

    def doubts(self, entry: str | None) -> list[str]:
        """What is passed over in opening this entry or, with none, the first pattern."""
        doubts = []
        if entry is None and len(self.patterns) > 1:
            doubt = _("this is the first of {n} patterns in the zip; name another like {path}")
            doubts.append(
                doubt.format(n=len(self.patterns), path=quoted(str(self.path_of(self.patterns[1])), 400))
            )
        if self.scripts:
            doubts.append(_("the zip's script {file} is not run").format(file=quoted(self.scripts[0], 80)))
        return doubts

    def _rule_text(self, name: str) -> str:
        return decode(self._zip.read(name, sections.MAX_BYTES))

    def _why_empty(self) -> str:
        if self.has_levels:
            return _("this zip is a pack of levels, not a pattern; open it with `gliderworks play`")
        if self.scripts:
            message = _("this zip holds no pattern, only the script {file}; scripts are not run")
            return message.format(file=quoted(self.scripts[0], 80))
        if self.rules:
            return _("this zip holds only rules; unpack them into {folder}").format(folder=rules_folder())
        return _("this zip holds no pattern")


def split_at_zip(path: Path) -> tuple[Path, str | None]:
    """For `patterns.zip/ships/glider.rle`, the zip and the name inside it. Other paths have no such name."""
    for parent in path.parents:
        if parent.suffix.lower() == ".zip" and os.path.isfile(parent):  # noqa: PTH113 (never raises)
            return parent, path.relative_to(parent).as_posix()
    return path, None


def pattern_zip(path: Path) -> PatternZip | None:
    """The zip at this path, if it is one of Golly's kind and not a pack of levels."""
    if path.suffix.lower() == ".zip":
        with suppress(GliderError):
            found = PatternZip.at(path)
            if not found.has_levels and (found.patterns or found.rules or found.scripts):
                return found
    return None
