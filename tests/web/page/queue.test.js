import assert from "node:assert/strict";
import { test } from "node:test";

import { World } from "./queue_model.js";

const RUNS = 400;
const EVENTS = 60;
const DRAW = { kind: "draw" };
const UNDO = { kind: "action", action: "undo" };
const drop = (move) => ({ kind: "drop", move });

function playing(...wishes) {
  const world = new World();
  const tab = world.open();
  wishes.forEach((wish) => tab.add(wish));
  return { world, tab };
}

test("moves that hang outlive a reload, and are sent once", async () => {
  const { world, tab } = playing(drop("12"), DRAW, drop("35"));
  world.close(tab);
  world.open();
  await world.mend();
  assert.deepEqual(world.moves, ["12", "d", "35"]);
  assert.deepEqual([...world.told], []);
  assert.deepEqual(world.shelf.keys(""), []);
});

test("another player's tab leaves them for their own player", async () => {
  const { world, tab } = playing(drop("12"));
  world.close(tab);
  world.line = [];
  assert.ok(world.open("8").isEmpty);
  world.open("7");
  await world.mend();
  assert.deepEqual(world.moves, ["12"]);
});

test("only a listed move, and the draws straight after it, are shown as played", () => {
  const { tab } = playing(drop("12"), DRAW, drop("illegal"), DRAW, drop("35"));
  assert.deepEqual(tab.outlook.steps.map(({ move }) => move), ["12", "d"]);
  assert.deepEqual(tab.outlook.waiting, [drop("illegal"), DRAW, drop("35")]);
  assert.equal(playing(DRAW, DRAW, DRAW, DRAW, DRAW).tab.outlook.steps.length, 3);
  assert.deepEqual(playing(UNDO, DRAW).tab.outlook.steps, []);
});

test("nothing is shown as played where the browser stores nothing", () => {
  const { world, tab } = playing();
  world.shelf.isBlocked = true;
  tab.add(drop("12"));
  assert.deepEqual(tab.outlook.steps, []);
});

test("an illegal drop costs none of the moves after it", async () => {
  const { world } = playing(drop("12"), drop("illegal"), drop("35"), DRAW);
  await world.mend();
  assert.deepEqual(world.moves, ["12", "35", "d"]);
  assert.deepEqual([...world.told], ["tab1.2"]);
});

test("an Undo is not taken for played because the chat has moved", async () => {
  const { world } = playing(UNDO);
  world.server.play("45");
  await world.mend();
  assert.deepEqual([world.moves, [...world.told]], [["45"], ["tab1.1"]]);
});

test("a move whose answer was lost is known to be played, though the chat has moved", async () => {
  const { world } = playing(drop("12"), DRAW);
  world.arrive(world.line[0]);
  world.server.play("45");
  world.arrive(world.line[0]);
  await world.mend();
  assert.deepEqual([world.moves, [...world.told]], [["12", "45"], ["tab1.2"]]);
});

test("a move is not played after one from another tab that it never saw", async () => {
  const { world, tab } = playing(drop("12"));
  world.open().add(drop("35"));
  await world.answer(world.line[0]);
  tab.add(drop("45"));
  await world.answer(world.line[1]);
  await world.mend();
  assert.deepEqual([world.moves, [...world.told]], [["12", "45"], ["tab2.1"]]);
});

test("an older snapshot never replaces a newer one", () => {
  const { world, tab } = playing();
  const older = world.server.snapshot();
  world.server.play("45");
  tab.hear(world.server.snapshot());
  tab.hear(older);
  assert.equal(tab.saved.version, 1);
});

test("a slow poll does not bring back the game before", async () => {
  const { world, tab } = playing();
  let answer;
  const polled = tab.refresh(() => new Promise((resolve) => (answer = resolve)));
  tab.hear({ ...world.server.snapshot(), id: "2" });
  answer({ status: 200, body: world.server.snapshot() });
  await polled;
  assert.equal(tab.saved.id, "2");
});

/** Park and Miller's generator: a whole number below `below`. */
function seeded(seed) {
  let last = seed * 7919;
  return (below) => (last = (last * 48271) % 2147483647) % below;
}

/** Returns each wish that was made, with the version that its tab had and the wishes before it. */
async function troubledRun(world, random, withChat) {
  const tabs = [world.open()];
  const made = new Map();
  const counts = new Map();
  const pick = (some) => some[random(some.length)];
  const wish = () => {
    const tab = pick(tabs);
    const kinds = withChat ? ["move", "move", "illegal", "slip"] : ["move", "move", "illegal"];
    const others = [DRAW, UNDO, { kind: "tap" }, { kind: "action", action: "hint" }];
    const each = random(2) ? drop(`${pick(kinds)}${made.size}`) : pick(others);
    counts.set(tab, (counts.get(tab) ?? 0) + 1);
    const id = `${tab.sender}.${counts.get(tab)}`;
    made.set(id, { ...each, seen: tab.saved.version, alone: tab.isEmpty });
    tab.add(each);
  };
  const reload = () => {
    const place = random(tabs.length);
    world.close(tabs[place]);
    tabs[place] = world.open();
  };
  const arrive = () => world.line.length && world.arrive(pick(world.line));
  const answer = () => world.line.length && world.answer(pick(world.line));
  const poll = () =>
    pick(tabs).refresh(async () => ({
      status: 200,
      body: world.server.snapshot({ withSlip: false }),
    }));
  const events = [wish, wish, wish, arrive, arrive, answer, answer, answer, poll, reload];
  if (withChat) {
    events.push(
      () => world.server.play("typed"),
      () => tabs.length < 3 && tabs.push(world.open()),
      () => tabs.length > 1 && world.close(tabs.pop()),
      () => pick(tabs).takeOver("7"),
    );
  }
  for (let count = 0; count < EVENTS; count++) await pick(events)();
  tabs.push(world.open());
  await world.mend();
  assert.ok(tabs.every((tab) => tab.isEmpty));
  return made;
}

function changesTheGame({ kind, action, move }) {
  return kind !== "tap" && action !== "hint" && !move?.startsWith("illegal");
}

test("through hangs, lost answers and reloads, a tab's moves are all played in order", async () => {
  for (let seed = 1; seed <= RUNS; seed++) {
    const world = new World();
    const made = await troubledRun(world, seeded(seed), false);
    const meant = [...made].filter(([, wish]) => changesTheGame(wish)).map(([id]) => id);
    assert.deepEqual(world.server.log.map(({ by }) => by), meant, `seed ${seed}`);
  }
});

test("with other tabs, slips and chat, each move is played once or said not to be", async () => {
  let [played, told] = [0, 0];
  for (let seed = 1; seed <= RUNS; seed++) {
    const world = new World();
    const made = await troubledRun(world, seeded(seed), true);
    const { log } = world.server;
    for (const [id, wish] of made) {
      const where = `seed ${seed}, ${id}`;
      const at = log.findIndex(({ by }) => by === id);
      assert.equal(log.findLastIndex(({ by }) => by === id), at, `played twice: ${where}`);
      if (!changesTheGame(wish)) continue;
      assert.ok(at >= 0 || world.told.has(id), `lost in silence: ${where}`);
      assert.ok(at >= 0 || !world.confirmed.has(id), `taken for played: ${where}`);
      if (at < 0) continue;
      if (wish.alone) assert.equal(at, wish.seen, `played in another position: ${where}`);
      const unseen = at > wish.seen ? log[at - 1] : { move: "" };
      assert.notEqual(unseen.by, "chat", `played after an unseen move: ${where}`);
      assert.ok(!unseen.move.startsWith("slip"), `played after an unseen slip: ${where}`);
    }
    assert.deepEqual(world.shelf.keys(""), [], `seed ${seed}`);
    [played, told] = [played + log.length, told + world.told.size];
  }
  assert.ok(played > RUNS && told > RUNS);
});
