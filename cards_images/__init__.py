"""The card art, drawn by `python -m bot.render.art`."""
