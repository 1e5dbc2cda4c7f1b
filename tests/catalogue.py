"""Every English text a player can see. `python -m tests.catalogue` brings the translations into line."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib

import game
from game.base.i18n import LANGUAGES
from game.base.paths import shipped
from game.circuits.catalogue import builtin_parts
from game.play.stamps import builtin_stamps
from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.field_guide import cards
from game.puzzles.files.reader import load_level
from game.render.theme import themes
from game.studio.files.reading import load_demo, shipped_demos

PACKAGE = Path(game.__file__).parent
TRANSLATIONS = {code: shipped("assets") / "locale" / f"{code}.po" for code in LANGUAGES if code != "en"}

_TEXT_ARGUMENTS = {"_": 1, "N_": 1, "ngettext": 2}


class Text(NamedTuple):
    english: str
    plural: str = ""


def marked(source: str) -> Iterator[Text]:
    """The literals given to `_`, `N_` and `ngettext` in Python source, in reading order."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = call.args[: _TEXT_ARGUMENTS.get(ast.unparse(call.func), 0)]
        if texts and all(isinstance(text, ast.Constant) for text in texts):
            yield Text(*(text.value for text in texts))


def _in_data() -> Iterator[tuple[str, list[str]]]:
    """Each place outside the code that holds texts, with its texts."""
    for chapter in chapters():
        yield "chapter", [chapter.title, chapter.blurb]
        for entry in chapter.every:
            level = load_level(entry.path)
            yield f"level {level.title}", [level.title, level.brief, *level.hints]
            yield f"level {level.title}", [machine.name for machine in level.machines]
    for part in builtin_parts().values():
        yield f"part {part.id}", [part.name, part.about]
    for card in cards().values():
        yield f"card {card.id}", [card.title, card.text]
    for stamp in builtin_stamps().values():
        yield f"stamp {stamp.id}", [stamp.name, stamp.description]
    for theme in themes().values():
        yield "theme", [theme.name]
    for name, path in shipped_demos().items():
        demo = load_demo(path)
        yield f"demo {name}", [demo.title, *demo.texts]


def collect() -> dict[Text, list[str]]:
    """Every text, in a stable order, with the places that use it."""
    uses = [
        (text, path.relative_to(PACKAGE.parent).as_posix())
        for path in sorted(PACKAGE.rglob("*.py"), key=Path.as_posix)
        for text in marked(path.read_text(encoding="utf-8"))
    ]
    uses += [(Text(english), place) for place, texts in _in_data() for english in texts if english]
    places: dict[Text, list[str]] = {}
    for text, place in dict.fromkeys(uses):
        places.setdefault(text, []).append(place)
    return places


def text_of(entry: polib.POEntry) -> Text:
    return Text(entry.msgid, entry.msgid_plural)


def synchronise(path: Path, texts: dict[Text, list[str]]) -> list[Text]:
    """Give the file exactly these texts, keeping its translations; returns those still to translate."""
    po = polib.pofile(str(path), wrapwidth=110)
    known = {text_of(entry): entry for entry in po}
    po[:] = [known.get(text) or _blank(text) for text in texts]
    for entry in po:
        entry.comment = ", ".join(texts[text_of(entry)])
    po.save(newline="\n")
    return [text_of(entry) for entry in po if not entry.translated()]


def _blank(text: Text) -> polib.POEntry:
    forms = dict.fromkeys(range(3), "") if text.plural else {}
    return polib.POEntry(msgid=text.english, msgid_plural=text.plural, msgstr_plural=forms)


if __name__ == "__main__":
    for file in TRANSLATIONS.values():
        missing = synchronise(file, collect())
        print(f"{file.name}: {len(missing)} untranslated", *(text.english for text in missing), sep="\n  ")
