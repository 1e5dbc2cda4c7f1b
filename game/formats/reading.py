"""Opening a pattern in any format, told apart by content."""

import gzip
import io
import re
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from game.base import zips
from game.base.errors import GliderError, require
from game.base.files import decode, read_bytes
from game.base.i18n import _
from game.formats import ascii_board, coded, lif, mcell, picture, rle, rle3_signature, scripts
from game.formats.bundles.carried import with_own_rules
from game.formats.bundles.zipped import PatternZip, split_at_zip
from game.formats.document import Document
from game.formats.limits import MAX_BYTES, MAX_CELLS, check_cells, check_length, check_lines
from game.formats.macrocell import reader as macrocell
from game.formats.parsed import ParsedPattern
from game.formats.pasted import tidied
from game.formats.placing import NO_OVERRIDES, Overrides
from game.formats.viewer import pastes
from game.life.tables.finding import is_rule_file, knowing, looking_beside, looking_in, rule_file_at, rule_in
from game.life.world import World

SUFFIXES = (".rle", ".cells", ".lif", ".life", ".mc", ".mcl", ".txt", ".gz", ".rle3")
"""What pattern files are usually called, for a file browser. Reading goes by content alone."""


_OLD_RULE = re.compile(rb"n_states|num_states")

_READERS: tuple[tuple[Callable[[str], bool], Callable[[str, ParsedPattern], None]], ...] = (
    (scripts.opens_with_code, scripts.refuse),
    # Formats that announce themselves come before those that must be guessed.
    (rle3_signature.has_signature, rle3_signature.hand_over),
    (rle.has_header, rle.read),
    (macrocell.has_signature, macrocell.read),
    (mcell.has_signature, mcell.read),
    (lambda text: lif.version(text) == "6", lif.read_pairs),
    (lambda text: lif.version(text) == "5" or lif.has_blocks(text), lif.read_blocks),
    (scripts.calls_golly, scripts.refuse),
    (ascii_board.has_rows, ascii_board.read),
    (rle.has_runs, rle.read),
    (picture.has_rows, picture.read),
    (lif.has_pairs, lif.read_pairs),
    (rle.has_short_row, rle.read),
)


def load(path: str | Path, overrides: Overrides = NO_OVERRIDES) -> Document:
    """The pattern in a file or a zip. `ships.zip/glider.rle` names one of several in a zip."""
    require(path, str | PathLike, "path")
    overrides = overrides.for_file(Path(path))
    try:
        return parse_bytes(content_of(Path(path)), overrides, Path(path))
    except GliderError as error:
        error.located(path)
        raise


def content_of(path: Path) -> bytes:
    """The bytes of a file or, for a path into a zip, of the whole zip."""
    return read_bytes(split_at_zip(path)[0], MAX_BYTES)


def parse_bytes(data: bytes, overrides: Overrides = NO_OVERRIDES, path: Path | None = None) -> Document:
    """The pattern in a file's content, packed or not, in any usual encoding. A rule is an empty board."""
    file, entry = split_at_zip(path) if path else (None, None)
    if file and is_rule_file(file):
        rule = rule_in(rule_file_at(file))
        return overrides.applied(Document(world=World(rule), has_rule=True))
    if file and (old := file.suffix.lower()[1:]) in ("table", "tree") and _OLD_RULE.search(data):
        message = _(
            "this is Golly's older kind of rule file; add an @RULE line and {line}, and name it {file}"
        )
        raise GliderError(message.format(line=f"@{old.upper()}", file=f"{file.stem}.rule"), line=1)
    with looking_beside(*([file] if file else [])):
        if entry or data.startswith(zips.SIGNATURE):
            return _from_zip(PatternZip(data, file), entry, overrides)
        return _from_text_file(data, overrides)


def _from_zip(archive: PatternZip, entry: str | None, overrides: Overrides) -> Document:
    name = archive.chosen(entry)
    data = archive.read(name)
    try:
        with looking_in(partial(archive.rules_for, name)):
            document = _from_text_file(data, overrides)
    except GliderError as error:
        error.located(archive.path_of(name))
        raise
    return replace(document, warnings=(*document.warnings, *archive.doubts(entry)))


def _from_text_file(data: bytes, overrides: Overrides) -> Document:
    if data.startswith(b"\x1f\x8b"):
        data = _unzipped(data)
    if data.startswith(zips.SIGNATURE):
        raise GliderError(_("this is a zip archive; unpack it and open a pattern from inside"))
    check_length(len(data))
    return parse(decode(data), overrides)


def parse(text: str, overrides: Overrides = NO_OVERRIDES) -> Document:
    """The pattern in a text, which may be a whole forum post."""
    if re.search(r"(?m)^format *= *[0-9]+ *$", text[:2000]):
        raise GliderError(
            _("this is a level or a demo, not a pattern; open it with `gliderworks play`"), line=1
        )
    with knowing(overrides.assumed):
        return with_own_rules(_prepared(text), partial(_read, overrides))


def _read(overrides: Overrides, text: str) -> Document:
    parsed = ParsedPattern(overrides)
    # An apgcode is the pattern only if there is no other: often it just names the one that follows.
    uncoded = coded.without_codes(text)
    read = next((read for recognises, read in _READERS if recognises(uncoded)), None)
    if read is None and coded.has_code(text):
        read = coded.read
    if read is None:
        message = _(
            "no pattern found; expected RLE, plaintext, Life 1.05 or 1.06, macrocell or a |_|*| board"
        )
        raise GliderError(message, line=1)
    read(text, parsed)
    pastes.follow_script(text, parsed)
    return parsed.finished()


def _prepared(text: str) -> str:
    check_length(len(text))
    check_lines(text.count("\n"))
    if len(text) > MAX_CELLS:
        # Each of these letters is at least one cell, and counting them is far quicker than reading.
        check_cells(sum(map(text.count, "oO*A")))
    if "\0" in text.rstrip("\0"):
        line = text.count("\n", 0, text.index("\0")) + 1
        raise GliderError(_("a NUL character; a pattern is plain text, and this is not"), line=line)
    return tidied(text)


def _unzipped(data: bytes) -> bytes:
    """Expand twice: once to measure, keeping nothing, so that a bomb costs no memory."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            check_length(stream.seek(MAX_BYTES + 1))
            stream.seek(0)
            return stream.read()
    except (OSError, EOFError, zlib.error) as error:
        raise GliderError(_("the gzip data is damaged or cut short")) from error
