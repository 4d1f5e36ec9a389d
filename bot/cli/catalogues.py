"""`python -m bot.cli.catalogues [LANGUAGE…]` brings the catalogues in line with the code."""

import argparse
import ast
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, pofile

from bot.chat.commands import FEATURES
from bot.chat.translator import command_texts
from bot.language import language_name
from bot.language.catalogue import ENGLISH, FOLDER, LANGUAGES, read_catalogue

SOURCE = Path(__file__).parents[1]
# Each function that marks a text, and how many of its first arguments are texts.
_MARKERS = {"_": 1, "N_": 1, "phrase": 1, "ngettext": 2, "nphrase": 2, "pgettext": 2}
_NOTE = "# Translators:"
_COMMAND_NOTE = "Shown in Discord's list of commands: 100 characters at most."


def template() -> Catalog:
    """Every text that is marked in the code, and those of the slash commands."""
    catalogue = Catalog()
    for path in sorted(SOURCE.rglob("*.py")):
        place = path.relative_to(SOURCE.parent).as_posix()
        for context, text, notes in _marked(path.read_text(encoding="utf-8")):
            catalogue.add(text, locations=[(place, 0)], auto_comments=notes, context=context)
    # A language is listed under its own name, so adding one changes no other catalogue.
    own_names = set(map(language_name, LANGUAGES))
    for text in command_texts(FEATURES):
        if text not in own_names:
            catalogue.add(text, auto_comments=[_COMMAND_NOTE])
    for message in catalogue:
        # Babel would take a percent sign for a field. The tests check the fields in braces.
        message.flags.clear()
    return catalogue


def update(language: str, texts: Catalog) -> int:
    """Add new texts to a catalogue and drop unused ones. Returns how many lack a translation."""
    path = FOLDER / f"{language}.po"
    catalogue = read_catalogue(language) if path.exists() else _new_catalogue(language)
    catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return sum(
        not (all(message.string) if message.pluralizable and message.string else message.string)
        for message in catalogue
        if message.id
    )


def _marked(source: str) -> Iterator[tuple[str | None, str | tuple[str, ...], list[str]]]:
    """Each marked text, with its context and notes.

    Babel's own extractor misses calls inside f-strings on Python 3.11.
    """
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    lines, previous = source.splitlines(), 0
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        marker = getattr(call.func, "id", "")
        arguments = call.args[: _MARKERS.get(marker, 0)]
        texts = tuple(str(each.value) for each in arguments if isinstance(each, ast.Constant))
        if texts:
            notes, previous = _notes(lines[previous : call.lineno]), call.lineno
            if marker == "pgettext":
                yield texts[0], texts[1], notes
            else:
                yield None, texts if len(texts) > 1 else texts[0], notes


def _notes(lines: list[str]) -> list[str]:
    """The first comment for translators among these lines, as one line."""
    from_note = dropwhile(lambda line: not line.startswith(_NOTE), map(str.strip, lines))
    comment = takewhile(lambda line: line.startswith("#"), from_note)
    note = " ".join(line.removeprefix(_NOTE).lstrip("# ") for line in comment)
    return [note] if note else []


def _new_catalogue(language: str) -> Catalog:
    return Catalog(
        language,
        header_comment=f"# solitaire-bot in {Locale.parse(language).english_name}.",
        project="solitaire-bot",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def _language(code: str) -> str:
    try:
        return str(Locale.parse(code.replace("-", "_")))
    except UnknownLocaleError as error:
        raise ValueError(code) from error


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", type=_language, help="such as it or zh_TW")
    texts = template()
    for language in parser.parse_args().languages or LANGUAGES:
        if language != ENGLISH:
            print(f"{language}.po: {update(language, texts)} texts to translate")


if __name__ == "__main__":
    main()
