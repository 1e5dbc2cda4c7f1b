"""What the player has chosen, kept between runs."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields

from game.base.paths import home
from game.base.store import Json, Store

FORMAT = 1
MOST_SCALE = 4


@dataclass(frozen=True)
class Settings:
    """The player's choices, with their defaults."""

    theme: str = "phosphor"
    afterglow: bool = True
    scanlines: bool = False
    bloom: bool = False
    reduced_motion: bool = False
    scale: int = 0
    """Window pixels to an interface pixel; 0 follows the window's size."""
    volume: int = 6
    """0 to 10."""
    muted: bool = False
    language: str = ""
    """Empty for the system's."""
    keys: dict[str, list[str]] = field(default_factory=dict)
    """The actions whose keys differ from the defaults."""
    recent: list[str] = field(default_factory=list)
    minimap: bool = True
    gif: bool = False
    """Record clips as GIF rather than MP4."""
    clip_sound: bool = False
    """Whether MP4 clips made in the window carry the game's sounds."""
    show_keys: bool = False
    big_cursor: bool = False
    soup_density: int = 35
    """Per cent."""
    soup_seed: int = 0
    """0 makes every soup a new one."""
    player: str = ""
    """The name on the last hand-in."""


def _parse(data: Json) -> Settings:
    known = {each.name: data[each.name] for each in fields(Settings) if each.name in data}
    settings, defaults = Settings(**known), Settings()
    typed = all(type(value) is type(getattr(defaults, name)) for name, value in known.items())
    if not typed or not all(isinstance(texts, list) for texts in settings.keys.values()):
        raise TypeError
    if not all(
        isinstance(text, str) for texts in (settings.recent, *settings.keys.values()) for text in texts
    ):
        raise TypeError
    ranges = (
        (settings.volume, 10),
        (settings.scale, MOST_SCALE),
        (settings.soup_density, 100),
        (settings.soup_seed, 10**9),
    )
    if not all(0 <= value <= most for value, most in ranges):
        raise ValueError
    return settings


def settings_store(notify: Callable[[str], None]) -> Store[Settings]:
    return Store(home() / "settings.json", FORMAT, Settings(), _parse, asdict, notify)
