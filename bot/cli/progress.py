"""A progress bar that appears only on a terminal, and only for a run of several items."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

from tqdm import tqdm

_Item = TypeVar("_Item")


def with_progress(items: Sequence[_Item], unit: str) -> Iterable[_Item]:
    return tqdm(items, unit=unit, disable=True if len(items) == 1 else None, leave=False)


def say(line: str) -> None:
    """Print without tearing the bar."""
    tqdm.write(line)
    sys.stdout.flush()
