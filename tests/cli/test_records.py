import json
from random import Random
from unittest.mock import patch

import pytest
from PIL import Image

from bot.analysis.puzzles.judging import judge
from bot.engine.decks import format_cards, parse_deck
from bot.engine.moves import moves_from_codes
from bot.engine.records import Record, format_record, parse_record
from bot.engine.rules import rules_for
from harness.deals import conformance_games, quick_deal, quick_puzzle, record_of
from tests.games import OPEN_RECORD, finished_record

WIN = finished_record()


@pytest.fixture
def save(tmp_path):
    def save(record, name="game.txt", encoding="utf-8"):
        (tmp_path / name).write_text(format_record(record), encoding)
        return name

    return save


async def test_replay_gives_a_line_of_json_a_record(cli, save):
    games = [game for game in conformance_games()[::9] if game["status"]]
    encodings = ["utf-16", "utf-8-sig"] * len(games)
    names = [save(record_of(game), f"{n}.txt", encodings[n]) for n, game in enumerate(games)]
    lines = (await cli("replay", *names, "--json")).out.splitlines()
    assert list(map(json.loads, lines)) == [
        {"status": g["status"], "home": g["home"], "legal": [each.split() for each in g["legal"]]}
        for g in games
    ]


async def test_bad_input_gets_one_line_naming_file_place_and_cause(cli, save, tmp_path):
    (tmp_path / "bad.txt").write_text("game: alternations\nseed: hello\nmoves: d 1f")
    (tmp_path / "binary.txt").write_bytes(b"game: x\n\xff\xfe\x00")
    run = await cli("replay", save(WIN), "bad.txt")
    assert "bad.txt: line 3, move 2 (1f): 5♦ can't go home" in run.complaint
    assert not run.out
    assert "binary.txt: line 2: this is not UTF-8" in (await cli("hint", "binary.txt")).complaint
    assert "none.txt: No such file" in (await cli("solve", "none.txt")).complaint
    assert "over 99 bytes" in (await cli("replay", "game.txt", "--max-bytes", 99)).complaint
    assert "--seconds" in (await cli("solve", "game.txt", "--seconds", "nan")).complaint
    assert "bad.txt" in (await cli("render", "game.txt", "--out", "bad.txt")).complaint
    house = ("--game", "interchange", "--build", "any", "--difficulty", "easy")
    assert "Interchange takes build: suit" in (await cli("deal", *house)).complaint


async def test_output_survives_a_terminal_without_suit_signs(program, save):
    run = await program("hint", save(WIN._replace(moves=WIN.moves[:1])), PYTHONIOENCODING="ascii")
    assert (run.code, run.err) == (0, "")
    assert "\\u266" in run.out


async def test_render_draws_exactly_what_discord_gets(cli, save, tmp_path, arena):
    player, pictures = arena.player(), {}
    await player.command("play", deal=format_cards(WIN.deck))
    for number, button in enumerate(["→", "Keep drawing", "Draw", "Undo", "Keep drawing"]):
        pictures[f"{number}.png"] = (await player.press(button)).attachments[0].data
        save((await player.game()).record, f"{number}.txt")
    await cli("render", *(f"{number}.txt" for number in range(5)), "--out", "new/folder")
    assert {p.name: p.read_bytes() for p in (tmp_path / "new/folder").iterdir()} == pictures
    await cli("render", "4.txt", "--animate", "--out", ".")
    assert Image.open(tmp_path / "4.gif").n_frames > 3


async def test_a_made_deal_comes_with_a_solution_that_wins(cli):
    arguments = ("deal", "--game", "unlimited", "--difficulty", "easy")
    # The real builder takes seconds a deal, and has tests of its own.
    with patch("bot.cli.analyse.build_deal", wraps=quick_deal) as build:
        lines = (await cli(*arguments, "--count", 2, "--json")).out.splitlines()
    assert build.call_args.args[:2] == (rules_for("unlimited"), "easy")
    deals = [
        (parse_deck(d["deck"]), moves_from_codes(d["solution"])) for d in map(json.loads, lines)
    ]
    assert len(set(deals)) == 2
    assert all(Record(rules_for("unlimited"), *deal).end.view.is_won for deal in deals)
    assert parse_record((await cli(*arguments[:-1], "shuffled")).out).moves == ()


async def test_hint_and_solve_start_from_the_last_position(cli, save):
    late = WIN._replace(moves=WIN.moves[:-30])
    names = save(late), save(finished_record(status="lost"), "lost.txt")
    hinted, stuck = map(json.loads, (await cli("hint", *names, "--json")).out.splitlines())
    assert hinted["move"] in map(str, late.end.view.legal_moves())
    assert stuck["move"] is None
    won, lost = map(json.loads, (await cli("solve", *names, "--json")).out.splitlines())
    assert (won["verdict"], lost["verdict"]) == ("won", "lost")
    assert late.end.play_all(moves_from_codes(won["moves"])).view.is_won


async def test_replay_and_render_take_a_record_that_starts_from_a_position(cli, save, tmp_path):
    (tmp_path / "open.txt").write_text(OPEN_RECORD)
    assert (
        await cli("replay", "open.txt")
    ).out == "open.txt: Alternations, playing, 73 home, 2 moves\n"
    await cli("render", "open.txt", save(WIN._replace(moves=())), "--out", ".")
    assert Image.open(tmp_path / "open.png").height < Image.open(tmp_path / "game.png").height


async def test_a_made_puzzle_is_a_record_whose_solution_wins(cli):
    arguments = ("puzzle", "--game", "Interchange", "--difficulty", "easy")
    made = json.loads((await cli(*arguments, "--json")).out)
    text = "game: interchange\ncolumns: {columns}\nwaste: {waste}\nmoves: {solution}"
    assert parse_record(text.format_map(made)).end.view.is_won
    assert list(made) == ["columns", "waste", "solution", "par"]
    assert 5 <= made["par"] <= 20
    plain = (await cli(*arguments)).out
    assert parse_record(plain).moves == ()
    assert "\n# par: " in plain
    assert "\n# solution: " in plain
    refused = await cli("puzzle", "--game", "unlimited", "--difficulty", "easy")
    assert "choose from" in refused.complaint


async def test_hint_and_solve_are_exact_from_a_position(cli, save):
    rules = rules_for("interchange")
    start = Record(rules, quick_puzzle(rules, None, Random(0)).layout)
    view = start.start.view
    slip = next(move for move in view.legal_moves() if judge(view, move).slip)
    names = save(start), save(start._replace(moves=(slip,)), "lost.txt")
    hinted, stuck = map(json.loads, (await cli("hint", *names, "--json")).out.splitlines())
    assert not judge(view, *moves_from_codes(hinted["move"])).slip
    assert stuck == {"move": None, "reason": "No series of moves wins from here."}
    won, lost = map(json.loads, (await cli("solve", *names, "--json")).out.splitlines())
    assert start.start.play_all(moves_from_codes(won["moves"])).view.is_won
    assert lost["verdict"] == "lost"
