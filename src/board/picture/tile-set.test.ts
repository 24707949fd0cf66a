import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { tileName } from "../../map/tiles";
import { ALL_SHOWN, NONE_SHOWN } from "../../table/sight/fog/tiles";
import { TileSet } from "./tile-set";

/** Four spaces to a tile at level 0; level 4 is the top. */
const PICTURE = { id: "map", width: 8192, height: 8192, pixels: 128, origin: [0, 0] };
const WEST = { left: 0, top: 0, right: 8, bottom: 4 };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function board() {
  const [asked, waiting, sprites, stamps] = [[], [], new Set(), {}];
  const stampOf = (_picture, tile) => stamps[tileName(tile)] ?? ALL_SHOWN;
  const load = (picture, tile) =>
    new Promise((resolve, reject) => {
      const [sprite, stamp] = [{ name: tileName(tile) }, stampOf(picture, tile)];
      const drawn = {
        place: (_box, visible) => Object.assign(sprite, { visible }),
        free: () => sprites.delete(sprite),
      };
      asked.push(sprite.name);
      waiting.push({ reject, arrive: () => sprites.add(sprite) && resolve({ stamp, drawn }) });
    });
  const state = {};
  return {
    tiles: new TileSet(PICTURE, { stampOf, load, changed: (now) => Object.assign(state, now) }),
    asked,
    waiting,
    stamps,
    state,
    held: () => [...sprites].map(({ name }) => name).sort(),
    visible: () => [...sprites].flatMap(({ name, visible }) => (visible ? name : [])).sort(),
    async arrive(count = Infinity) {
      for (let i = 0; i < count && waiting.length > 0; i++) {
        waiting.shift().arrive();
        await vi.advanceTimersByTimeAsync(0);
      }
    },
  };
}

it("shows coarse tiles first, and hides them once the sharp ones are in", async () => {
  const { tiles, arrive, visible, state } = board();
  tiles.look(PICTURE, WEST, 128);
  await arrive(1);
  expect([visible(), state.complete]).toEqual([["3/0/0"], false]);
  await arrive();
  expect([visible(), state.complete]).toEqual([["0/0/0", "0/1/0"], true]);
});

it("frees what leaves the view, even what arrives after it has left", async () => {
  const { tiles, arrive, held } = board();
  tiles.look(PICTURE, WEST, 128);
  await arrive(2);
  tiles.look(PICTURE, { left: 60, top: 60, right: 70, bottom: 70 }, 128);
  await arrive();
  expect(held()).toEqual(["0/15/15", "3/1/1"]);
  tiles.free();
  expect(held()).toEqual([]);
});

it("keeps the old level on screen until the new one has come", async () => {
  const { tiles, arrive, visible } = board();
  tiles.look(PICTURE, WEST, 128);
  await arrive();
  tiles.look(PICTURE, WEST, 64);
  expect(visible()).toEqual(expect.arrayContaining(["0/0/0", "0/1/0"]));
  await arrive();
  expect(visible()).toEqual(["1/0/0"]);
});

it("fetches again only the tiles whose fog changed, showing the old ones meanwhile", async () => {
  const { tiles, arrive, asked, stamps, visible, held } = board();
  tiles.look(PICTURE, WEST, 128);
  await arrive();
  asked.length = 0;
  stamps["0/1/0"] = "less";
  tiles.fogChanged([WEST]);
  expect([asked, visible()]).toEqual([["0/1/0"], ["0/0/0", "0/1/0"]]);
  await arrive();
  stamps["0/0/0"] = NONE_SHOWN;
  tiles.fogChanged();
  expect([asked, held()]).toEqual([["0/1/0"], ["0/1/0", "3/0/0"]]);
});

it("catches up with fog that changed while a tile was on its way", async () => {
  const { tiles, arrive, asked, stamps, state } = board();
  tiles.look(PICTURE, WEST, 128);
  stamps["0/0/0"] = "more";
  tiles.fogChanged();
  await arrive();
  expect([asked.filter((name) => name === "0/0/0").length, state.complete]).toEqual([2, true]);
});

it("tries again after a lost connection", async () => {
  const { tiles, arrive, waiting, state } = board();
  tiles.look(PICTURE, WEST, 128);
  for (const { reject } of waiting.splice(0)) reject(new Error("Offline"));
  await vi.advanceTimersByTimeAsync(0);
  expect(waiting).toEqual([]);
  await vi.runOnlyPendingTimersAsync();
  await arrive();
  expect(state.complete).toBe(true);
});
