"""What each kind of game says differently. A new kind is one more class in `_WORDS`."""

from bot.analysis.difficulty import Difficulty
from bot.analysis.puzzles.ideas import idea_name
from bot.engine.moves import Move
from bot.language import _, ngettext, pgettext
from bot.present.lessons import after_lesson, lessons_choice, skip_choice
from bot.present.scores import moves_text
from bot.present.screen import Choice, Screen
from bot.present.starts import Deal, Learn, Puzzle, Run, RunOn
from bot.present.targets import Act, Analyse, Reader
from bot.present.text import Line, Text, aside, duration, line, nphrase, phrase, strong
from bot.render.text import rules_in_words
from bot.services.league.firsts import Firsts
from bot.services.playing.course import LAST_OF_THE_RULES, LESSONS, UNLIKE_KLONDIKE
from bot.services.playing.deal import AUTOMATIC
from bot.services.playing.game import Outcome
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.snapshot import Snapshot
from bot.storage.challenges import Kind, State


class DealWords:
    def __init__(self, game: Snapshot) -> None:
        self.game = game
        self.won = game.outcome is Outcome.WON

    def progress(self) -> list[str]:
        """The figures of the heading."""
        return [_("{home} of 104 home", home=self.game.view.home), *self._moves()]

    def code(self, code: str) -> str:
        return _("deal {code}", code=code)

    def warning(self) -> str:
        """For the board before the first move."""
        shuffled = self.game.difficulty == Difficulty.SHUFFLED
        return _("A plain shuffle can rarely be won.") if shuffled else ""

    def rule(self) -> str:
        """How columns are built and filled, which every game's first board says."""
        return "" if self.game.version else rules_in_words(self.game.view.rules)

    def reminder(self) -> str:
        """What a browser's table says while there is no notice."""
        return rules_in_words(self.game.view.rules)

    def guidance(self) -> Line:
        return line(self.game.tip, icon="🎓")

    def arrow(self) -> Move | None:
        """A move to point out unasked."""
        return None

    def slip(self, move: str, charged: bool) -> Line:
        if charged:
            return phrase("**{move}** is a slip, and is taken back.", move=move)
        return phrase("**{move}** was a slip before, so it costs nothing.", move=move)

    def beside(self) -> list[Choice]:
        """Ways out of the game that suit this position."""
        return lesson_for_slip(self.game) if self.game.slip else []

    def resign_question(self) -> Line:
        home = self.game.view.home
        return nphrase("**Resign with {n} card home?**", "**Resign with {n} cards home?**", home)

    def verdict(self) -> Line:
        """The title of the ending."""
        if self.won:
            return line(phrase("**Won!** All 104 cards are home."), icon="🏆")
        return no_way_forward() if self.game.outcome is Outcome.LOST else self._cut_short()

    async def own_ending(self, reader: Reader) -> Screen | None:
        """For a kind that has no result, and so none of the usual ending."""
        return None

    def afterword(self) -> list[Text]:
        return []

    def firsts(self, firsts: Firsts) -> list[Text]:
        """What is new for the player. The board may be public."""
        said: list[Text] = []
        if firsts.win:
            said.append(strong(_("First win!")))
        elif firsts.clean_win:
            said.append(strong(_("First win without help!")))
        elif firsts.win_of_its_kind:
            said.append(strong(_("First win in this game at this difficulty!")))
        if seconds := firsts.beaten_seconds:
            said.append(phrase("**Best time yet!** It was {time}.", time=duration(seconds)))
        if moves := firsts.beaten_moves:
            said.append(phrase("**Fewest moves yet!** It was {moves}.", moves=moves_text(moves)))
        return said

    def opens(self, when: Line) -> Line:
        """When what is still secret can be looked at."""
        return phrase("Review and replay open {when}.", when=when)

    def looking_back(self) -> list[Choice]:
        """For a finished game that is no longer secret."""
        game = self.game
        review = pgettext("button: analyse a finished game", "Review")
        replay = pgettext("button: film of a finished game", "Replay")
        return [
            Choice(review, Analyse(id=game.id, version=game.version)),
            Choice(replay, act(game, Action.REPLAY)),
        ]

    def retries(self) -> list[Choice]:
        """Likewise."""
        again = Choice(_("Play this deal"), Deal(code=self.game.code, private=self.game.private))
        # Finish can be undone too, but a stray tap here must not cost a win.
        return [again] if self.won else [again, *offered(self.game, _("Undo"), Action.UNDO)]

    def another(self) -> Choice:
        """A casual game like this one. Its difficulty is named only if the player chose it."""
        rules = self.game.view.rules
        like = {"build": rules.build, "spaces": rules.spaces, **self._like()}
        return Choice(_("New game"), Deal.model_validate(like))

    def _like(self) -> dict[str, object]:
        game = self.game
        difficulty = game.difficulty if game.chose_difficulty else None
        return {"game": game.view.rules.game, "difficulty": difficulty, "private": game.private}

    def _moves(self) -> list[str]:
        game = self.game
        par = [_("par {par}", par=game.par)] if game.par and not game.is_over else []
        return [moves_text(game.move_count), *par]

    def _cut_short(self) -> Line:
        if self.game.outcome is Outcome.RESIGNED:
            return phrase("**Resigned.**")
        if self.game.challenge and self.game.challenge.state == State.CANCELLED:
            return phrase("**This competition was cancelled**, so the game has ended.")
        return phrase("**Time is up.** The game counts as it stands.")


class PuzzleWords(DealWords):
    def progress(self) -> list[str]:
        made = ngettext("{n} slip", "{n} slips", self.game.slips)
        return [*self._moves(), made if self.game.is_over else self._slips_left()]

    def code(self, code: str) -> str:
        return _("code {code}", code=code)

    def warning(self) -> str:
        return _("Ranked: one try, no hints.") if self.game.challenge else ""

    def resign_question(self) -> Line:
        return phrase("**Give up this puzzle?**")

    def verdict(self) -> Line:
        if self.won:
            solved = nphrase(
                "**Solved** in {n} move. Par is {par}.",
                "**Solved** in {n} moves. Par is {par}.",
                self.game.move_count,
                par=self.game.par or 0,
            )
            return line(solved, icon="🧩")
        lost = self.game.outcome is Outcome.LOST
        why = phrase("**That was the third slip.**") if lost else self._cut_short()
        return line(phrase("**Not solved.**"), str(why))

    def afterword(self) -> list[Text]:
        game = self.game
        rest = _("The rest was plain, so it played itself. Par counts only the moves made by hand.")
        # Translators: {idea} is like "Keep a card back".
        idea = game.idea and phrase("The main idea: **{idea}**", idea=idea_name(game.idea))
        played_itself = self.won and len(game.last_turn) > 1
        return [aside(rest * played_itself), line(idea, icon="🎯"), aside(game.advice)]

    def firsts(self, firsts: Firsts) -> list[Text]:
        """Puzzles differ too much in length for a best time or fewest moves to mean anything."""
        if firsts.win:
            return [strong(_("First puzzle solved!"))]
        first = _("First puzzle solved in this game at this difficulty!")
        return [strong(first)] if firsts.win_of_its_kind else []

    def opens(self, when: Line) -> Line:
        return phrase("The solution opens {when}.", when=when)

    def looking_back(self) -> list[Choice]:
        game = self.game
        solution = Analyse(id=game.id, version=game.version, code=game.code or "")
        return [*show_me(game), Choice(_("Solution"), solution)]

    def retries(self) -> list[Choice]:
        again = Choice(_("Try again"), Deal(code=self.game.code, private=self.game.private))
        return [] if self.won else [again]

    def another(self) -> Choice:
        like = {"practising": self.game.practising, **self._like()}
        return Choice(_("Next puzzle"), Puzzle.model_validate(like))

    def _slips_left(self) -> str:
        return ngettext("{n} slip left", "{n} slips left", self.game.slips_left)


class RunWords(PuzzleWords):
    def resign_question(self) -> Line:
        return phrase("**End this run?**")

    def afterword(self) -> list[Text]:
        nth = self.game.solved_in_run or 0
        going = ngettext("{n} puzzle solved in this run.", "{n} puzzles solved in this run.", nth)
        over = ngettext(
            "The run is over, with {n} puzzle solved.",
            "The run is over, with {n} puzzles solved.",
            nth,
        )
        return [*super().afterword(), going if self.won else over]

    def another(self) -> Choice:
        game = self.game
        if self.won:
            return Choice(_("Next puzzle"), RunOn(id=game.id, version=game.version))
        return Choice(_("New run"), Run(game=game.view.rules.game, private=game.private))

    def _slips_left(self) -> str:
        left = self.game.slips_left
        return ngettext("{n} slip left for the whole run", "{n} slips left for the whole run", left)


class LessonWords(DealWords):
    def __init__(self, game: Snapshot) -> None:
        super().__init__(game)
        self.lesson = LESSONS[game.practising]

    def progress(self) -> list[str]:
        return [_("Lesson {number} of {total}", number=self.lesson.number, total=len(LESSONS))]

    def rule(self) -> str:
        """The first lesson needs no rule of the columns, and each later one keeps it in sight."""
        return rules_in_words(self.game.view.rules) if self.lesson.number > 1 else ""

    def reminder(self) -> str:
        return str(line(_(self.lesson.goal), self.rule()))

    def guidance(self) -> Line:
        return line(_(self.lesson.goal), icon="🎯")

    def arrow(self) -> Move | None:
        game, move = self.game, self.lesson.first_move
        return move if not (game.turns or game.slip) and game.view.allows(move) else None

    def slip(self, move: str, charged: bool) -> Line:
        return phrase("Not yet: **{move}** is taken back, at no cost.", move=move)

    def beside(self) -> list[Choice]:
        return [lessons_choice(), *[skip_choice()] * (self.lesson.number < UNLIKE_KLONDIKE.number)]

    def verdict(self) -> Line:
        return line(phrase("**Lesson done!**"), icon="✅")

    async def own_ending(self, reader: Reader) -> Screen:
        choices = [lessons_choice()], await after_lesson(reader, self.game.practising)
        return Screen(self.verdict(), lines=self.afterword(), choices=choices)

    def afterword(self) -> list[Text]:
        whole = _(
            "That is the whole game. A puzzle is its last few moves, with every card in sight."
        )
        by_itself = _(AUTOMATIC) if len(self.game.last_turn) > 1 else ""
        waste = _("Draw one card at a time; only the top of the waste plays.")
        lasting = {UNLIKE_KLONDIKE: waste, LAST_OF_THE_RULES: whole}
        return [aside(by_itself), lasting.get(self.lesson)]


_WORDS: dict[GameKind, type[DealWords]] = {
    GameKind.CASUAL_DEAL: DealWords,
    GameKind.RANKED_DEAL: DealWords,
    GameKind.PRACTICE_PUZZLE: PuzzleWords,
    GameKind.RANKED_PUZZLE: PuzzleWords,
    GameKind.RUN_PUZZLE: RunWords,
    GameKind.LESSON: LessonWords,
}


def words_of(game: Snapshot) -> DealWords:
    return _WORDS[game.kind](game)


def no_way_forward() -> Line:
    return phrase("**No way forward.** No series of moves can free another card.")


def act(game: Snapshot, action: Action) -> Act:
    return Act(action=action, id=game.id, version=game.version)


def offered(game: Snapshot, label: str, action: Action) -> list[Choice]:
    """The choice, if the action is allowed now."""
    return [Choice(label, act(game, action))] if action in game.actions else []


def lesson_for_slip(game: Snapshot) -> list[Choice]:
    """That on the idea which the latest slip missed. A race leaves no time for one."""
    if not game.slip_idea or (game.challenge and game.challenge.kind == Kind.RACE):
        return []
    # Translators: a button that shares a phone's row with three others.
    return [Choice(_("Lesson"), Learn(lesson=game.slip_idea), detail=LESSONS[game.slip_idea].title)]


def show_me(game: Snapshot) -> list[Choice]:
    # Translators: plays a losing move out to its dead end.
    return offered(game, _("Show me"), Action.SHOW_SLIP)
