"""`gliderworks record`: a demo, a pattern or a level's solution as a clip or a still, with no display."""

import argparse
import os
import re
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from game.base.errors import GliderError, UsageError, quoted, suggestion
from game.base.files import decode, write_file
from game.base.i18n import LANGUAGES, use_language
from game.base.jobs import Progress
from game.cli.life3d import CubeFlags
from game.cli.options import NAMED_SIZES, add_world_flags, as_usage, overrides, resolution
from game.cli.progress import progress_bar
from game.cli.record_print import add_print_flags, generation_number, is_for_print, sheets
from game.cli.record_turntable import add_turntable_flags, record_turntable, refuse_turntable_flags
from game.formats.document import Document
from game.formats.placing import Overrides
from game.formats.reading import content_of, parse_bytes
from game.formats.rle3_signature import IsRle3
from game.life3d.cube import Cube
from game.puzzles.campaign.chapters import is_toml, overridden
from game.puzzles.files.hand_in import is_hand_in
from game.puzzles.files.pack_files import PACK_FILE
from game.puzzles.files.reader import parse_level
from game.puzzles.level import Level
from game.render.glyphs import glyph_warning
from game.render.theme import DEFAULT_THEME, themes
from game.studio.demo import MAX_SECONDS, Demo
from game.studio.encoding.clip import SUFFIXES, Clip, check_size, check_writable
from game.studio.files.reading import is_demo, parse_demo, shipped_demos
from game.studio.machine_clip import render_machine
from game.studio.pattern_demo import journey_demo, pattern_demo, pattern_still, start_of, still_generation
from game.studio.printing.saving import save_sheet
from game.studio.rendering import render
from game.studio.solution_demo import solution_demo
from game.studio.sound.cue_sounds import tunes_of
from game.studio.sound.soundtrack import RATE, Soundtrack
from game.studio.subtitles import subtitles


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"the shipped demos: {', '.join(shipped_demos())}"
    add = parser.add_argument
    add("file", metavar="FILE", help="a demo, level or pattern file, or the name of a shipped demo")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="a .mp4, .gif, .png or .svg file")
    add(
        "--resolution",
        type=resolution,
        metavar="WxH",
        help=f"or {', '.join(NAMED_SIZES)} (default 1280x720; GIF 640x360)",
    )
    add("--fps", type=int, metavar="N", help="frames a second (default 30; GIF 25, and at most 50)")
    add("--seconds", type=_seconds, metavar="S", help="the clip's length, or the moment that a still shows")
    add(
        "--to",
        type=generation_number,
        metavar="N",
        help="run a pattern to this generation, such as 300, 1e9 or 2^40; a .png shows it",
    )
    add("--theme", choices=list(themes()), help="instead of the demo's own")
    add("--sound", action="store_true", help="give an MP4 the game's own sounds")
    add("--audio", type=Path, metavar="FILE", help="give an MP4 a narration or music")
    add("--subtitles", type=Path, metavar="OUT.srt", help="also write the captions as subtitles")
    add("--no-captions", action="store_true", help="leave the captions out of the picture")
    add("--language", choices=list(LANGUAGES), default="en", help="of the game's own words in the picture")
    add_world_flags(parser)
    add_print_flags(parser)
    add_turntable_flags(parser)


def run(args: argparse.Namespace) -> int:
    cube_flags = CubeFlags.taken_from(args)
    if args.generations and len(args.generations) == 1 and args.output.suffix.lower() in (".mp4", ".gif"):
        if args.to is not None:
            raise UsageError("-g and --to mean the same for a clip; give one, not both")
        (args.to,), args.generations = args.generations, None  # As `run -g` means it.
    clip, chosen = None if is_for_print(args) else _clip(args), overrides(args)
    _check_flags(args)
    outputs = [path for path in (args.output, args.answers, args.subtitles) if path]
    for path in outputs:
        check_writable(path)
    source = _source(args.file)
    _check_distinct([source, *filter(None, [args.audio])], outputs)
    use_language(args.language)
    with _stopping_cleanly(), progress_bar("recording") as progress:
        try:
            try:
                subject = _subject(source, chosen)
            except IsRle3 as found:
                _record_cube(cube_flags.read(found.text, source, args).cube, clip, args, progress)
                return 0
            cube_flags.refuse()
            refuse_turntable_flags(args)
            for warning in subject.warnings if isinstance(subject, Document) else ():
                _warn(source, warning)
            if args.to is not None and not isinstance(subject, Document):
                raise UsageError("only a pattern can be run to a generation; a demo has cues for that")
            if isinstance(subject, Level) and (clip or args.answers):
                _require_solution(subject)
            if clip:
                _record(subject, source, clip, args, progress)
            else:
                _print(subject, source, args, progress)
        except UsageError:
            raise
        except GliderError as error:
            error.located(source)
            raise
    return 0


def _clip(args: argparse.Namespace) -> Clip:
    size, fps = ((640, 360), 25) if args.output.suffix.lower() == ".gif" else ((1280, 720), 30)
    if args.output.suffix.lower() not in SUFFIXES:
        raise UsageError("a recording's name ends in .mp4, .gif or .png, or in .svg for print", args.output)
    with as_usage():
        clip = Clip(args.output, args.resolution or size, fps if args.fps is None else args.fps)
    if args.seconds == 0 and clip.kind != ".png":
        raise UsageError("a clip lasts more than 0 seconds; for one picture, record a .png")
    return clip


def _check_flags(args: argparse.Namespace) -> None:
    """Refuse flags that this kind of output has no use for."""
    kind = args.output.suffix.lower()
    if (args.sound or args.audio) and kind != ".mp4":
        raise UsageError(f"only an .mp4 has sound; drop {'--sound' if args.sound else '--audio'}")
    if args.subtitles and kind not in (".mp4", ".gif"):
        raise UsageError("a still has no subtitles; record an .mp4, or drop --subtitles")
    if args.subtitles and args.subtitles.suffix.lower() != ".srt":
        raise UsageError("the name of the subtitles ends in .srt", args.subtitles)
    if args.to is not None and args.seconds is not None and kind not in (".mp4", ".gif"):
        raise UsageError("a still shows one moment; give --to or --seconds, not both")
    if is_for_print(args):
        for path in filter(None, (args.output, args.answers)):
            if path.suffix.lower() not in (".svg", ".png"):
                raise UsageError("the name of a still for print ends in .svg or .png", path)
        if args.resolution:
            with as_usage():
                check_size(args.resolution)


def _check_distinct(inputs: list[Path], outputs: list[Path]) -> None:
    def same(a: Path, b: Path) -> bool:
        return a.samefile(b) if os.path.exists(a) and os.path.exists(b) else a.absolute() == b.absolute()  # noqa: PTH110 (never raises)

    if any(same(a, b) for a in inputs for b in outputs):
        raise UsageError("the output would replace the input; choose another name")
    if any(same(a, b) for a, b in combinations(outputs, 2)):
        raise UsageError("two outputs have the same name; choose another")


def _source(name: str) -> Path:
    """The file of this name or, if there is none, the shipped demo."""
    demos = shipped_demos()
    if os.path.lexists(name):
        return Path(name)
    if name not in demos and re.fullmatch(r"[\w-]+", name):
        tail = suggestion(name, demos) or f"; the demos are {', '.join(demos)}"
        raise GliderError(f"there is no such file or shipped demo{tail}", name)
    return demos.get(name, Path(name))


def _subject(path: Path, chosen: Overrides) -> Demo | Level | Document:
    if os.path.isdir(path) or path.name.lower() == PACK_FILE:  # noqa: PTH112 (never raises)
        raise GliderError("a folder or a pack cannot be recorded whole; name one of its files")
    data = content_of(path)
    text = decode(data)
    if is_demo(text):
        return parse_demo(text, path, chosen)
    if is_hand_in(text):
        raise GliderError("this is a hand-in; `gliderworks play` replays its answers")
    return (
        overridden(parse_level(text, path), chosen)
        if is_toml(text)
        else parse_bytes(data, replace(chosen, keep_marks=True, keep_trees=True), path)
    )


def _require_solution(level: Level) -> None:
    if not level.solution:
        how = "build one in the editor" if level.contract else "`level solve --write` adds one"
        raise GliderError(f"this level has no [[solution]] to show; {how}")


def _print(
    subject: Demo | Level | Document, source: Path, args: argparse.Namespace, progress: Progress
) -> None:
    if isinstance(subject, Demo) and args.no_captions:
        subject = _uncaptioned(subject)
    made = sheets(subject, args, progress)
    drawn = (sheet for path, sheet in made.items() if path.suffix.lower() == ".png")
    _warn(source, glyph_warning(text for sheet in drawn for text in sheet.texts))
    for path, sheet in made.items():
        save_sheet(sheet, path, args.resolution)


def _record(
    subject: Demo | Level | Document, source: Path, clip: Clip, args: argparse.Namespace, progress: Progress
) -> None:
    seconds, captions = args.seconds, ""
    if isinstance(subject, Level) and subject.contract:
        machine, theme = subject.contract.machine(subject.solution), themes()[args.theme or DEFAULT_THEME]
        with _soundtrack([(0, "run")], args) as sound:
            render_machine(subject, machine, clip.path, clip.size, clip.fps, theme, progress, seconds, sound)
    else:
        demo = _demo(subject, clip, args, progress)
        captions = subtitles(demo, demo.seconds if seconds is None else seconds)
        demo = replace(_uncaptioned(demo) if args.no_captions else demo, theme=args.theme or demo.theme)
        _warn(source, glyph_warning(demo.texts))
        with _soundtrack(tunes_of(demo), args) as sound:
            render(demo, clip.path, clip.size, clip.fps, seconds, progress, sound)
    if args.subtitles:
        _warn(args.subtitles, "" if captions else "the clip has no captions, so this file is empty")
        write_file(args.subtitles, captions)


def _record_cube(cube: Cube, clip: Clip | None, args: argparse.Namespace, progress: Progress) -> None:
    if clip is None:
        raise UsageError("3D Life has no form for print; record an .mp4, a .gif or a plain .png")
    if args.subtitles:
        raise UsageError("a turntable clip has no captions; drop --subtitles")
    with _soundtrack([(0, "run")], args) as sound:
        record_turntable(cube, clip, args, progress, sound)


def _demo(subject: Demo | Level | Document, clip: Clip, args: argparse.Namespace, progress: Progress) -> Demo:
    if isinstance(subject, Demo):
        return subject
    if isinstance(subject, Level):
        return solution_demo(subject, subject.solution)
    world, start = subject.world, start_of(subject)
    if clip.kind == ".png":
        return pattern_still(world, start, args.to or still_generation(args.seconds or 0), progress)
    if args.to is not None:
        return journey_demo(world, start, args.to, args.seconds, progress)
    return pattern_demo(world, start, clip.fps, args.seconds, clip.kind == ".gif")


def _uncaptioned(demo: Demo) -> Demo:
    return replace(demo, cues=tuple(replace(cue, caption=None) for cue in demo.cues))


@contextmanager
def _soundtrack(tunes: Iterable[tuple[float, str]], args: argparse.Namespace) -> Iterator[Soundtrack | None]:
    if not args.audio:
        yield Soundtrack(tunes) if args.sound else None
        return
    from game.studio.sound.narration import open_narration  # PyAV is slow to load.

    with open_narration(args.audio) as narration:
        yield Soundtrack(tunes if args.sound else (), narration.read)
        if narration.goes_on(RATE // 4):
            _warn(
                args.audio, "it is longer than the clip, and is cut short; --seconds sets the clip's length"
            )


def _warn(path: Path, warning: str) -> None:
    if warning:
        print(f"{path}: warning: {warning}", file=sys.stderr)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", text) or float(text) > MAX_SECONDS:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds from 0 to {MAX_SECONDS}")
    return float(text)


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Being told to end, or losing the terminal, acts as Ctrl+C does: the draft is removed."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)
