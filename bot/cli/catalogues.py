"""`python -m bot.cli.catalogues [LANGUAGE…]` brings the catalogues in line with the code."""

import argparse
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, extract, pofile

from bot.chat.translator import command_texts
from bot.language.catalogue import ENGLISH, FOLDER, LANGUAGES, read_catalogue

SOURCE = Path(__file__).parents[1]
_MARKERS: dict[str, tuple[int | tuple[int, str], ...] | None] = {
    "_": None,
    "N_": None,
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
}
_COMMAND_NOTE = "Shown in Discord's list of commands: 100 characters at most."


def template() -> Catalog:
    """Every text that is marked in the code, and those of the slash commands."""
    catalogue = Catalog()
    for path in sorted(SOURCE.rglob("*.py")):
        place = path.relative_to(SOURCE.parent).as_posix()
        found = extract.extract_from_file(
            "python", path, _MARKERS, ["Translators:"], strip_comment_tags=True
        )
        for _line, text, notes, context in found:
            catalogue.add(text, locations=[(place, 0)], auto_comments=notes, context=context)
    for text in command_texts():
        catalogue.add(text, auto_comments=[_COMMAND_NOTE])
    for message in catalogue:
        # Fields are always in braces, so a percent sign is only a percent sign.
        message.flags.discard("python-format")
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


def _new_catalogue(language: str) -> Catalog:
    return Catalog(
        language,
        header_comment=f"# solitaire-bot in {Locale.parse(language).english_name}.",
        project="solitaire-bot",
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
