import assert from "node:assert/strict";
import { test } from "node:test";

import { Gestures } from "../../../bot/web/page/gestures.js";

/** Each step is [time, "down" | "move" | "up", finger, x, pile]. Gives what was played. */
function played(steps) {
  const [gestures, done, fingers] = [new Gestures(), [], new Set()];
  const carried = new Set();
  for (const [time, what, id, x, pile] of steps) {
    const touch = { id, x, y: 0, time };
    if (what === "down") {
      const card = {};
      const handler = {
        pile,
        carry: () => carried.add(card),
        tap: () => done.push(`tap ${pile}`),
        drop: () => done.push(`drop ${pile}`),
        end: () => carried.delete(card),
      };
      gestures.down(touch, !fingers.size, handler);
      fingers.add(id);
    } else {
      gestures[what](touch);
      if (what === "up") fingers.delete(id);
    }
  }
  assert.equal(carried.size, 0, "a card was left in the air");
  return done.join(", ");
}

const tap = (time, x, pile) => [
  [time, "down", 1, x, pile],
  [time + 60, "up", 1, x],
];
const slide = (by) => [
  [0, "down", 1, 0, "1"],
  [20, "move", 1, by],
  [40, "up", 1, by],
];

test("a press that strays a little is a tap, and further a drag", () => {
  assert.equal(played(slide(13)), "tap 1");
  assert.equal(played(slide(14)), "drop 1");
});

test("taps that follow each other closely play one card", () => {
  for (const apart of [0, 8, 30]) {
    for (const gap of [100, 350, 550]) {
      const taps = [0, 1, 2].flatMap((nth) => tap(nth * gap, (nth % 2) * apart, "1"));
      assert.equal(played(taps), "tap 1");
    }
  }
});

test("a double tap that slips onto the next pile or the felt does no more", () => {
  assert.equal(played([...tap(0, 50, "1"), ...tap(200, 58, "2")]), "tap 1");
  assert.equal(played([...tap(0, 50, "1"), ...tap(200, 70, undefined)]), "tap 1");
});

test("a later tap, a tap elsewhere and every tap on the stock count", () => {
  assert.equal(played([...tap(0, 0, "1"), ...tap(560, 0, "1")]), "tap 1, tap 1");
  assert.equal(played([...tap(0, 30, "1"), ...tap(100, 60, "2")]), "tap 1, tap 2");
  assert.equal(played([0, 70, 140].flatMap((time) => tap(time, 0, "s"))), "tap s, tap s, tap s");
});

test("a pinch plays nothing, whichever finger moves or lifts first", () => {
  for (const mover of [1, 2, undefined]) {
    for (const [first, last] of ["12", "21"]) {
      const pinch = [
        [0, "down", 1, 0, "s"],
        [30, "down", 2, 100, "3"],
        ...(mover ? [[60, "move", mover, 300]] : []),
        [300, "up", Number(first), 0],
        [310, "move", Number(last), 200],
        [320, "up", Number(last), 200],
      ];
      assert.equal(played([...pinch, ...tap(400, 0, "1")]), "tap 1");
    }
  }
});

test("a second finger puts a carried card back", () => {
  const [down, move, up] = slide(60);
  assert.equal(played([down, move, [30, "down", 2, 200, "5"], up, [50, "up", 2, 200]]), "");
});

test("two thumbs may overlap a little as they tap in turn", () => {
  const thumbs = [
    [0, "down", 1, 0, "w"],
    [70, "down", 2, 100, "s"],
    [100, "up", 1, 0],
    [160, "up", 2, 100],
  ];
  assert.equal(played(thumbs), "tap w, tap s");
});
