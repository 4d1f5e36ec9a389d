"""Each catalogue against the texts in the code."""

import re
from functools import cache
from string import Formatter

import pytest

from bot.chat.commands import FEATURES
from bot.chat.translator import command_texts
from bot.cli import catalogues
from bot.language.catalogue import ENGLISH, LANGUAGES, read_catalogue

template = cache(catalogues.template)
translated = pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {ENGLISH}))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def entries(catalogue):
    return {(each.context, *forms(each.id)): each for each in catalogue if each.id}


def fields(text):
    return {name for _before, name, _format, _how in Formatter().parse(text) if name is not None}


def commands_in(text):
    return set(re.findall(r"(?<![\w}])/[a-z]+(?: [a-z_]+:\w*)?", text))


@translated
def test_every_text_is_translated_and_none_is_left_over(language):
    found = entries(read_catalogue(language))
    assert found.keys() == entries(template()).keys(), "run python -m bot.cli.catalogues"
    assert not [key for key, each in found.items() if each.fuzzy or not all(forms(each.string))]


@translated
def test_translations_keep_their_fields_commands_and_markup(language):
    catalogue, wrong = read_catalogue(language), []
    for entry in entries(catalogue).values():
        english = forms(entry.id)[-1]
        # A plural form may leave out its number, or add it.
        free = {"n"} if entry.pluralizable else set()
        wanted = fields(english) - free, commands_in(english), english.count("**")
        for text in filter(None, forms(entry.string)):
            if (fields(text) - free, commands_in(text), text.count("**")) != wanted:
                wrong.append((english, text))
        assert len(forms(entry.string)) == (catalogue.num_plurals if entry.pluralizable else 1)
    assert not wrong


@translated
def test_the_texts_of_commands_and_boxes_fit_discords_limits(language):
    catalogue = read_catalogue(language)
    limits = dict.fromkeys(command_texts(FEATURES), 100)
    limits |= dict.fromkeys(("Type moves", "One or many", "Find a card", "Which card?"), 45)
    texts = {catalogue[each].string: most for each, most in limits.items() if each in catalogue}
    assert not [text for text, most in texts.items() if len(text) > most]


def test_texts_are_found_inside_f_strings_with_their_notes_and_contexts(tmp_path, monkeypatch):
    (tmp_path / "screen.py").write_text(
        "# Translators: a verb,\n# on a button.\n"
        "text = f\"{pgettext('button', 'Draw')}: {ngettext('{n} card', '{n} cards', 2)}\"\n"
    )
    monkeypatch.setattr(catalogues, "SOURCE", tmp_path)
    found = entries(catalogues.template())
    assert found["button", "Draw"].auto_comments == ["a verb, on a button."]
    assert found[None, "{n} card", "{n} cards"].auto_comments == []


def test_a_new_language_is_one_new_catalogue(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    assert catalogues.update("pl", template()) == len(template())
    (file,) = tmp_path.iterdir()
    assert file.name == "pl.po"
    assert "nplurals=3" in file.read_text(encoding="utf-8")
