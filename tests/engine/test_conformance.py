from bot.engine.endings import status_of
from harness.deals import conformance_games, record_of


def test_every_position_has_the_judged_legal_moves():
    positions = 0
    for game in conformance_games():
        record = record_of(game)
        views = [record.start.view, *(step.after.view for step in record.steps())]
        assert [" ".join(sorted(map(str, view.legal_moves()))) for view in views] == game["legal"]
        positions += len(views)
    assert positions == 14_280


def test_every_judged_ending_agrees():
    for game in conformance_games():
        view = record_of(game).end.view
        assert view.home == game["home"]
        assert game["status"] in (None, status_of(view))
