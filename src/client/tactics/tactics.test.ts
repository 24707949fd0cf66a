import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Trial } from "../../tactics/simulation/trial";
import { armed, BOW, drawn, Skirmish, SWORD } from "../../tactics/tactics.testkit";
import { sitAt } from "../play/play.testkit";
import { leftAside, setupOf } from "./fight-trial";
import { Tactics } from "./tactics";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const TOUGH = armed([SWORD], { max_hp: 200 });
const HORDE = `
  abcde...
  fghij...
  .......A`;

function asGm(fight) {
  const { client, link } = sitAt(fight, fight.gm);
  const tactics = new Tactics(client);
  return { client, link, tactics, state: () => tactics.store.getState() };
}

test("a round of ten monsters is one request and one undo, or ten presses", async () => {
  const fight = new Skirmish(drawn(HORDE, { A: TOUGH }));
  const { client, tactics } = asGm(fight);
  const play = () => [..."abcdefghijA"].map((name) => [fight.at(name), fight.character(name).sheet.hp]);
  const before = play();
  tactics.playOn();
  await vi.runAllTimersAsync();
  const after = play();
  expect([fight.turn, fight.character("A").sheet.hp < 200]).toEqual([fight.id("A"), true]);

  await client.history.undo();
  expect([fight.turn, play(), client.ui.getState().canUndo]).toEqual([fight.id("a"), before, false]);
  await client.history.redo();
  expect(play()).toEqual(after);
  await client.history.undo();

  for (const name of "abcdefghij") {
    expect(fight.turn).toBe(fight.id(name));
    tactics.accept();
    await vi.runAllTimersAsync();
  }
  expect([fight.turn, play()]).toEqual([fight.id("A"), after]);
});

test("play stops when asked, and the proposal goes on from wherever the token is", async () => {
  const fight = new Skirmish(drawn("a..A"));
  const { client, tactics, state } = asGm(fight);
  tactics.playOn();
  await vi.advanceTimersByTimeAsync(100);
  tactics.halt();
  await vi.runAllTimersAsync();
  expect([fight.at("a"), state().playing, state().proposal.reason]).toEqual([
    [2, 0],
    undefined,
    "Attacks A with Sword: 65%",
  ]);
  expect(client.marks.getState().tactics).toContainEqual(
    expect.objectContaining({
      points: [
        [2.5, 0.5],
        [3.5, 0.5],
      ],
    }),
  );
});

test("it waits for a player's reaction, and a hero is played only while its player is away", async () => {
  const fight = new Skirmish(drawn(".........aA", { a: armed([BOW]), A: armed([{ ...SWORD, damage: "1" }]) }));
  const { link, tactics, state } = asGm(fight);
  fight.do(fight.ann, { type: "claim-character", character: fight.id("A") });
  link.others.setState(new Map([[fight.ann, {}]]), true);
  tactics.playOn();
  await vi.advanceTimersByTimeAsync(5_000);
  expect(state().playing).toBe("Waiting for A: Opportunity attack");
  await vi.runAllTimersAsync();
  expect([fight.turn, state().proposal]).toEqual([fight.id("A"), undefined]);

  link.others.setState(new Map(), true);
  tactics.hand(fight.id("A"), true);
  expect(state().proposal.token.name).toBe("A");
  link.others.setState(new Map([[fight.ann, {}]]), true);
  expect(state().proposal).toBeUndefined();
});

test("a hero stays handed over after a reload, unless its player came back meanwhile", () => {
  const fight = new Skirmish(drawn("a..A"), "A");
  fight.do(fight.ann, { type: "claim-character", character: fight.id("A") });
  const slots = new Map();
  const load = (...present) => {
    const { client, link } = sitAt(fight, fight.gm);
    link.others.setState(new Map(present.map((seat) => [seat, {}])), true);
    return new Tactics(client, { getItem: (name) => slots.get(name) ?? null, setItem: slots.set.bind(slots) });
  };
  load().hand(fight.id("A"), true);
  expect(load().propose().token.name).toBe("A");
  expect(load(fight.ann).propose()).toBeUndefined();
  expect(load().propose()).toBeUndefined();
});

test("a fight is tried with the selected tokens, and with all of a side of which none is selected", () => {
  const fight = new Skirmish(drawn("AB.abc"));
  const { client, link } = asGm(fight);
  const tried = (...names) => {
    const setup = setupOf(
      client,
      leftAside(
        client.tokens,
        names.map((name) => fight.id(name)),
      ),
    );
    Trial.of(setup, 1).playOne();
    return setup.writes
      .flatMap(({ collection, after }) => (collection === "characters" ? after.name : []))
      .sort()
      .join("");
  };
  const before = fight.snapshot();
  expect([tried(), tried("a", "c"), tried("B", "b")]).toEqual(["ABabc", "ABac", "Bb"]);
  expect([fight.snapshot(), link.sent]).toEqual([before, []]);
});
