"""What a board costs to draw and encode, beside Pillow's default RGB PNG save of it.

Run as `python -m benchmarks.picture`. It exits 1 if a target is missed.
"""

import sys
from io import BytesIO
from itertools import product
from random import Random
from time import process_time

from PIL import Image

from bot.engine.decks import shuffled_deck
from bot.engine.moves import DRAW, Move
from bot.engine.position import Position
from bot.engine.records import Record
from bot.engine.rules import VARIANTS, rules_for
from bot.engine.view import View
from bot.render.board import board_picture
from bot.render.looks import THEMES, Look
from bot.render.marks import Marks
from bot.render.replay import SIZE_LIMIT, replay_gif

COST_TARGET, SIZE_TARGET = 0.25, 60_000
BOARDS_A_GAME = 20


def random_game(game: str, seed: int, length: int) -> Record:
    """Random legal moves, half of them draws."""
    rng = Random(seed)
    rules, deck = rules_for(game), shuffled_deck(rng)
    position = Position.deal(rules, deck)
    moves: list[Move] = []
    while len(moves) < length and (legal := position.view.legal_moves()):
        moves.append(DRAW if DRAW in legal and rng.random() < 0.5 else rng.choice(legal))
        position = position.play(moves[-1])
    return Record(rules, deck, tuple(moves))


def boards() -> list[tuple[View, Marks]]:
    """Positions of every game, each from a deal of its own. One in five shows a hint."""
    chosen = []
    for game, seed in product(VARIANTS, range(BOARDS_A_GAME)):
        *_, (before, move, after) = random_game(game, seed, 1 + seed * 6).steps()
        played = after.view, Marks(last=((before.view, move),))
        chosen.append(played if seed % 5 else (before.view, Marks(hint=move)))
    return chosen


def measure(look: Look, sample: list[tuple[View, Marks]]) -> tuple[float, float, int]:
    """Mean CPU seconds for a board and for the default save, and the largest file."""
    ours = default = 0.0
    largest = 0
    for view, marks in sample:
        start = process_time()
        png = board_picture(view, look, marks)
        ours += process_time() - start
        picture = Image.open(BytesIO(png)).convert("RGB")
        start = process_time()
        picture.save(BytesIO(), "PNG")
        default += process_time() - start
        largest = max(largest, len(png))
    return ours / len(sample), default / len(sample), largest


def main() -> int:
    sample = boards()
    # Load the art first, as a running bot has.
    measure(Look(), sample)
    met = True
    print(f"{len(sample)} boards a look; targets: ratio {COST_TARGET}, {SIZE_TARGET // 1000} kB")
    print("theme     colours  board ms  default ms  ratio  largest kB")
    for theme, colours in product(THEMES, ("auto", "two", "four")):
        ours, default, largest = measure(Look(theme, colours), sample)
        met &= ours / default <= COST_TARGET and largest <= SIZE_TARGET
        print(
            f"{theme:10}{colours:8}{ours * 1000:9.2f}{default * 1000:12.2f}"
            f"{ours / default:7.3f}{largest / 1000:12.1f}"
        )
    for length in (200, 5000):
        record = random_game("unlimited", 1, length)
        start = process_time()
        size = len(replay_gif(record))
        met &= size <= SIZE_LIMIT
        print(f"replay of {length} moves: {process_time() - start:.1f} s, {size / 1e6:.2f} MB")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
