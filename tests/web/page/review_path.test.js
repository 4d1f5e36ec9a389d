import assert from "node:assert/strict";
import { test } from "node:test";

import { Path } from "../../../bot/web/page/review_path.js";

function line(name, start, moves, more = {}) {
  const steps = Array.from({ length: moves }, (_nothing, nth) => ({ words: name + (nth + 1) }));
  const positions = Array.from({ length: moves + 1 }, (_nothing, at) => name + at);
  return { start, steps, positions, turns: [], last_playable: moves - 1, ...more };
}

const game = line("g", 0, 6);
const standings = (path) => path.positions.map((_each, at) => path.standingAt(at)[0]).join("");

test("the marks claim no more than was proved", () => {
  for (const [marks, expected] of [
    [null, "uuuuuuu"],
    [{ won_until: null, lost_from: null }, "uuuuuuu"],
    [{ won_until: 0, lost_from: null }, "wuuuuuu"],
    [{ won_until: null, lost_from: 0 }, "lllllll"],
    [{ won_until: 2, lost_from: 5 }, "wwwuull"],
    [{ won_until: 2, lost_from: 3 }, "wwwllll"],
  ]) {
    const path = new Path({ game, marks }, null);
    const bands = path.stretches.map(({ from, to, standing }) => standing[0].repeat(to - from));
    assert.deepEqual([standings(path), bands.join("")], [expected, expected]);
  }
});

test("the win leaves the game at the turning point, and play goes on from either", () => {
  const path = new Path({ game, marks: { won_until: 2, lost_from: 3 } }, line("w", 2, 3));
  assert.deepEqual(path.positions, ["g0", "g1", "w0", "w1", "w2", "w3"]);
  assert.deepEqual([2, 3].map((at) => path.moveAt(at).words), ["g2", "w1"]);
  assert.equal(standings(path), "wwwwww");
  assert.deepEqual(path.playOn(2), { line: "game", at: 2 });
  assert.deepEqual(path.playOn(4), { line: "win", at: 2 });
  assert.equal(path.playOn(5), undefined);
});

test("a puzzle is stepped through and counted by its moves by hand", () => {
  const path = new Path({ game, puzzle: true }, line("w", 0, 7, { turns: [0, 1, 5] }));
  const each = (ask) => path.positions.map((_position, at) => ask(at));
  assert.deepEqual(each((at) => path.numberAt(at)), [0, 1, 2, 2, 2, 2, 3, 3]);
  assert.deepEqual(each((at) => path.stopFrom(at, 1)), [1, 5, 5, 5, 5, 7, 7, 7]);
  assert.deepEqual(each((at) => path.stopFrom(at, -1)), [0, 0, 1, 1, 1, 1, 5, 5]);
  assert.equal(path.moveAt(4).words, "w2");
  assert.deepEqual([-Infinity, Infinity].map((moves) => path.stopFrom(3, moves)), [0, 7]);
});

test("cards that were face down show only when asked for", () => {
  const position = "th9S2cKD,,,,,,,4s5h,7C,,,2D,,,,,";
  const path = new Path({ game: line("g", 0, 0, { positions: [position] }) }, null);
  const [shut, open] = [false, true].map((shown) => path.cardsAt(0, shown).piles);
  assert.deepEqual([shut[1], shut.s], [[null, "9S", null, "KD"], [null, null]]);
  assert.deepEqual([open[1], open.s], [["TH", "9S", "2C", "KD"], ["4S", "5H"]]);
  assert.deepEqual([shut.w, shut.f2, shut.f3], [["7C"], ["AD", "2D"], []]);
});
