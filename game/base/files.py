"""Reading text as people save it, and writing files whole or not at all."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

import chardet

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Progress, unwatched

_BUSY_PAUSES = (0.01, 0.03, 0.1, 0.3, 1)
_PIECE_BYTES = 1 << 16


class Decoded(NamedTuple):
    """The text in some bytes, and whether it may be wrong because their encoding had to be guessed."""

    text: str
    guessed: bool


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, refused if it is longer than `limit` bytes."""
    try:
        too_large = path.stat().st_size > limit
        with path.open("rb") as file:
            data = b"" if too_large else read_at_most(file, limit + 1)
    except (OSError, ValueError) as error:
        raise GliderError(_("cannot read it: {cause}").format(cause=cause(error)), path) from error
    if too_large or len(data) > limit:
        raise GliderError(_("the file is larger than the limit of {n:,} bytes").format(n=limit), path)
    return data


def read_at_most(file: BinaryIO, size: int) -> bytes:
    """In pieces, since `file.read(size)` first takes that much memory, however short the file is."""
    pieces = []
    while piece := file.read(min(size, _PIECE_BYTES)):
        pieces.append(piece)
        size -= len(piece)
        if len(piece) < _PIECE_BYTES:  # Asked again after its end, a terminal would wait for more.
            break
    return b"".join(pieces)


def decoded(data: bytes) -> Decoded:
    """Text with "\\n" line ends, from any encoding in use today. Only ASCII and Unicode are certain."""
    found = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1, compat_names=False
    )
    # Binary data has no encoding. Its reader knows what was expected, and gives the message.
    encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, errors="replace")
    guessed = not encoding.startswith(("ascii", "utf")) or "\ufffd" in text
    return Decoded(tidied(text), guessed)


def decode(data: bytes) -> str:
    """The text alone, for a reader that will not write it back."""
    return decoded(data).text


def tidied(text: str) -> str:
    """The text with plain line ends and no byte order mark, as a file or a paste may bring them."""
    text = text.lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def cause(error: Exception) -> str:
    """The system's reason for a failure, without its number."""
    return str(getattr(error, "strerror", None) or error)


@contextmanager
def replacing(path: Path, progress: Progress = unwatched) -> Iterator[Path]:
    """Yield an empty temporary file that takes `path`'s place if the block ends well, uncancelled."""
    draft: Path | None = None
    try:
        target = Path(os.path.realpath(path))  # Write through a link, not over it.
        draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        progress(1)
        _rename(draft, target)
    except OSError as error:
        raise GliderError(_("cannot write it: {cause}").format(cause=cause(error)), path) from error
    finally:
        if draft is not None:
            with suppress(OSError):
                draft.unlink(missing_ok=True)


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while any program, such as a virus scanner, has the target open."""
    for pause in _BUSY_PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def write_file(path: Path, content: str | bytes, progress: Progress = unwatched) -> None:
    """Write atomically: a crash leaves the old file or the new one. Text is UTF-8."""
    if "\0" in str(path):
        raise GliderError(_("a file's name cannot hold a NUL character"))
    with replacing(path, progress) as draft:
        draft.write_bytes(content.encode("utf-8", "replace") if isinstance(content, str) else content)


def make_folder(folder: Path) -> Path:
    """The folder, created if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = _("cannot make the folder: {cause}").format(cause=cause(error))
        raise GliderError(message, folder) from error
    return folder


def unused(path: Path) -> Path:
    """`path`, or the first of `name-2`, `name-3`, ... that does not exist yet."""
    names = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def slug(title: str) -> str:
    """A file name, without a suffix, for a title."""
    return re.sub(r"[\W_]+", "-", title.lower()).strip("-")[:48] or "untitled"
