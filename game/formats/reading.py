"""Opening a pattern in any format, told apart by content."""

import gzip
import io
import re
import zlib
from collections.abc import Callable
from pathlib import Path

from game.base.errors import GliderError
from game.base.files import decode, read_bytes
from game.base.i18n import _
from game.formats import ascii_board, lif, macrocell, mcell, picture, rle
from game.formats.document import Document
from game.formats.draft import Draft
from game.formats.limits import MAX_BYTES, MAX_CELLS, check_cells, check_length, check_lines
from game.formats.pasted import tidied
from game.formats.placing import NO_OVERRIDES, Overrides

SUFFIXES = (".rle", ".cells", ".lif", ".life", ".mc", ".mcl", ".txt", ".gz")
"""What pattern files are usually called, for a file browser. Reading goes by content alone."""

_READERS: tuple[tuple[Callable[[str], bool], Callable[[str, Draft], None]], ...] = (
    # Formats that announce themselves come first.
    (rle.has_header, rle.read),
    (macrocell.has_signature, macrocell.read),
    (mcell.has_signature, mcell.read),
    (lambda text: lif.version(text) == "6", lif.read_pairs),
    (lambda text: lif.version(text) == "5" or lif.has_blocks(text), lif.read_blocks),
    (ascii_board.has_rows, ascii_board.read),
    (rle.has_runs, rle.read),
    (picture.has_rows, picture.read),
    (lif.has_pairs, lif.read_pairs),
    (rle.has_short_row, rle.read),
)


def load(path: str | Path, overrides: Overrides = NO_OVERRIDES) -> Document:
    """The pattern in a file."""
    try:
        return parse_bytes(read_bytes(Path(path), MAX_BYTES), overrides)
    except GliderError as error:
        error.located(path)
        raise


def parse_bytes(data: bytes, overrides: Overrides = NO_OVERRIDES) -> Document:
    """The pattern in a file's content, gzipped or not, in any usual encoding."""
    if data.startswith(b"\x1f\x8b"):
        data = _unzipped(data)
    if data.startswith(b"PK\x03\x04"):
        raise GliderError(_("this is a zip archive; unpack it and open a pattern from inside"))
    check_length(len(data))
    return parse(decode(data), overrides)


def parse(text: str, overrides: Overrides = NO_OVERRIDES) -> Document:
    """The pattern in a text, which may be a whole forum post."""
    if re.search(r"(?m)^format *= *[0-9]+ *$", text[:2000]):
        raise GliderError(
            _("this is a level or a demo, not a pattern; open it with `gliderworks play`"), line=1
        )
    text, draft = _prepared(text), Draft(overrides)
    read = next((read for recognises, read in _READERS if recognises(text)), None)
    if read is None:
        message = _(
            "no pattern found; expected RLE, plaintext, Life 1.05 or 1.06, macrocell or a |_|*| board"
        )
        raise GliderError(message, line=1)
    read(text, draft)
    return draft.finished()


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
