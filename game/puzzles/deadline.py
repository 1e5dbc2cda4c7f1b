"""When a level must be won, in words."""

from game.base.i18n import _
from game.puzzles.level import Level


def deadline_text(level: Level) -> str:
    if level.earliest == level.generations:
        text = _("In generation {last}.")
    else:
        text = _("In generations {first} to {last}.") if level.earliest > 1 else _("By generation {last}.")
    hold = " " + _("It must last {n} more.").format(n=level.hold) if level.hold else ""
    return text.format(first=level.earliest, last=level.generations) + hold
