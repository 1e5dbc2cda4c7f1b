"""The heading of a folder of levels: its `pack.toml`."""

from dataclasses import dataclass

from game.formats.toml.editing import Values, revised, written
from game.formats.toml.tables import File, TomlFile

FORMAT = 2
MAX_TEXT = 200
MAX_LEVELS = 200


@dataclass(frozen=True)
class PackHeading:
    """What a `pack.toml` says."""

    title: str
    blurb: str = ""
    author: str = ""
    order: tuple[str, ...] = ()
    """The names of the levels that come first; the others follow by file name."""
    opens_at: int = 0
    """How many wins, anywhere in the campaign, open it."""


def parse_heading(text: str, file: File = None) -> PackHeading:
    """The heading in a text, or a `GliderError`."""
    source = TomlFile(text, file, FORMAT)
    root = source.root
    root.allow(("format", "title", "blurb", "author", "order", "opens_at"))
    root.require("title", 'title = "My levels"')
    heading = PackHeading(
        root.text("title", MAX_TEXT) or "",
        root.text("blurb", MAX_TEXT) or "",
        root.text("author", MAX_TEXT) or "",
        root.texts("order", MAX_LEVELS, MAX_TEXT) or (),
        root.integer("opens_at", 0, MAX_LEVELS) or 0,
    )
    source.finish()
    return heading


def heading_text(heading: PackHeading, original: str = "") -> str:
    """A `pack.toml`. Given the sound file that the heading came from, only what changed is rewritten."""
    if not original:
        return written(_values(heading))
    return revised(original, _values(parse_heading(original)), _values(heading))


def _values(heading: PackHeading) -> Values:
    values = {"format": FORMAT, **vars(heading), "order": list(heading.order)}
    return {key: value for key, value in values.items() if value or key == "title"}
