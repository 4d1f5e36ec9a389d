"""The ways to start or reopen a game."""

from bot.analysis.difficulty import Difficulty
from bot.present.targets import Id, Number, Reader, Start, Word
from bot.services.playing.game import Game
from bot.services.playing.games import Request


class Deal(Start):
    """A casual deal: a new one, or with `code` that deal or puzzle."""

    name = "deal"
    code: Word | None = None
    private: bool = False
    game: Word | None = None
    difficulty: Difficulty | None = None
    build: Word | None = None
    spaces: Word | None = None

    async def begin(self, reader: Reader, private: bool) -> Game:
        # A browser's menu has one list of difficulties, and no deal is for beginners.
        grade = Difficulty.EASY if self.difficulty is Difficulty.BEGINNER else self.difficulty
        options = self.game, grade, self.build, self.spaces
        request = Request(deal=self.code) if self.code else Request(*options)
        games = reader.services.games
        return await games.start(reader.visitor, request._replace(private=private), by_button=True)


class Puzzle(Start):
    """Today's puzzle or one for practice. `practising` is `missed`, or an idea."""

    name = "puzzle"
    game: Word = ""
    difficulty: Word = ""
    private: bool = False
    practising: Word = ""

    async def begin(self, reader: Reader, private: bool) -> Game:
        puzzles, wanted = reader.services.puzzles, (self.game, self.difficulty, private)
        if self.practising:
            return await puzzles.practise(reader.visitor, *wanted, self.practising)
        return await puzzles.next(reader.visitor, *wanted)


class Run(Start):
    name = "run"
    game: Word = ""
    private: bool = False

    async def begin(self, reader: Reader, private: bool) -> Game:
        return await reader.services.puzzles.run(reader.visitor, self.game, private)


class RunOn(Start):
    """The puzzle that follows a solved one of a run."""

    name = "run-on"
    id: Id
    version: Number = 0

    async def begin(self, reader: Reader, private: bool) -> Game:
        solved = await reader.services.games.own(reader.visitor.id, self.id)
        return await reader.services.puzzles.next_in_run(reader.visitor, solved)


class Learn(Start):
    """A lesson: with no name, the first that is not done."""

    name = "learn"
    lesson: Word = ""

    async def begin(self, reader: Reader, private: bool) -> Game:
        return await reader.services.lessons.start(reader.visitor, self.lesson)


class Daily(Start):
    name = "daily"
    game: Word = ""

    async def begin(self, reader: Reader, private: bool) -> Game:
        return await reader.services.dailies.enter(reader.visitor, self.game)


class Resume(Start):
    name = "resume"
    id: Id

    async def begin(self, reader: Reader, private: bool) -> Game:
        return await reader.services.games.own(reader.visitor.id, self.id)


class Duel(Start):
    name = "duel"
    id: Id

    async def begin(self, reader: Reader, private: bool) -> Game:
        return await reader.services.duels.play(reader.visitor, self.id)


class RaceOn(Start):
    """The player's next puzzle of a race."""

    name = "race"
    id: Id

    async def begin(self, reader: Reader, private: bool) -> Game:
        return await reader.services.races.play(reader.visitor.id, self.id)


class Compete(Start):
    """The player's next deal or puzzle of a competition."""

    name = "competition"
    id: Id

    async def begin(self, reader: Reader, private: bool) -> Game:
        return await reader.services.competitions.join(reader.visitor, self.id)
