"""Looking back at a finished game, or at a day's best."""

from functools import partial

from discord import app_commands
from pydantic import ValidationError

from bot.chat.answering.errors import explain
from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.drawing import button
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import lines, plain, shown_name
from bot.chat.options.autocomplete import matching, picked, suggesting
from bot.chat.screen import Button, Download, Screen, action
from bot.chat.screens.controls import on
from bot.chat.screens.daily_post import best_game_title
from bot.chat.screens.rating_cost import cost_screen, rating_cost
from bot.chat.screens.review import DEAD_END, review_screen, show_me_screen, step_screen
from bot.engine.errors import Refusal
from bot.engine.layouts import Layout
from bot.language import N_, _, ngettext, pgettext
from bot.present.past_games import how_it_went, past_games_choice, review_offer
from bot.present.starts import Resume
from bot.present.targets import Day
from bot.present.text import clipped
from bot.render.looks import Look
from bot.render.replay import replay_gif
from bot.services.errors import NoGame, NotYours
from bot.services.playing.coach import Line
from bot.services.playing.game import Game
from bot.services.playing.past import latest_finished
from bot.services.playing.reviews import Analysis

_OUT_OF_DATE = N_("This review is out of date: the game has moved on since it was made")
_NOT_LISTED = N_("That is not one of your finished games; pick one from the list")
_GAMES_SUGGESTED = 60


class Reviews(Feature):
    @app_commands.command()
    @app_commands.describe(game="Another of your finished games")
    async def review(self, interaction: Interaction, game: str | None = None) -> None:
        """See where your finished game could still have been won."""
        reply, player_id = Reply.of(interaction), interaction.user.id
        if game is None:
            game_id = (await self.current_game(interaction)).id
        else:
            game_id = _game_id(picked(await self._named(reply), game))
        try:
            found = await self.services.reviews.allowed(player_id, game_id)
        except (NoGame, NotYours):
            raise Refusal(_(_NOT_LISTED)) from None
        except Refusal as refusal:
            others = [*await review_offer(self.reader(reply)), past_games_choice()]
            await reply.send(explain(reply, refusal)._replace(rows=[list(map(button, others))]))
        else:
            await self.press_review(reply, found)

    @review.autocomplete("game")
    @suggesting
    async def suggest_games(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        return matching(await self._named(Reply.of(interaction)), typed)

    @component("review")
    async def press_review(self, reply: Reply, game: Game) -> None:
        analysis = await self._analysis(reply, game)
        if game.row.puzzle:
            await self.open_solution(reply, game.row.deal_code)
        else:
            await reply.send(review_screen(analysis, self.boards.web))

    @component("reviewed", stale=_OUT_OF_DATE)
    async def back_to_review(self, reply: Reply, game: Game) -> None:
        if await self.services.reviews.is_stored(game):
            await reply.edit(review_screen(await self._analysis(reply, game), self.boards.web))
        else:
            await self.press_review(reply, game)

    @component("retry", stale=_OUT_OF_DATE)
    async def retry(self, reply: Reply, game: Game) -> None:
        again = await self.services.reviews.play_on(reply.visitor, game.id, winning=True, steps=0)
        await self.boards.post(reply, again)

    @component("line", stale=_OUT_OF_DATE)
    async def step_through_win(self, reply: Reply, game: Game, number: int) -> None:
        line = await self.services.reviews.line(reply.visitor, game.id, winning=True)
        screen = step_screen(_("The win"), line, number, partial(on, game, "line"))
        retry = [Button(_("Retry where it begins"), on(game, "retry"))]
        await reply.edit(screen._replace(rows=[_way_back(game), *screen.rows, retry]))

    @component("played", stale=_OUT_OF_DATE)
    async def step_through_game(self, reply: Reply, game: Game, number: int) -> None:
        line = await self.services.reviews.line(reply.visitor, game.id)
        screen = _own_steps(game, line, number)
        if await self.services.reviews.is_stored(game):
            screen = screen._replace(rows=[_way_back(game), *screen.rows])
        await reply.edit(screen)

    @component("solution-of")
    async def open_solution(self, reply: Reply, code: str) -> None:
        await reply.send(await self._solution(reply, code, 0))

    @component("solution-agreed")
    async def open_solution_anyway(self, reply: Reply, code: str) -> None:
        game = await self.services.games.at_stake(reply.visitor.id, code)
        screen = await self._steps(reply, code, 0)
        cost = rating_cost(await self.services.games.own(reply.visitor.id, game.id)) if game else ""
        await reply.edit(screen._replace(text=lines(screen.text, cost)))

    @component("solution")
    async def step_through_solution(self, reply: Reply, code: str, number: int) -> None:
        await reply.edit(await self._solution(reply, code, number))

    @component("show-me")
    async def show_me(self, reply: Reply, game_id: int) -> None:
        shown = await self.services.coach.show_slip(reply.visitor.id, game_id)
        await reply.send(show_me_screen(game_id, shown))

    @component("slip-step")
    async def step_through_slip(
        self, reply: Reply, game_id: int, key: str, number: int = DEAD_END
    ) -> None:
        shown = await self.services.coach.show_slip(reply.visitor.id, game_id, key)
        await reply.edit(show_me_screen(game_id, shown, number))

    @component("replay")
    async def replay(self, reply: Reply, game: Game) -> None:
        line = await self.services.reviews.line(reply.visitor, game.id)
        player, private = await reply.player(), game.row.private
        if player.display == "text" or not reply.may_attach:
            await reply.send(_own_steps(game, line, 0))
            return
        download = await _replay_file(reply, game, private)
        kind = pgettext("title: film of a finished game", "replay")
        text = f"**{shown_name(player.name)}** · {plain(game.title)} · {kind}"
        await reply.send(Screen(text, download=download), private=private)

    @component("best-game")
    async def replay_best_game(self, reply: Reply, day: Day) -> None:
        player = await reply.player()
        if player.display == "text" or not reply.may_attach:
            await reply.send(await self._best_steps(reply, day, 0))
            return
        game, title = await self._best(reply, day)
        download = await _replay_file(reply, game, private=True)
        steps = Button(_("Move by move"), action("best-step", day, 0))
        rows = [[steps, _practise(game.row.deal_code)]]
        await reply.send(Screen(f"**{title}**", rows, download=download))

    @component("best-step")
    async def step_through_best_game(self, reply: Reply, day: Day, number: int) -> None:
        await reply.edit(await self._best_steps(reply, day, number))

    async def _best_steps(self, reply: Reply, day: Day, number: int) -> Screen:
        game, title = await self._best(reply, day)
        step_to = partial(action, "best-step", day)
        screen = step_screen(title, Line(game.record), number, step_to, was_played=True)
        return screen._replace(rows=[*screen.rows, [_practise(game.row.deal_code)]])

    async def _best(self, reply: Reply, day: Day) -> tuple[Game, str]:
        game = await self.services.dailies.watch_best_game(reply.visitor, day)
        assert game.challenge is not None
        owner = await self.services.players.get(game.row.player_id)
        return game, best_game_title(owner.name, game.challenge)

    async def _named(self, reply: Reply) -> list[tuple[str, str]]:
        games = await latest_finished(self.services.games, reply.visitor.id, _GAMES_SUGGESTED)
        reader = self.reader(reply)
        return [
            (clipped(f"{each.title} · {how_it_went(reader, each)}", 100), str(each.id))
            for each in games
        ]

    async def _analysis(self, reply: Reply, game: Game) -> Analysis:
        notice = "🔎 " + _("Looking for the last position that could be won…")
        on_wait = partial(reply.stand_by, notice)
        return await self.services.reviews.analysis(reply.visitor, game.id, on_wait)

    async def _solution(self, reply: Reply, code: str, number: int) -> Screen:
        if await self.services.games.at_stake(reply.visitor.id, code):
            agreed = action("solution-agreed", code)
            return cost_screen(_("See the solution?"), _("Yes, show it"), agreed)
        return await self._steps(reply, code, number)

    async def _steps(self, reply: Reply, code: str, number: int) -> Screen:
        line = await self.services.coach.solution(reply.visitor, code)
        step_to = partial(action, "solution", code)
        title, decisions = _("Solution of deal {code}", code=code), {}
        if isinstance(line.record.deck, Layout):
            title = _("Solution of puzzle {code}", code=code)
            decisions = await self.services.coach.decisions(line)
        screen = step_screen(title, line, number, step_to, decisions)
        return screen._replace(rows=[*screen.rows, [_practise(code)]])


async def _replay_file(reply: Reply, game: Game, private: bool) -> Download:
    """The replay in the viewer's theme. `private` applies to the notice that is shown meanwhile."""
    player = await reply.player()
    with reply.bot.services.workers.heavy(player.id) as lane:
        await reply.stand_by("🎞️ " + _("Making the replay…"), private=private)
        film = await lane.run(replay_gif, game.record, Look(player.theme, player.colours))
    alt = ngettext(
        "An animated replay of {title}, ending with {n} card home.",
        "An animated replay of {title}, ending with {n} cards home.",
        game.view.home,
        title=game.title,
    )
    return Download("replay.gif", film, alt)


def _game_id(text: str) -> int:
    try:
        return Resume.model_validate({"id": text}).id
    except ValidationError:
        raise Refusal(_(_NOT_LISTED)) from None


def _own_steps(game: Game, line: Line, number: int) -> Screen:
    return step_screen(_("Your game"), line, number, partial(on, game, "played"), was_played=True)


def _way_back(game: Game) -> list[Button]:
    return [Button(_("Back to the review"), on(game, "reviewed"))]


def _practise(code: str) -> Button:
    return Button(_("Practise"), action("deal", code))
