"""Reading text as people save it, and writing files whole or not at all."""

import codecs
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from game.base.errors import GliderError
from game.base.i18n import _

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, refused if it is longer than `limit` bytes."""
    try:
        too_large = path.stat().st_size > limit
        with path.open("rb") as file:
            data = b"" if too_large else file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise GliderError(_("cannot read it: {cause}").format(cause=cause(error)), path) from error
    if too_large or len(data) > limit:
        raise GliderError(_("the file is larger than the limit of {n:,} bytes").format(n=limit), path)
    return data


def decode(data: bytes) -> str:
    """Text with "\\n" line ends, from UTF-8, UTF-16, UTF-32 or, failing those, Latin-1."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:200]
    if encoding is None and head.count(0) * 4 > len(head):
        encoding = "utf-16-be" if head[0::2].count(0) > head[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8", errors="replace" if encoding else "strict")
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("latin-1")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def cause(error: Exception) -> str:
    """The system's reason for a failure, without its number."""
    return str(getattr(error, "strerror", None) or error)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty temporary file that takes `path`'s place only if the block ends well."""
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
        draft.replace(target)
    except OSError as error:
        raise GliderError(_("cannot write it: {cause}").format(cause=cause(error)), path) from error
    finally:
        if draft is not None:
            with suppress(OSError):
                draft.unlink(missing_ok=True)


def write_file(path: Path, content: str | bytes) -> None:
    """Write atomically: a crash leaves the old file or the new one. Text is UTF-8."""
    if "\0" in str(path):
        raise GliderError(_("a file's name cannot hold a NUL character"))
    with replacing(path) as draft:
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
