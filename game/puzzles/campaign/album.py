"""The cards that a player has earned, and how the others are to be found."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from game.life.lattice import SQUARE
from game.life.pose import orientations
from game.puzzles.campaign.chapters import Chapter, Entry, chapters
from game.puzzles.campaign.field_guide import Card, cards
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.forecast.objects import alone, fleet_of
from game.puzzles.forecast.outlook import COMMON_SHIPS, ship_shapes
from game.puzzles.forecast.story import Body, Collision, Starter, Story
from game.puzzles.judging.bitboard import bitboard_of


class GuidePage(NamedTuple):
    """A card in the field guide, and the title of the first level that gives it."""

    card: Card
    found: bool
    source: str


class CardAlbum:
    """The field guide as one player has it."""

    def __init__(self, progress: PlayerProgress) -> None:
        self._progress = progress

    def pages(self, packs: Iterable[Chapter]) -> Iterator[GuidePage]:
        """The game's cards, and then those that these packs bring."""
        earned, entries = self.earned(), _entries()
        yield from (GuidePage(card, id in earned, _source(id, entries)) for id, card in cards().items())
        for pack in packs:
            for id, card in pack.cards.items():
                # All of a pack's levels are open, so only a card that is nothing but a reward has to be won.
                source, needed = _source(id, pack.every), (e.level.cards for e in pack.every if e.level)
                free = not source or any(id in ids for ids in needed)
                yield GuidePage(card, free or id in self._rewards(pack.every), source)

    def earned(self) -> set[str]:
        """Those seen or found, the rewards of levels that are won, and those that nothing gives."""
        entries = _entries()
        free = {id for id in cards() if not _source(id, entries)}
        return cards().keys() & {*self._progress.seen_cards, *self._rewards(entries), *free}

    def _rewards(self, entries: Iterable[Entry]) -> set[str]:
        """Of those levels that are won."""
        levels = ((entry.level, entry.path) for entry in entries if entry.level and entry.level.rewards)
        return {
            id for level, path in levels if self._progress.record(level, path).won for id in level.rewards
        }

    def earn(self, ids: Iterable[str]) -> list[Card]:
        """Keep these cards; gives those that are new to the player."""
        new = [
            cards()[id] for id in dict.fromkeys(ids) if id in cards() and id not in self._progress.seen_cards
        ]
        if new:
            self._progress.see_cards(card.id for card in new)
        return new


@cache
def _entries() -> tuple[Entry, ...]:
    """The campaign's levels that may name a card. Reading the others too would hold up the window."""
    texts = ((entry, entry.text) for chapter in chapters() for entry in chapter.every)
    return tuple(entry for entry, text in texts if "cards" in text or "rewards" in text)


def _source(card: str, entries: Iterable[Entry]) -> str:
    levels = (entry.level for entry in entries if entry.level)
    return next((level.title for level in levels if card in (*level.cards, *level.rewards)), "")


def cards_shown(story: Story, until: int) -> list[str]:
    """The cards whose every reaction a run has played out by a generation."""
    seen = {_reaction(story, each) for each in story.collisions if each.over(until)}
    return [id for id in cards() if seen and (wanted := _reactions_of(id)) and wanted <= seen]


@cache
def _reactions_of(id: str) -> set[Hashable]:
    """None unless the card is about collisions and nothing else: all that is on it must take part in one."""
    card = cards()[id]
    surface = bitboard_of(card.world)
    fleet = fleet_of(surface, ship_shapes(COMMON_SHIPS, {}))
    starters = [Starter(surface.bits(cells), name) for name, cells in card.objects]
    if not any(fleet.ship(starter.bits) for starter in starters):
        return set()
    story = Story(
        surface, fleet, starters, alone(surface, surface.bits(card.pattern)), card.generations, False
    )
    collisions = [each for each in story.collisions if each.over(card.generations)]
    involved = {body for each in collisions for body in (*each.ships, *each.standing)}
    return {_reaction(story, each) for each in collisions} if involved >= set(story.cast(0)) else set()


def _reaction(story: Story, collision: Collision) -> Hashable:
    """All that makes two collisions the same reaction, wherever they happen and whichever way round."""

    def courses(ships: list[Body]) -> Hashable:
        """Each ship's name, and whether it flies with, across or against each that came in."""
        came = [body.ship.velocity for body in collision.ships if body.ship]
        flying = [body.ship for body in ships if body.ship]
        return tuple(
            sorted(
                (ship.name, *sorted(ship.velocity[0] * u + ship.velocity[1] * v for u, v in came))
                for ship in flying
            )
        )

    surface, layouts = story.surface, frozenset[object]()
    if collision.ash and not collision.unharmed:
        # Where the ash lies from what stood there tells a pulled block from a pushed one.
        before = sum(body.at(collision.generation - 1) for body in collision.standing if body.steady)
        layout = surface.pattern(before).with_state(2) | surface.pattern(collision.ash)
        layouts = frozenset(pose.orient(layout, SQUARE).cropped() for pose in orientations(SQUARE))
    standing = story.names(collision.standing, collision.generation)
    return (
        surface.world.rule,
        courses(collision.ships),
        standing,
        collision.wall,
        courses(collision.sent),
        collision.unharmed,
        layouts,
    )
