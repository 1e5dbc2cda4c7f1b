"""Compiling with numba, through a disk cache that is allowed to fail."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import njit
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, and without numba's runtime they count no references either.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_LENDERS = Path(__file__).with_name("tiles"), Path(__file__).with_name("tables")
"""The folders whose helpers are compiled into the kernels of other folders too."""


@cache
def _checksum(folder: Path) -> int:
    files = sorted(path for each in {folder, *_LENDERS} for path in each.glob("*.py"))
    return crc32(b"".join(path.read_bytes() for path in [Path(__file__), *files]))


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._sources = _checksum(Path(function.__code__.co_filename).parent)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        # Left to itself, numba would miss a change to a helper in another file.
        return super()._index_key(signature, codegen), self._sources

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise nearly anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def kernel(function: F) -> F:
    """Compile on first call, for Python to call."""
    compiled = njit(**_OPTIONS)(function)
    with suppress(RuntimeError, OSError):  # No folder can be written to.
        compiled._cache = _Cache(function)
    return cast(F, compiled)


def inlined(function: F) -> F:
    """Compile as a part of the kernels that call it."""
    return cast(F, njit(**_OPTIONS, no_cpython_wrapper=True, forceinline=True)(function))
