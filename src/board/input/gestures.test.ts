import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Lens } from "../camera/lens";
import { Gestures } from "./gestures";
import { Wheel } from "./wheel";

function newLens() {
  const lens = new Lens(() => {});
  lens.jump({ x: 0, y: 0, scale: 50 });
  return lens;
}

function board({ takes = false, id = "select", cancels = false } = {}) {
  const told = [];
  const note = (name, answer?) => (pointer?) => {
    told.push(pointer ? `${name} ${pointer.at}` : name);
    return answer;
  };
  const drag = takes ? { move: note("move"), drop: note("drop") } : undefined;
  const tool = { id, drag: note("drag", drag), cancel: note("cancel", cancels) };
  for (const name of ["click", "doubleClick"]) tool[name] = note(name);
  const lens = newLens();
  const gestures = new Gestures({ tool }, lens, {
    ping: (at, pull) => told.push(`${pull ? "pull" : "ping"} ${at}`),
    menu: (at) => told.push(`menu ${at}`),
  });
  const contact = (screen, more?) => ({ id: 1, screen, touch: false, time: Date.now(), shift: false, ...more });
  return {
    told,
    lens,
    gestures,
    down: (screen, button = "main", more?) => gestures.down(contact(screen, more), button),
    move: (screen, more?) => gestures.move(contact(screen, more)),
    up: (screen, more?) => gestures.up(contact(screen, more)),
  };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

describe("a press", () => {
  it("goes to the tool that takes it, and the map stays put", () => {
    const { down, move, up, told, lens } = board({ takes: true });
    down([50, 50]);
    move([51, 50]);
    move([150, 50]);
    up([150, 50]);
    expect(told).toEqual(["drag 1,1", "move 1.02,1", "move 3,1", "drop 3,1"]);
    expect(lens.pose.x).toBe(0);
  });

  it.each([
    ["main", ["drag 1,1"]],
    ["other", []],
    ["pan", []],
  ])("of the %s button otherwise pans", (button, heard) => {
    const { down, move, up, told, lens } = board();
    down([50, 50], button);
    move([150, 70]);
    up([150, 70]);
    expect([told, lens.pose]).toEqual([heard, { x: 100, y: 20, scale: 50 }]);
  });

  it("that stays put is a tap, and a quick second one a double tap", () => {
    const { down, move, up, told } = board();
    for (const wait of [400, 100, 0]) {
      down([50, 50]);
      move([52, 50]);
      up([50, 50]);
      vi.advanceTimersByTime(wait);
    }
    expect(told).toEqual(["click 1,1", "click 1,1", "click 1,1", "doubleClick 1,1"]);
  });

  it.each([
    [{}, false, ["ping 1,1"]],
    [{}, true, ["pull 1,1"]],
    [{ takes: true }, false, ["ping 1,1"]],
    [{ takes: true, id: "draw" }, false, ["click 1,1"]],
  ])("that is held pings, unless it is drawing: %j, shift %s", (options, shift, heard) => {
    const { down, up, told } = board(options);
    down([50, 50], "main", { shift });
    vi.advanceTimersByTime(1_000);
    up([50, 50]);
    expect(told).toEqual(heard);
  });

  it("can still drag a token after a pause for thought", () => {
    const { down, move, up, told } = board({ takes: true });
    down([50, 50]);
    vi.advanceTimersByTime(1_000);
    move([150, 50]);
    up([150, 50]);
    expect(told.slice(-2)).toEqual(["move 3,1", "drop 3,1"]);
  });
});

describe("a right click", () => {
  it.each([
    [true, ["cancel"]],
    [false, ["cancel", "menu 1,1"]],
  ])("cancels, or else opens the menu", (cancels, heard) => {
    const { down, up, told } = board({ cancels });
    down([50, 50], "other");
    up([50, 50]);
    expect(told).toEqual(heard);
  });

  it("ends a drag for good", () => {
    const { down, move, up, told, gestures, lens } = board({ takes: true });
    down([50, 50]);
    move([100, 50]);
    gestures.interrupt();
    move([150, 50]);
    up([150, 50]);
    expect([told, lens.pose.x]).toEqual([["drag 1,1", "move 2,1", "cancel"], 0]);
  });
});

describe("a second finger", () => {
  it("cancels the tool, and keeps the ground under both fingers", () => {
    const { down, move, up, told, lens } = board({ takes: true });
    const [one, two] = [{ touch: true }, { touch: true, id: 2 }];
    down([100, 50], "main", one);
    move([100, 100], one);
    down([200, 100], "main", two);
    move([50, 100], one);
    move([250, 100], two);
    expect(lens.pose.scale).toBeCloseTo(100);
    expect(lens.toScreen([2, 2]).map(Math.round)).toEqual([50, 100]);
    up([250, 100], two);
    move([60, 130], one);
    up([60, 130], one);
    vi.advanceTimersByTime(1_000);
    expect(lens.toScreen([2, 2]).map(Math.round)).toEqual([60, 130]);
    expect(told).toEqual(["drag 2,1", "move 2,2", "cancel"]);
  });
});

describe("scrolling", () => {
  const scrolled = (events, mode = "auto") => {
    const lens = newLens();
    const wheel = new Wheel(lens);
    for (const event of events) wheel.turn({ deltaX: 0, deltaMode: 0, timeStamp: 0, ...event }, [100, 100], mode);
    return lens;
  };

  it.each([
    ["a wheel", { deltaY: -100, wheelDeltaY: 120 }],
    ["a wheel that counts lines", { deltaY: -3, deltaMode: 1 }],
    ["a trackpad's pinch", { deltaY: -4, wheelDeltaY: 12, ctrlKey: true }],
  ])("by %s zooms at the pointer", (_, event) => {
    const lens = scrolled([event]);
    expect(lens.pose.scale).toBeGreaterThan(50);
    expect(lens.toScreen([2, 2]).map(Math.round)).toEqual([100, 100]);
  });

  it("by two fingers pans, even when one event of the stroke looks like a notch", () => {
    const lens = scrolled([
      { deltaY: 5, wheelDeltaY: -15 },
      { deltaY: 40, wheelDeltaY: -120, timeStamp: 16 },
    ]);
    expect(lens.pose).toEqual({ x: 0, y: -45, scale: 50 });
  });

  it("does as it is told where the guess is wrong", () => {
    expect(scrolled([{ deltaY: -5, wheelDeltaY: 15 }], "zoom").pose.scale).toBeGreaterThan(50);
    expect(scrolled([{ deltaY: 100, wheelDeltaY: -120 }], "pan").pose).toEqual({ x: 0, y: -100, scale: 50 });
  });
});
