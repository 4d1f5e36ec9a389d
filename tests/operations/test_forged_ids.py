"""A modified Discord app can send any component id. None may count as a fault."""

import inspect

from bot.chat.answering.router import OTHERS
from bot.chat.commands import FEATURES
from bot.present.targets import starts_and_pages
from bot.services.playing.game import Game
from tests.arena import Arena

# What a real button could hold, by the name of the handler's parameter.
REAL = {
    "by": "points",
    "period": "week",
    "scope": "server",
    "game": "alternations",
    "day": "2027-03-01",
    "month": "2027-03",
    "difficulty": "easy",
}


def handlers():
    for feature in FEATURES:
        for _name, method in inspect.getmembers(feature, inspect.isfunction):
            if (name := getattr(method, "component", OTHERS)) != OTHERS:
                yield name, list(inspect.signature(method).parameters.values())[2:]
    for name, kind in starts_and_pages().items():
        yield (
            name,
            [
                inspect.Parameter(
                    f"{field}_id" if field in ("id", "player") else field,
                    inspect.Parameter.POSITIONAL_ONLY,
                    annotation=about.annotation,
                )
                for field, about in kind.model_fields.items()
            ],
        )


def wrong_values(parameter, ids):
    if parameter.annotation is not int:
        return ["", "x"]
    return ids if parameter.name.endswith("_id") else [-1, 2**31 - 1]


def forgeries(parameters, ids):
    """Each argument wrong in turn, beside real ones."""
    real = [REAL.get(each.name, 0) for each in parameters]
    for place, parameter in enumerate(parameters):
        for wrong in wrong_values(parameter, ids):
            yield [*real[:place], wrong, *real[place + 1 :]]


async def test_an_id_that_does_not_fit_its_button_is_refused(arena):
    custom_ids = [
        *("move", "move:1", "move:1:1", "move:x:1:d", "move:1::d", f"move:{2**63}:1:d", "table"),
        *("table:1.5", f"table:{2**63}", f"archive:{2**62}", "deal:a\0b", "", ":", "#"),
        *("day:soon", "day:20270301", "best-game:2027-02-30", "season:9999-12", "season-page::x"),
    ]
    player = arena.player()
    message = await player.command("help")
    for custom_id in custom_ids:
        assert "another version" in (await player.press_id(custom_id, message)).text, custom_id


async def test_no_argument_of_any_button_causes_a_fault(sqlite_url):
    async with Arena(sqlite_url, LIMIT_PRESSES_PER_MINUTE="1000") as arena:
        player = arena.player(admin=True)
        await player.command("settings", display="text")
        await player.command("duel")
        await player.command("play")
        game_id = (await player.game()).row.id
        message = await player.command("help")
        # A daily's id and a duel's, for buttons that expect another kind, and one of nothing.
        kinds = await arena.query("SELECT min(id) AS id FROM challenges GROUP BY kind")
        ids = [*(row["id"] for row in kinds), 2**63 - 1]
        for name, parameters in handlers():
            of_a_game = bool(parameters) and parameters[0].annotation is Game
            for words in forgeries(parameters[of_a_game:], ids):
                game = await arena.services.games.own(player.user.id, game_id)
                before = [game_id, game.row.version] if of_a_game else []
                custom_id = ":".join(map(str, [name, *before, *words]))
                await player.press_id(custom_id, message)
                assert not any(map(arena.errors, ("bug", "database", "discord"))), custom_id


async def test_the_ids_in_older_messages_lead_where_they_did(arena):
    player = arena.player()
    await player.command("puzzle", difficulty="easy")
    puzzle = await player.game()
    message = await player.command("help")
    for custom_id, shown in {
        "ranks": "**Today** · This server · all dailies",
        "my-place:cards:week:interchange:server": "**This week** · This server · Interchange",
        "ranking:points:month::global:0:period": "**This month** · Global · all dailies",
        "ranking:runs:::server:0:table": "**Best runs** · This server",
        "page:all::server:0": "**All time** · This server · both games",
        "season-page:2027-03:0": "**March 2027 season**",
        f"recent-open:{puzzle.id}": f"code {puzzle.row.deal_code}",
    }.items():
        assert shown in (await player.press_id(custom_id, message)).text, custom_id
