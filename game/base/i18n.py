"""Translation through gettext. The command line stays in English; the window picks a language."""

import gettext
import io

from game.base.paths import shipped

LANGUAGES = {"en": "English", "ru": "Русский"}

_catalogue = gettext.NullTranslations()


def use_language(code: str) -> None:
    """Translate into this language from now on; an unknown one means English."""
    global _catalogue
    source = shipped("assets") / "locale" / f"{code}.po"
    if code in LANGUAGES and source.is_file():
        import polib

        # Compiled on loading, so that no binary catalogue can fall behind its source.
        _catalogue = gettext.GNUTranslations(io.BytesIO(polib.pofile(str(source)).to_binary()))
    else:
        _catalogue = gettext.NullTranslations()


def _(text: str) -> str:
    """The text in the current language."""
    return _catalogue.gettext(text) if text else ""


def ngettext(one: str, many: str, count: int) -> str:
    """The form of a text that suits the count, in the current language."""
    return _catalogue.ngettext(one, many, count)


def N_(text: str) -> str:
    """Mark a text in a table for translation; `_` translates it where it is shown."""
    return text
