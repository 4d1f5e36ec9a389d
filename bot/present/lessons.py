"""The list of lessons, and the ways from one to the next."""

from bot.analysis.difficulty import Difficulty
from bot.language import _
from bot.present.screen import Choice, Menu, Screen
from bot.present.starts import Daily, Learn, Puzzle, Resume
from bot.present.targets import Page, Reader
from bot.present.text import line, strong
from bot.services.playing.course import LAST_OF_THE_RULES, LESSONS, UNLIKE_KLONDIKE, Lesson
from bot.storage.daily_results import PUZZLE


class Lessons(Page):
    name = "lessons"

    async def screen(self, reader: Reader) -> Screen:
        done = await reader.services.lessons.done(reader.visitor.id)
        labels = {name: f"{each.number}. {each.title}" for name, each in LESSONS.items()}
        every = [
            Choice(label, Learn(lesson=name), detail=_("done") if name in done else "")
            for name, label in labels.items()
        ]
        left = [each for name, each in LESSONS.items() if name not in done]
        onward = [next_lesson(left[0])] if left else []
        if left and left[0].number < UNLIKE_KLONDIKE.number:
            onward.append(skip_choice())
        # A browser shows each choice with its detail, where chat hides them in a menu.
        listed = [line(label, icon="✅" if n in done else "⬜") for n, label in labels.items()]
        rows = Menu(_("Choose a lesson"), every), onward
        return Screen(
            strong(_("Lessons")),
            [_("{done} of {total} done", done=len(LESSONS) - len(left), total=len(LESSONS))],
            () if reader.in_browser else listed,
            choices=rows[::-1] if reader.in_browser else rows,
        )


async def after_lesson(reader: Reader, name: str) -> list[Choice]:
    """The first is the one to stress."""
    services, player_id, lesson = reader.services, reader.visitor.id, LESSONS[name]
    onward = [next_lesson(each) for each in list(LESSONS.values())[lesson.number :][:1]]
    if lesson is LAST_OF_THE_RULES:
        first = Puzzle(difficulty=Difficulty.BEGINNER, private=True)
        onward.insert(0, Choice(_("Try a puzzle"), first))
    if not onward:
        waits = await services.dailies.puzzle_unplayed(player_id)
        today = Choice(_("Today's puzzle"), Daily(game=PUZZLE))
        onward = [today if waits else Choice(_("Try a puzzle"), Puzzle(private=True))]
    if game := await services.lessons.interrupted(player_id):
        back = Choice(_("Back to the game"), Resume(id=game.id), detail=game.title)
        # A slip led here, and then one lesson is all that was wanted.
        onward.insert(0 if name in game.row.slip_ideas.split() else len(onward), back)
    return [each._replace(style="plain" if nth else "main") for nth, each in enumerate(onward)]


def next_lesson(lesson: Lesson) -> Choice:
    label = _("Next lesson") if lesson.number > 1 else _("First lesson")
    return Choice(label, Learn(lesson=lesson.name), "main", lesson.title)


def skip_choice() -> Choice:
    # Translators: skips the first lessons. Klondike is the solitaire that everyone knows.
    return Choice(_("I know Klondike"), Learn(lesson=UNLIKE_KLONDIKE.name))


def lessons_choice() -> Choice:
    return Choice(_("All lessons"), Lessons())


def newcomers_choice() -> Choice:
    return Choice(_("New here? Learn"), Learn(), "main")
