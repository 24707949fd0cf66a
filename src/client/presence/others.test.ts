import { describe, expect, it, vi } from "vitest";
import { ONLY } from "../../table/records/play";
import { showOthers } from "./others";
import { onPing, ping } from "./pings";
import { seated, tokenAt } from "./presence.testkit";
import { onVolley } from "./strikes";

describe("other people", () => {
  it("are seen measuring and dragging, on this scene only", () => {
    const { client, hear, put, marks } = seated("ann");
    showOthers(client);
    put("tokens", "wren", tokenAt("wren", [1, 1]));
    hear("bob", {
      ruler: [
        [0.5, 0.5],
        [3.5, 0.5],
      ],
      drag: {
        token: "wren",
        at: [2.4, 1.6],
        path: [
          [1, 1],
          [2, 1],
        ],
      },
    });
    expect(marks("label")).toMatchObject([{ text: "3 spaces · 15 ft\nBob", ink: "#33cc66" }]);
    expect(marks("ghost")).toEqual([{ kind: "ghost", token: "wren", at: [2.4, 1.6] }]);
    hear("bob", {
      scene: "elsewhere",
      ruler: [
        [0, 0],
        [1, 1],
      ],
    });
    expect(marks()).toEqual([]);
  });

  it("change no mark by moving a cursor", () => {
    const { client, hear } = seated("ann");
    showOthers(client);
    const ruler = [
      [0.5, 0.5],
      [3.5, 0.5],
    ];
    hear("bob", { ruler });
    const changed = vi.fn();
    client.marks.subscribe(changed);
    hear("bob", { ruler, cursor: [4, 4] });
    expect(changed).not.toHaveBeenCalled();
  });
});

describe("pings", () => {
  it("are heard once each, pull only from a GM, and aren't replayed to a newcomer", () => {
    const { client, hear, presence } = seated("ann");
    const heard = [];
    onPing(client, ({ by, pulled }) => heard.push([by.name, pulled]));
    const made = (id) => ({ ping: { id, at: [1, 1], pull: true } });
    hear("gm", made("old"));
    hear("bob", {});
    for (const seat of ["gm", "gm", "bob"]) hear(seat, made("new"));
    ping(client, [2, 2], true);
    expect(heard).toEqual([
      ["GM", true],
      ["Bob", false],
      ["Ann", false],
    ]);
    expect(presence.ping).toMatchObject({ at: [2, 2], pull: false });
  });
});

describe("hits and misses", () => {
  const line = (order, target, tone) => ({ order, target, parts: [{ kind: "result", tone, text: tone }] });

  it("come from new lines about tokens on the board, not from a view that is being filled", () => {
    const { client, put } = seated("gm");
    const seen = [];
    onVolley(client, ({ strikes }) => seen.push(...strikes.map(({ target, tone }) => [target.id, tone])));
    put("tokens", "orc", tokenAt("orc", [1, 1]));
    put("log", "1", line(1, "orc", "hit"));
    put("log", "2", line(2, "orc", "plain"));
    put("log", "3", line(3, "unseen", "hit"));
    put("log", "4", line(4, "orc", "miss"));
    client.records.apply([
      { collection: "you", id: ONLY, after: { id: "ann", role: "player", scene: "s" } },
      { collection: "log", id: "0", after: line(0, "orc", "hit") },
    ]);
    expect(seen).toEqual([
      ["orc", "hit"],
      ["orc", "miss"],
    ]);
  });
});
