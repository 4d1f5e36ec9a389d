"""Draw the art again: `python -m bot.render.art`."""

from importlib.resources import files

from bot.render.art.sheets import SHEETS

if __name__ == "__main__":
    for name, draw in SHEETS.items():
        path = str(files("cards_images") / name)
        draw().save(path, optimize=True)
        print(path)
