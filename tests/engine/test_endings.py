from random import Random

import pytest

from bot.engine import endings
from bot.engine.cards import Card
from bot.engine.endings import Status, is_dead_end, status_of
from bot.engine.moves import DRAW, HOME, WASTE
from bot.engine.records import parse_record
from bot.engine.rules import ALL_RULES, rules_for
from tests.analysis.endgames import sorted_columns
from tests.games import DATA, table

FILLERS = ("KC", "KC", "KD", "KD")


def is_lost_by_trying_everything(start):
    seen, pending = {start}, [start]
    while pending:
        position = pending.pop()
        for move in position.view.legal_moves():
            step = position.step(move)
            if step.reveals or move.source == WASTE or move.target == HOME:
                return False
            # The order of the columns can't matter, and leaving it out keeps the search small.
            after = sorted_columns(step.after)
            if after not in seen:
                seen.add(after)
                pending.append(after)
    return True


def tight_table(rng, rules):
    """Few ranks and suits, so that sequences compete for the same places."""
    low = rng.choice((3, 10))
    cards = [Card.of(rank, suit).code for rank in range(low, low + 4) for suit in (0, 0, 1, 1, 2)]
    rng.shuffle(cards)
    columns = [[cards.pop() for _ in range(rng.choice((0, 1, 2, 2, 3, 3)))] for _ in range(5)]
    columns = [["[5S]", *each] if each and rng.random() < 0.15 else each for each in columns]
    home = (rng.choice((0, 0, low - 1, low)), *(0,) * 7)
    waste = rng.choice(["", cards.pop()])
    return table(*map(" ".join, columns), "[5S] 8S", "[5S] 8S", waste=waste, home=home, rules=rules)


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.key)
def test_the_verdict_agrees_with_trying_every_arrangement(rules):
    rng, verdicts = Random(rules.key), []
    for _ in range(250):
        position = tight_table(rng, rules)
        verdicts.append(is_lost_by_trying_everything(position))
        assert is_dead_end(position.view) == verdicts[-1], position
    assert 5 < sum(verdicts) < 245


def test_a_card_shuttling_between_twins_is_no_progress():
    assert is_dead_end(table("[2C] TS 9H", "[2D] TS", "[3D] 5S", *FILLERS).view)


def test_a_split_sequence_that_frees_a_card_is_progress():
    position = table("[2C] TS 9H", "[2D] TC", "[3D] 5S", *FILLERS, home=(0,) * 6 + (9, 0))
    assert status_of(position.view) is Status.PLAYING


def test_unlimited_is_lost_only_once_every_card_is_seen_and_unplayable():
    def game(waste, stock):
        return table(
            "7H", "5S", "5S", *FILLERS, waste=waste, stock=stock, rules=rules_for("unlimited")
        )

    assert not is_dead_end(game("9H", "9D").view)
    assert not is_dead_end(game("6H 9D", "").view)
    assert is_dead_end(game("9H 9D", "").view)
    assert is_dead_end(game("9H 9D", "").play(DRAW).view)


def test_a_dead_end_with_many_shuttling_sequences_is_proved_in_few_states(monkeypatch):
    monkeypatch.setattr(endings, "STATE_LIMIT", 20)
    record = parse_record((DATA / "slow-dead-end.txt").read_text())
    assert status_of(record.end.view) is Status.LOST
