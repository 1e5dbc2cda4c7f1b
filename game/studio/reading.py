"""Demo files to demos. A demo is data: reading it runs no code and opens no other file."""

import re
from pathlib import Path

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.paths import shipped
from game.formats.grids import parse_world
from game.formats.placing import NO_OVERRIDES, Overrides
from game.life.pattern import Pattern
from game.life.world import MAX_SIDE, Edges, World
from game.puzzles.limits import MAX_PIECES, MAX_TITLE
from game.puzzles.source import File, Source, Table, read_source
from game.render.theme import DEFAULT_THEME, themes
from game.studio.cue_text import CueReader
from game.studio.demo import FORMAT, MAX_CUES, MAX_SECONDS, Demo
from game.studio.props import SETTINGS, Props

_CLOSING_SECONDS = 3
_DEMO_LINE = re.compile(r"""(?m)^[ \t\ufeff]*(?:\[\[?[ "']*cues?\b|(?:cue|seconds|theme)[ \t]*=)""")
_LEVEL_LINE = re.compile(r"(?m)^[ \t]*\[\[[ \t]*goal[ \t]*\]\]")


def is_demo(text: str) -> bool:
    """Whether a text is meant as a demo rather than a level or a pattern, even if it is broken."""
    return bool(_DEMO_LINE.search(text)) and not _LEVEL_LINE.search(text)


def shipped_demos() -> dict[str, Path]:
    """The demos that come with the game, by name."""
    return {path.stem: path for path in sorted((shipped("assets") / "demos").glob("*.toml"))}


def load_demo(path: Path, overrides: Overrides = NO_OVERRIDES) -> Demo:
    return parse_demo(read_source(path), path, overrides)


def parse_demo(text: str, file: File = None, overrides: Overrides = NO_OVERRIDES) -> Demo:
    """The demo, or a `SourceError` with every problem in its `problems`."""
    source = Source(text, file, FORMAT)
    root = source.root
    root.allow((*SETTINGS, "shapes", "start", "cue"))
    props = Props(root, overrides.world(_read_world(root)))
    start = Pattern.united(map(props.cells, root.tables("start", MAX_PIECES)))
    reader = CueReader(props)
    cues = tuple(map(reader.cue, root.tables("cue", MAX_CUES)))
    last = max((cue.time + cue.over for cue in cues), default=0)
    title = root.text("title", MAX_TITLE)
    demo = Demo(
        props.world,
        root.number("seconds", 0.01, MAX_SECONDS) or min(last + _CLOSING_SECONDS, MAX_SECONDS),
        cues,
        start,
        Path(file or "").stem if title is None else title,
        root.choice("theme", themes()) or DEFAULT_THEME,
        root.flag("counter"),
    )
    source.finish()
    return demo


def _read_world(root: Table) -> World:
    """The world; the plane stands in for one that cannot be read."""
    world, edges = World(), None
    size = root.integers("size", ("width", "height"), 1, MAX_SIDE)
    with root.reporting("rule"):
        world = world if (text := root.text("rule")) is None else parse_world(text)
    with root.reporting("edges"):
        edges = None if (text := root.text("edges")) is None else Edges.parse(text)
    with root.reporting("size" if size else "edges"):
        if world.edges is not Edges.INFINITE and (size or edges):
            raise GliderError(_('the rule already names a board; leave out "size" and "edges"'))
        if size:
            return World(world.rule, size[0], size[1], edges or Edges.BOUNDED)
        if edges not in (None, Edges.INFINITE):
            root.require("size", "size = [40, 30]")
    return world
