"""Typed moves that were not played can be got back, and a slip's reason stays."""


async def stop_at_second_move(player):
    await player.command("play")
    await player.command("move", moves="d 7f 7f d d")
    assert (await player.game()).row.draft == "7f 7f d d"
