import { expect, test } from "vitest";
import { healthOf } from "./badges";

const of = (taken, limit, more = {}) => healthOf([{ label: "Wounds", taken, of: limit, ...more }]);

test("full is well, whichever way a game counts", () => {
  expect(of(0, 3)).toMatchObject({ share: 1, parts: 3, tone: "good" });
  expect(of(10, 20, { countsDown: true })).toMatchObject({ share: 0.5, parts: 1, tone: "warn" });
  expect(of(2, 3).tone).toBe("bad");
  expect(of(5, 3).share).toBe(0);
  expect(of(0, 0).share).toBe(0);
});

test("a scratch shows, and so does the last point", () => {
  expect(of(1, 500).share).toBeLessThan(0.95);
  expect(of(499, 500).share).toBeGreaterThan(0.05);
});

test("a secret limit gives no share, once there is any harm", () => {
  expect(of(0, undefined).share).toBe(1);
  expect(of(1, undefined).share).toBeUndefined();
});

test("health is the track that harm goes to", () => {
  const mana = { label: "Mana", taken: 0, of: 4 };
  expect(healthOf([mana, { label: "Hurt", taken: 1 }]).track.label).toBe("Hurt");
  expect(healthOf([mana, { ...mana, label: "Life", field: { main: true } }]).track.label).toBe("Life");
  expect(healthOf([])).toBeUndefined();
});
