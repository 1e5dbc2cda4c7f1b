"""Demo files to demos. A demo is data: it runs no code, and names only rules and files beside it."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.paths import shipped
from game.formats.bundles.carried import packed_rules
from game.formats.grids import parse_world
from game.formats.placing import NO_OVERRIDES, Overrides
from game.formats.toml.tables import File, TomlFile, TomlTable, read_source
from game.life.tables.finding import carrying, looking_beside
from game.life.world import MAX_SIDE, Edges, World
from game.puzzles.limits import MAX_PIECES, MAX_TITLE
from game.render.theme import DEFAULT_THEME, themes
from game.studio.demo import FORMAT, MAX_CUES, MAX_SECONDS, Cue, Demo, Look, TitleCard
from game.studio.files.cue_reader import CueReader
from game.studio.files.look_reader import LOOK_KEYS, check_format, read_look
from game.studio.files.piece_reader import SETTINGS, PieceReader

_CLOSING_SECONDS = 3
_DEMO_LINE = re.compile(r"""(?m)^[ \t\ufeff]*(?:\[\[?[ "']*cues?\b|(?:cue|seconds|theme)[ \t]*=)""")
_LEVEL_LINE = re.compile(r"(?m)^[ \t]*\[\[[ \t]*goal[ \t]*\]\]")


def is_demo(text: str) -> bool:
    """Whether a text is meant as a demo rather than a level or a pattern, even if it is broken."""
    return bool(_DEMO_LINE.search(text)) and not _LEVEL_LINE.search(text)


def shipped_demos() -> dict[str, Path]:
    """The demos that come with the game, by name. The one for newcomers is first."""
    paths = (shipped("assets") / "demos").glob("*.toml")
    return {path.stem: path for path in sorted(paths, key=lambda path: (path.stem != "explainer", path))}


def load_demo(path: Path, overrides: Overrides = NO_OVERRIDES) -> Demo:
    return parse_demo(read_source(path), path, overrides)


def parse_demo(text: str, file: File = None, overrides: Overrides = NO_OVERRIDES) -> Demo:
    """The demo, or a `SourceError` with every problem in its `problems`."""
    source = TomlFile(text, file, FORMAT)
    root = source.root
    root.allow((*SETTINGS, *LOOK_KEYS, "shapes", "start", "cue"))
    check_format(root, LOOK_KEYS)
    piece_reader = PieceReader(root, overrides.world(_world_of(root, text, file)))
    start = piece_reader.united(root.tables("start", MAX_PIECES))
    look = read_look(root, Look())
    cues = CueReader(piece_reader, look).cues(root.tables("cue", MAX_CUES))
    last = max((cue.time + cue.over for cue in cues), default=0)
    if file and Path(os.path.realpath(file)) in shipped_demos().values():
        cues = tuple(map(_translated, cues))
    title = root.text("title", MAX_TITLE)
    demo = Demo(
        piece_reader.world,
        root.number("seconds", 0.01, MAX_SECONDS) or min(last + _CLOSING_SECONDS, MAX_SECONDS),
        cues,
        start,
        Path(file or "").stem if title is None else title,
        root.choice("theme", themes()) or DEFAULT_THEME,
        root.flag("counter"),
        look,
    )
    source.finish()
    return demo


def _translated(cue: Cue) -> Cue:
    """For the shipped demos alone: a user's own words stay as they were written."""
    return replace(
        cue,
        caption=cue.caption and _(cue.caption),
        card=cue.card and TitleCard(_(cue.card.title), _(cue.card.text)),
        callouts=tuple(callout._replace(text=_(callout.text)) for callout in cue.callouts),
    )


def read_rule_ahead(text: str, file: File) -> None:
    """Call this in a thread, and reading the demo will not wait for a large rule file."""
    with suppress(GliderError):
        _world_of(TomlFile(text, file, FORMAT).root, text, file)


def _world_of(root: TomlTable, text: str, file: File) -> World:
    with looking_beside(*([Path(file)] if file else [])), carrying(packed_rules(text)):
        return _read_world(root)


def _read_world(root: TomlTable) -> World:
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
