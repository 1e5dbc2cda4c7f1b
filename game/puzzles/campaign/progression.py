"""A player's way through the chapters: what is open, what comes next, and what has been earned."""

from collections.abc import Iterable, Sequence

from game.base.i18n import _, ngettext
from game.puzzles.campaign.chapters import Chapter, Entry
from game.puzzles.campaign.progress import PlayerProgress, Record, Stars

OPEN_AT_ONCE = 3
"""So many unsolved levels of each chapter can be played, so that nobody is stuck on one."""
_UNPLAYED = Record()


def stars_to_open(chapter: Chapter, bonus: Entry) -> int:
    """Never more than two a level: a hint costs its star for good, and must not bar the way."""
    levels = len(chapter.entries)
    return min(2 * levels, 3 * levels // 2 + 3 * chapter.bonus.index(bonus))


class Campaign:
    """Some chapters as one player stands in them. A shared pack is always open, and opens no other."""

    def __init__(self, chapters: Sequence[Chapter], progress: PlayerProgress) -> None:
        self.chapters, self.progress = chapters, progress
        self._homes = {entry: chapter for chapter in chapters for entry in chapter.every}
        self._story = [chapter for chapter in chapters if not chapter.shared]
        self._story_levels = [entry for chapter in self._story for entry in chapter.every]

    def stars(self, entry: Entry) -> Stars:
        return self.progress.records.get(entry.key, _UNPLAYED).stars

    def won(self, entry: Entry) -> bool:
        return self.stars(entry)[0]

    def wins(self) -> set[Entry]:
        return set(filter(self.won, self._homes))

    def star_totals(self, entries: Iterable[Entry] | None = None) -> tuple[int, int]:
        """How many stars are earned, and how many there are: in these levels, or in the campaign."""
        every = [
            star
            for entry in (self._story_levels if entries is None else entries)
            for star in self.stars(entry)
        ]
        return sum(every), len(every)

    def complete(self, chapter: Chapter) -> bool:
        """A pack's broken levels are not held against the player."""
        sound = [entry for entry in chapter.entries if not chapter.shared or entry.level]
        return bool(sound) and all(map(self.won, sound))

    def finished(self) -> bool:
        return all(map(self.complete, self._story))

    def chapter_of(self, entry: Entry) -> Chapter:
        return self._homes[entry]

    def wins_lacking(self, chapter: Chapter) -> int:
        """How many more wins open a chapter; 0 if it is open."""
        if chapter.shared or any(map(self._theirs, chapter.every)):
            return 0
        return max(0, chapter.heading.opens_at - sum(map(self.won, self._story_levels)))

    def _theirs(self, entry: Entry) -> bool:
        """Whether the player has a level already, whatever the gates say."""
        return self.won(entry) or entry.key in self.progress.kept_open

    def opened(self, chapter: Chapter) -> list[Entry]:
        if self.wins_lacking(chapter):
            return []
        earned = self.star_totals(chapter.every)[0]
        reached = {
            *[entry for entry in chapter.entries if not self.won(entry)][
                : None if chapter.shared else OPEN_AT_ONCE
            ]
        }
        reached |= {entry for entry in chapter.bonus if earned >= stars_to_open(chapter, entry)}
        return [entry for entry in chapter.every if entry in reached or self._theirs(entry)]

    def closed(self) -> dict[Chapter | Entry, str]:
        """The chapters and bonus levels still to be opened, with their names."""
        found: dict[Chapter | Entry, str] = {}
        for chapter in self.chapters:
            if self.wins_lacking(chapter):
                found[chapter] = _(chapter.title)
            found |= {entry: _("a bonus level") for entry in chapter.bonus if self.why_locked(entry)}
        return found

    def why_locked(self, entry: Entry) -> str:
        """What would open a level; nothing if it is open."""
        chapter = self.chapter_of(entry)
        if entry in self.opened(chapter):
            return ""
        if n := self.wins_lacking(chapter):
            text = ngettext("Win {n} more level, in any chapter.", "Win {n} more levels, in any chapter.", n)
        elif entry in chapter.bonus:
            n = stars_to_open(chapter, entry) - self.star_totals(chapter.every)[0]
            text = ngettext("Earn {n} more star in this chapter.", "Earn {n} more stars in this chapter.", n)
        else:
            text = _("Win another level of this chapter to open this one.")
        return text.format(n=n)

    def resumed(self) -> Entry | None:
        """Where a returning player goes on: at or after the level that was last begun."""
        by_key = {entry.key: entry for entry in self._homes}
        last = next((by_key[key] for key in reversed(list(self.progress.records)) if key in by_key), None)
        return self.following(last) or self.following()

    def following(self, after: Entry | None = None) -> Entry | None:
        """The level to play next: on in its chapter, then in the campaign. Bonus levels come last."""
        here = self.chapter_of(after) if after else self._story[0]
        kin = [here] if here.shared else self._story
        opened = {entry for chapter in kin for entry in self.opened(chapter)}
        others = *kin[kin.index(here) + 1 :], *kin[: kin.index(here)]
        onward = here.entries[here.entries.index(after) :] if after in here.entries else ()
        order = (
            *onward,
            *(entry for chapter in (here, *others) for entry in chapter.entries),
            *(entry for chapter in (here, *others) for entry in chapter.bonus),
        )
        return next(
            (entry for entry in order if entry in opened and not self.won(entry) and entry.level), None
        )
