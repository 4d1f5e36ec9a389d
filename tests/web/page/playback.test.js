import assert from "node:assert/strict";
import { test } from "node:test";

import { Playback } from "../../../bot/web/page/playback.js";

/** Gives the frames that were shown, and how long it all took. */
function played({ mock }, count, msToDraw) {
  let [now, took] = [0, undefined];
  const shown = [];
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(performance, "now", () => now);
  const show = (frame) => {
    shown.push(frame);
    now += msToDraw;
  };
  new Playback(show, () => (took = now)).play(Array.from({ length: count }, (_none, nth) => nth));
  while (took === undefined) {
    now += 10;
    mock.timers.tick(10);
  }
  return { shown, took };
}

test("a short turn shows every move", (context) => {
  assert.deepEqual(played(context, 4, 0), { shown: [0, 1, 2, 3], took: 760 });
});

for (const msToDraw of [0, 150]) {
  test(`400 moves take under five seconds, at ${msToDraw} ms a frame`, (context) => {
    const { shown, took } = played(context, 400, msToDraw);
    assert.ok(took >= 4000 && took < 4300, `${took}`);
    assert.ok(shown.length > 20 && shown.every((frame, nth) => !nth || frame > shown[nth - 1]));
  });
}
