"""The TOML files of a pack, from a folder or a zip. A zip is read in memory and never unpacked."""

import io
import os
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from game.base.errors import GliderError
from game.base.files import cause, read_bytes
from game.base.i18n import _
from game.base.zips import MAX_ENTRIES, ZipReader, is_hidden, too_large
from game.formats.bundles.zipped import pattern_zip
from game.formats.toml.tables import MAX_BYTES

PACK_FILE = "pack.toml"
MAX_PACK_BYTES = 20_000_000
"""A zip, and also all that it holds."""

PackFiles = Mapping[str, bytes]
"""By their paths from the pack's `pack.toml`, such as `bonus/last.toml`."""


def is_pack(path: Path) -> bool:
    """Whether a path is meant as a pack: a folder, its `pack.toml`, or a zip that is not one of patterns."""
    if path.suffix.lower() == ".zip":
        return pattern_zip(path) is None
    return os.path.isdir(path) or path.name.lower() == PACK_FILE  # noqa: PTH112


def pack_root(path: Path) -> Path:
    return path.parent if path.name.lower() == PACK_FILE else path


def read_pack_files(root: Path) -> PackFiles:
    """Those of a folder or a zip, or a `GliderError`."""
    files = _read_folder(root) if os.path.isdir(root) else _read_zip(root)  # noqa: PTH112 (never raises)
    return {_plain(name): data for name, data in sorted(files.items())}


def zipped(files: PackFiles) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return buffer.getvalue()


def _plain(name: str) -> str:
    """macOS writes a letter and its accent as two characters."""
    return PACK_FILE if name.lower() == PACK_FILE else unicodedata.normalize("NFC", name)


def _wanted(name: str) -> bool:
    return name.lower().endswith(".toml") and not is_hidden(name)


def _read_folder(root: Path) -> PackFiles:
    try:
        if not any(path.name.lower() == PACK_FILE for path in root.iterdir()):
            raise _no_heading(root)
        found = ((path.relative_to(root).as_posix(), path) for path in root.rglob("*"))
        wanted = ((name, path) for name, path in found if _wanted(name) and path.is_file())
        paths = dict(islice(wanted, MAX_ENTRIES + 1))
        _check_count(len(paths), root)
        _check_sizes(((name, path.stat().st_size) for name, path in paths.items()), root)
    except OSError as error:
        raise GliderError(_("cannot read it: {cause}").format(cause=cause(error)), root) from error
    return {name: read_bytes(path, MAX_BYTES) for name, path in paths.items()}


def _read_zip(path: Path) -> PackFiles:
    archive = ZipReader(read_bytes(path, MAX_PACK_BYTES), path)
    _check_sizes(archive.sizes, path)
    names = list(filter(_wanted, archive.names))
    folder = _heading_folder(names, path)
    return {
        name.removeprefix(folder): archive.read(name, MAX_BYTES) for name in names if name.startswith(folder)
    }


def _heading_folder(names: Iterable[str], path: Path) -> str:
    """Where the `pack.toml` is: at the top, or inside the folder that was zipped."""
    folders = [name[: -len(PACK_FILE)] for name in names if name.lower().split("/")[-1] == PACK_FILE]
    if not folders:
        raise _no_heading(path)
    outermost = min(folders, key=len)
    if not all(folder.startswith(outermost) for folder in folders):
        raise GliderError(_("this zip holds several packs; zip each one by itself"), path)
    return outermost


def _check_count(count: int, path: Path) -> None:
    if count > MAX_ENTRIES:
        raise GliderError(_("the pack has more entries than the limit of {n:,}").format(n=MAX_ENTRIES), path)


def _check_sizes(sizes: Iterable[tuple[str, int]], path: Path) -> None:
    total = 0
    for name, size in sizes:
        total += size
        if size > MAX_BYTES and _wanted(name):
            raise too_large(name, MAX_BYTES, path)
    if total > MAX_PACK_BYTES:
        message = _("the pack's files together are larger than the limit of {n:,} bytes")
        raise GliderError(message.format(n=MAX_PACK_BYTES), path)


def _no_heading(path: Path) -> GliderError:
    return GliderError(_('there is no pack.toml here; add one, with format = 2 and title = "My pack"'), path)
