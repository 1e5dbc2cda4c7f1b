"""Where a creature can go: the sandbox, the stamps, a clip, a level or a file."""

from pathlib import Path

from game.base.errors import GliderError
from game.base.files import slug
from game.base.i18n import N_, _
from game.breeder import results
from game.breeder.aims import Aim, PictureAim
from game.breeder.breeding import Creature
from game.breeder.levels import level_of_creature
from game.breeder.playing import ShowTimes
from game.formats.writing import save
from game.play.autosave import boards_folder
from game.play.stamps import save_stamp
from game.puzzles.campaign.chapters import adopt
from game.puzzles.files.writer import level_text
from game.puzzles.level import Level
from game.screens.dialogs.file_browser import SaveDialog, remember
from game.screens.puzzle.exporting import export_demo
from game.screens.sandbox.screen import SandboxScreen
from game.studio.demo import Cue, Demo, Framing
from game.ui.app import App
from game.ui.dialog import Ask, Prompt, Working


def to_sandbox(app: App, aim: Aim, creature: Creature) -> None:
    app.open(SandboxScreen(app, results.document(aim, creature)))
    if isinstance(aim, PictureAim):  # At the sandbox's usual speed it would be gone before it was seen.
        app.say(_("This is the seed. Step to generation {n:,} to see the picture.").format(n=aim.generations))


def to_stamps(app: App, aim: Aim, creature: Creature) -> None:
    def keep(name: str) -> None:
        if not name:
            raise GliderError(_("Give the stamp a name."))
        save_stamp(name, aim.cells(creature.seed, creature.blocks), aim.world.rule)
        app.say(_("{name} is now among your stamps.").format(name=name))

    app.open(Prompt(app, _("Name the stamp"), results.title(aim, creature), keep))


def to_clip(app: App, aim: Aim, creature: Creature) -> None:
    export_demo(app, creature_demo(aim, creature, app.theme.id), app.settings.gif)


def creature_demo(aim: Aim, creature: Creature, theme: str) -> Demo:
    """What the showcase plays, with the claim as its last caption."""
    generations, before, during, _after = ShowTimes.of(aim, creature)
    view = Framing.around(aim.view, aim.world.rule.lattice).padded(0.1)
    cues = (
        Cue(0, speed=0, view=view, caption=_("The seed"), lasts=2 * before),
        Cue(2 * before, generations, over=during, ease="linear"),
        Cue(2 * before + during, caption=results.claim(aim, creature.score)),
    )
    start = aim.cells(creature.seed, creature.blocks)
    return Demo(aim.world, cues[-1].time + 3, cues, start, theme=theme, counter=True)


def to_level(app: App, aim: Aim, creature: Creature) -> None:
    def keep(level: Level) -> None:
        path = adopt(level_text(level), level.title)
        news = _("{name} is now among your levels.").format(name=level.title)
        ask = Ask(
            app, _("A new level"), f"{news}\n\n{_(level.brief)}", (_("Play it"), lambda: app.open_file(path))
        )
        ask.last_choice = _("Not now")
        app.open(ask)

    app.open(
        Working(app, _("A new level"), lambda progress: level_of_creature(aim, creature, progress), keep)
    )


def to_file(app: App, aim: Aim, creature: Creature) -> None:
    document = results.document(aim, creature)

    def write(path: Path) -> None:
        save(document, path)
        remember(app, path)
        app.say(_("Saved {file}").format(file=path))

    app.open(SaveDialog(app, boards_folder() / f"{slug(document.name)}.rle", {".rle": "RLE"}, write))


OUTLETS = {
    "to_sandbox": (to_sandbox, N_("Sandbox"), N_("Carry into the sandbox"), "pencil"),
    "keep_stamp": (to_stamps, N_("Stamp"), N_("Save as a stamp..."), "stamp"),
    "export_clip": (to_clip, N_("Clip"), N_("Export it as a clip"), "record"),
    "save_level": (to_level, N_("Level"), N_("Make a level of it"), "bulb"),
}
"""For each action: what it does, its button's word, its label and its icon."""
