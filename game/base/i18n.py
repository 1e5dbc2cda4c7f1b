"""Translation through gettext. The command line stays in English; the window picks a language."""

import gettext
import io
from functools import cache
from string import Formatter

from game.base.paths import shipped

LANGUAGES = {"en": "English", "ru": "Русский"}

_catalogue = gettext.NullTranslations()


def use_language(code: str) -> None:
    """Translate into this language from now on; an unknown one means English."""
    global _catalogue
    _catalogue = _load(code if code in LANGUAGES else "en")


@cache
def _load(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    import polib

    # Compiled on loading, so that no binary catalogue can fall behind its source.
    source = polib.pofile(str(shipped("assets") / "locale" / f"{code}.po"))
    return gettext.GNUTranslations(io.BytesIO(source.to_binary()))


class _Numbers(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        # English groups thousands with commas, which elsewhere read as decimal points.
        return text.replace(",", " ") if format_spec == "," and translating() else text


class _Text(str):
    """A translation, whose `{n:,}` fields follow its language."""

    def format(self, *args: object, **fields: object) -> str:
        return _Numbers().vformat(self, args, fields)


def number(n: int) -> str:
    return _Numbers().format_field(n, ",")


def translating() -> bool:
    return bool(_catalogue.info())


def _(text: str) -> str:
    """The text in the current language."""
    found = _catalogue.gettext(text) if text else ""
    return found if found is text else _Text(found)


def ngettext(one: str, many: str, count: int) -> str:
    """The form of a text that suits the count, in the current language."""
    return _catalogue.ngettext(one, many, count)


def N_(text: str) -> str:
    """Mark a text in a table for translation; `_` translates it where it is shown."""
    return text
