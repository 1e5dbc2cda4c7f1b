"""How much a pattern file may hold. Each limit is checked before the memory is spent."""

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.pattern import MAX_CELLS as MAX_CELLS
from game.life.pattern import MAX_COORDINATE
from game.life.pattern import check_cells as check_cells
from game.life.pattern import too_far as too_far

MAX_BYTES = 64 << 20
"""Of a file, and of what a gzipped one expands to."""
MAX_LINES = 5_000_000
MAX_COMMENTS = 100_000
MAX_RUN = 2 * MAX_COORDINATE


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise GliderError(_("the pattern's text is larger than the limit of {n:,} bytes").format(n=MAX_BYTES))


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise GliderError(_("the text is longer than the limit of {n:,} lines").format(n=MAX_LINES))
