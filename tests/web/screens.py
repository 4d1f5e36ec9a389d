"""Reads the screens that the routes send."""


def words(line):
    return "".join(span["text"] for span in line["spans"])


def said(screen):
    """Its title and every line."""
    lines = [screen["title"], *screen["figures"], *screen["lines"], *screen["footer"]]
    return [words(line) for line in lines if line]


def choices(screen):
    return {each["label"]: each for group in screen["choices"] for each in group["choices"]}


def onward(game):
    """The `start` of the choice that a game's ending stresses."""
    (main,) = (each for each in choices(game["ending"]).values() if each["style"] == "main")
    return main["start"]
