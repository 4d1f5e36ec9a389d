"""The gettext catalogues. They are compiled in memory when first used, so no build step exists."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, mofile, pofile

ENGLISH = "en"
FOLDER = Path(__file__).with_name("catalogues")
LANGUAGES = (ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po")))


def read_catalogue(language: str) -> Catalog:
    with (FOLDER / f"{language}.po").open("rb") as file:
        return pofile.read_po(file, language, abort_invalid=True)


@cache
def translations(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    mofile.write_mo(compiled, read_catalogue(language))
    return GNUTranslations(BytesIO(compiled.getvalue()))


@cache
def locale_of(language: str) -> Locale:
    # The English here is British, with no comma before a list's last item.
    return Locale.parse("en_GB" if language == ENGLISH else language)
