"""Changing the sandbox's rule and surface, and filling it with soups."""

from game.base.i18n import _
from game.formats.document import Document
from game.life.world import World
from game.play.soups import new_soup, next_seed
from game.play.timeline import Provenance
from game.screens.dialogs.world import WorldDialog
from game.screens.sandbox.threaded import ThreadedScreen


class WorldChanger:
    """Begins new runs on a screen's board, each of which can be undone."""

    def __init__(self, screen: ThreadedScreen) -> None:
        self._screen, self._app = screen, screen.app

    def new_soup(self, world: World) -> None:
        density, seed = self._app.settings.soup_density / 100, next_seed(self._app.settings.soup_seed)
        blank, source = Document(world=world), Provenance(random=True)
        self._screen.send(
            lambda sandbox, _progress: sandbox.start_over(blank, source, new_soup(world, density, seed)),
            lambda _nothing: None if world.finite else self._screen.view.fit(at_once=True),
        )

    def run_soup(self, world: World | None = None) -> None:
        world = world or self._screen.shown.world
        self._screen.change_pace(world)
        self.new_soup(world)
        self._screen.clock.run(True)

    def ask(self) -> None:
        shown, status = self._screen.shown, self._screen.status
        script = status.script if status else None
        is_spare = not shown.population or bool(script and script.source.random and not script.edited)
        self._app.open(WorldDialog(self._app, shown.world, self.change, self.run_soup, is_spare))

    def change(self, world: World) -> None:
        def tell(all_fitted: bool) -> None:
            if not all_fitted:
                self._app.say(_("Some cells did not fit in the new world. Undo brings them back."))

        if world != self._screen.shown.world:
            self._screen.change_pace(world)
            self._screen.send(lambda sandbox, _progress: sandbox.change_world(world), tell)
