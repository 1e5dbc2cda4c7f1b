"""Zip archives, read in memory and never unpacked."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import chardet

from game.base.errors import GliderError, quoted
from game.base.i18n import _

MAX_ENTRIES = 2000
SIGNATURE = b"PK\x03\x04"

_DIRECTORY_RECORD = b"PK\x01\x02"
_ENCRYPTED, _UNICODE_NAME = 0x1, 0x800


class ZipReader:
    """The files in a zip's bytes. `path` is for messages."""

    def __init__(self, data: bytes, path: Path | None = None) -> None:
        self.path = path
        if data.count(_DIRECTORY_RECORD) > MAX_ENTRIES:  # `ZipFile` would first list them all.
            raise GliderError(
                _("the zip has more entries than the limit of {n:,}").format(n=MAX_ENTRIES), path
            )
        with self._damage():
            self._archive = ZipFile(io.BytesIO(data))
        self._entries = {_name_of(entry): entry for entry in self._archive.infolist()}
        self.sizes = [(_name_of(entry), entry.file_size) for entry in self._archive.infolist()]
        """Every entry, with the size that it claims."""
        self.names = [name for name in self._entries if not is_hidden(name)]
        """The files that a person would see."""

    def read(self, name: str, limit: int) -> bytes:
        entry = self._entries[name]
        if entry.file_size > limit:
            raise too_large(name, limit, self.path)
        # Only these two methods stop at the size that was asked for, whatever the entry really holds.
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            message = _("this zip has a password or unusual compression; make a plain one")
            raise GliderError(message, self.path)
        with self._damage(), self._archive.open(entry) as file:
            return file.read(limit + 1)

    @contextmanager
    def _damage(self) -> Iterator[None]:
        try:
            yield
        except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error) as error:
            raise GliderError(_("this is not a zip file, or it is damaged"), self.path) from error


def is_hidden(name: str) -> bool:
    """Whether an entry is a folder, or something that a system or a tool has added."""
    return any(part.startswith(".") or part in ("", "__MACOSX") for part in name.split("/"))


def too_large(name: str, limit: int, path: Path | None) -> GliderError:
    message = _("{file} is larger than the limit of {n:,} bytes")
    return GliderError(message.format(file=quoted(name), n=limit), path)


def _name_of(entry: ZipInfo) -> str:
    """Unless a name is marked as Unicode, macOS means UTF-8 and a Russian Windows means its DOS code page."""
    name = entry.filename
    if not entry.flag_bits & _UNICODE_NAME:
        raw = name.encode("cp437", "replace")
        found = chardet.detect(raw, include_encodings=("utf-8", "cp866"), no_match_encoding="cp866")
        name = raw.decode(found["encoding"] or "cp866", "replace")
    return name.replace("\\", "/").removeprefix("./")
