"""A progress bar that appears only on a terminal."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

from tqdm import tqdm

_Item = TypeVar("_Item")


def with_progress(items: Sequence[_Item], unit: str, even_for_one: bool = False) -> Iterable[_Item]:
    """`items`, counted off on the bar. A single item gets no bar unless `even_for_one`."""
    hidden = len(items) == 1 and not even_for_one
    return tqdm(items, unit=unit, disable=hidden or None, leave=False)


def say(line: str) -> None:
    """Print without tearing the bar."""
    tqdm.write(line)
    sys.stdout.flush()
