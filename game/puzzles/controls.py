"""Which controls a level shows. Each arrives when it is first useful, but its key works from the start."""

from game.life.rule import LIFE
from game.life.world import Edges
from game.puzzles.session import Session

FIRST_LEVEL = "three-is-company"
_SHORT_RUN = 12
_FEW_CELLS = 4
_FEW_GENERATIONS = 3
_COUNTED_AREA = 500


def is_bare(session: Session) -> bool:
    """Whether to show only the board, the brief and Run: in the game's first level, until it has been run."""
    return session.level.id == FIRST_LEVEL and not (session.record.won or session.has_run)


def counts_at_first(session: Session) -> bool:
    """Neighbour counts start switched on, in place of the forecast, where little time passes."""
    level = session.level
    return level.generations == 1 or (
        level.generations <= _FEW_GENERATIONS and level.world.rect.area <= _COUNTED_AREA
    )


def withheld(session: Session, needs_camera: bool) -> set[str]:
    """The controls that would be of no use yet. `needs_camera` if the cells are small or out of view."""
    level, history, bare = session.level, session.attempt.history, is_bare(session)
    single = level.tools.cells + sum(level.tools.stamps.values()) <= 1
    useful = {
        "help hint guide menu": not bare,
        "counts": not bare and (level.tools.cells > 0 or counts_at_first(session)),
        "undo redo": not single and (history.can_undo or history.can_redo),
        "draw erase": level.tools.cells > _FEW_CELLS,
        "hand fit": needs_camera and not bare,
        "cursor": level.id != FIRST_LEVEL,
        "reset": level.horizon > 1 or session.clock.generation > 0,
        "step step_back timeline forecast": level.horizon > 1,
        "speed": level.horizon > _SHORT_RUN,
        "world": (level.world.rule, level.world.edges) != (LIFE, Edges.BOUNDED),
    }
    return {name for names, wanted in useful.items() if not wanted for name in names.split()}
