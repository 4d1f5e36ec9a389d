"""Every screen, in a pseudo-language and in the longest translations."""

import asyncio
import re
import string
from gettext import NullTranslations

import pytest

import bot.language
from bot.chat.answering import presenter
from bot.engine.rules import VARIANTS
from bot.language.catalogue import ENGLISH, LANGUAGES, translations
from bot.render import lettering
from bot.services import workers
from bot.services.worker_process import _answer
from tests.language.tour import Tour

# Fields, code, commands with their options, and Discord's own markup are never translated.
KEPT = r"\{\w*\}|`[^`]*`|</[^>]*>|<[t@#][^>]*>|/[a-z]+(?: [a-z]+)?(?::\w*)?"
CYRILLIC = str.maketrans(string.ascii_lowercase, "абцдефгхийклмнопщрстувшжыз")


class PseudoLanguage(NullTranslations):
    """English in Cyrillic letters, so that any Latin word that is shown was never marked."""

    def gettext(self, message):
        pieces = re.split(f"({KEPT})", message)
        pieces[::2] = (piece.lower().translate(CYRILLIC) for piece in pieces[::2])
        return "".join(pieces)

    def ngettext(self, singular, plural, n):
        return self.gettext(singular if n == 1 else plural)

    def pgettext(self, _context, message):
        return self.gettext(message)


class LongestTranslation:
    """Each text in whichever language makes it longest, so that one tour checks them all."""

    def __getattr__(self, method):
        def longest(*key):
            return max((getattr(translations(each), method)(*key) for each in LANGUAGES), key=len)

        return longest


@pytest.fixture
def shared_workers(monkeypatch):
    """Jobs run in threads, where they see the languages that these tests add."""
    monkeypatch.setattr(workers.Lane, "_ask", lambda _lane, job: asyncio.to_thread(_answer, job))


@pytest.fixture
def english_commands():
    """These tests need the commands translated."""


@pytest.fixture
def drawn(monkeypatch):
    """The texts that go into pictures."""
    texts, coverage = set(), lettering._coverage
    monkeypatch.setattr(lettering, "_coverage", lambda t, size: texts.add(t) or coverage(t, size))
    return texts


def add_language(monkeypatch, language, catalogue):
    """Give a code that no other test uses: patterns and pictures are cached by language."""
    catalogues = {ENGLISH: NullTranslations(), language: catalogue}
    monkeypatch.setattr(bot.language, "translations", catalogues.get)
    monkeypatch.setattr(bot.language, "LANGUAGES", tuple(catalogues))


async def test_every_text_is_marked_and_no_public_one_says_you(arena, monkeypatch, drawn):
    # Bulgarian dates and lists have no Latin letters either.
    add_language(monkeypatch, "bg", PseudoLanguage())
    tour = await Tour(arena, "bg").take()
    commands = arena.discord.commands.runnable.values()
    assert tour.commands == {command.name for command in commands}
    names = {option["name"] for command in commands for option in command.options}
    names |= {game.title() for game in VARIANTS}
    unmarked = [
        text
        for text in tour.texts | tour.labels | drawn
        if set(re.findall(r"[A-Za-z]?[a-z_]{3,}", re.sub(KEPT, "", text))) - names
    ]
    assert not unmarked, "\n\n".join(unmarked)
    you = re.compile(rf"\b{'you'.translate(CYRILLIC)}", re.I)
    assert not list(filter(you.search, tour.public)), "a public message says “you”"


async def test_the_longest_translations_fit_discords_limits_uncut(arena, monkeypatch):
    cut = []

    def clipped(text, most):
        cut.extend([text] * (len(text) > most))
        return text

    monkeypatch.setattr(presenter, "clipped", clipped)
    add_language(monkeypatch, "el", LongestTranslation())
    await Tour(arena, "el").take()
    assert not cut
    assert not arena.discord.refusals
