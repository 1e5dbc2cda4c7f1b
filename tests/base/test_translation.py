"""The Russian catalogue is whole, safe to format and drawable, and gettext really uses it."""

import re
from collections import Counter

import polib
import pygame
import pytest

from game.base.i18n import _, ngettext, use_language
from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.field_guide import MAX_TEXT, MAX_TITLE, cards
from game.render.text import lettering
from tests.catalogue import TRANSLATIONS, Text, collect, marked, synchronise, text_of

ADVICE = "run `python -m tests.catalogue`, then translate what it lists"


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")


@pytest.fixture(scope="module")
def entries():
    return polib.pofile(str(TRANSLATIONS["ru"]))


@pytest.fixture(scope="module")
def texts():
    return collect()


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def braces(text):
    """Placeholders with their format specs, and any other brace, which `format` would trip over."""
    return Counter(re.findall(r"\{\{|\}\}|\{[^{}]*\}|[{}]", text))


def test_nothing_is_untranslated(entries, texts):
    translated = {text_of(entry) for entry in entries.translated_entries()}
    assert [text.english for text in texts if text not in translated] == [], ADVICE


def test_nothing_is_unused(entries, texts):
    assert [entry.msgid for entry in entries if text_of(entry) not in texts] == [], ADVICE


def test_no_text_has_two_entries(entries):
    assert [text for text, count in Counter(entry.msgid for entry in entries).items() if count > 1] == []


def test_placeholders_are_those_of_the_original(entries):
    assert [
        form
        for entry in entries.translated_entries()
        for form in forms(entry)
        if braces(form) != braces(entry.msgid_plural or entry.msgid)
    ] == []


def test_plurals_have_three_forms(entries):
    assert {tuple(entry.msgstr_plural) for entry in entries if entry.msgid_plural} == {(0, 1, 2)}


def test_the_font_draws_every_character(entries):
    def picture(char):
        return pygame.image.tobytes(lettering(char, (255, 255, 255)), "RGB")

    # A refused character is drawn as "?", and one that the font lacks as its blank or its box.
    stand_ins = {picture("?"), picture(" "), picture("\u4e00"), picture("\u2605")}
    used = {char for entry in entries for form in forms(entry) for char in form} - set("? \n")
    assert sorted(char for char in used if picture(char) in stand_ins) == []


def test_titles_and_briefs_keep_to_their_room():
    use_language("ru")
    levels = [entry.level for chapter in chapters() for entry in chapter.entries]
    rooms = [
        *((chapter.title, 17) for chapter in chapters()),
        *((chapter.blurb, 66) for chapter in chapters()),
        *((level.title, 24) for level in levels),
        *((level.brief, 190) for level in levels),
        *((card.title, MAX_TITLE) for card in cards().values()),
        *((card.text, MAX_TEXT) for card in cards().values()),
    ]
    assert [_(text) for text, room in rooms if len(_(text)) > room] == []


def test_russian_translates():
    use_language("ru")
    assert (_("Glider"), _("not in the catalogue"), _("")) == ("Глайдер", "not in the catalogue", "")


@pytest.mark.parametrize(
    ("noun", "counts"),
    [("клетка", (1, 21, 101)), ("клетки", (2, 4, 23)), ("клеток", (0, 5, 11, 12, 14, 111))],
)
def test_russian_nouns_agree_with_their_counts(noun, counts):
    use_language("ru")
    assert all(noun in ngettext("{n} cell is extra.", "{n} cells are extra.", n) for n in counts)


@pytest.mark.parametrize("code", ["en", "fr", "", "../locale/ru"])
def test_any_other_language_is_english(code):
    use_language("ru")
    use_language(code)
    assert (_("Glider"), ngettext("cell", "cells", 21)) == ("Glider", "cells")


def test_marked_literals_are_found_in_reading_order():
    source = 'f(_("a" "b").format(n=N_("c")), _(name), g("no"))\nngettext("one", "many", 3)'
    assert list(marked(source)) == [Text("ab"), Text("c"), Text("one", "many")]


def test_synchronising_keeps_adds_and_drops(tmp_path):
    path = tmp_path / "ru.po"
    path.write_text('msgid "Old"\nmsgstr "x"\n\nmsgid "Kept"\nmsgstr "y"\n', encoding="utf-8")
    wanted = {Text("cell", "cells"): ["a.py"], Text("Kept"): ["b.py"]}
    assert synchronise(path, wanted) == [Text("cell", "cells")]
    saved = [(entry.msgid, forms(entry)) for entry in polib.pofile(str(path))]
    assert saved == [("cell", ["", "", ""]), ("Kept", ["y"])]
