import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { SOCKET_PATHS } from "../../server/rooms/sockets";
import { TableApi } from "../../src/client/api";
import { CLOSE } from "../../src/sync/protocol";
import { commandSchema } from "../../src/table/commands/schema";
import { accepted, keyIn, seatBy, stateOf } from "./people";
import { plain, stroke, TestApp, UNLIMITED, updateOf, wall } from "./server.testkit";

const clientFolder = mkdtempSync(join(tmpdir(), "sightline-"));
const server = new TestApp({ clientFolder, rates: UNLIMITED });
const routes = new Set();
beforeAll(async () => {
  for (const name of ["build.txt", "index.html"]) writeFileSync(join(clientFolder, name), name);
  await server.start(({ http }) =>
    http.addHook("onRoute", ({ method, url }) => {
      for (const each of [method].flat()) if (each !== "HEAD") routes.add(`${each} ${url}`);
    }),
  );
});
afterEach(() => {
  for (const close of server.closers.splice(0).reverse()) close();
});
afterAll(async () => {
  await server.remove();
  rmSync(clientFolder, { recursive: true });
});

/** A table, and one key of every kind that might be tried on it. */
async function tableWithKeys() {
  const old = await server.host.createTable();
  const api = server.host.table(old.id);
  const room = server.room(old.id);
  const seatKey = async (url, name) => (await seatBy(url, name)).key;
  const seatOf = (key) => room.keys.find(key).seat;
  const keys = {
    none: undefined,
    invented: "0".repeat(40),
    host: server.hostKey,
    gm: await seatKey(old.gmUrl),
    replacedGm: await seatKey(old.gmUrl),
    removedPlayer: await seatKey(old.playerUrl, "Gone"),
    player: await seatKey(old.playerUrl, "Ann"),
    otherPlayer: await seatKey(old.playerUrl, "Bob"),
    replacedDisplay: await seatKey(old.displayUrl),
    replacedGmLink: keyIn(old.gmUrl),
    replacedInvitation: keyIn(old.playerUrl),
    replacedDisplayLink: keyIn(old.displayUrl),
    ...elsewhere,
  };
  room.run(seatOf(keys.gm), "removal", () => ({ type: "remove-seat", seat: seatOf(keys.removedPlayer) }));
  await api.replaceSeatLink(seatOf(keys.replacedGm));
  for (const role of ["gm", "player", "display"]) await api.replaceLink(role);
  const links = await api.links();
  Object.assign(keys, {
    gmLink: keyIn(links.gmUrl),
    invitation: keyIn(links.playerUrl),
    displayLink: keyIn(links.displayUrl),
  });
  keys.display = await seatKey(links.displayUrl);
  return { id: old.id, keys, room, seatOf, scene: room.table.settings.stage };
}

const elsewhere = {};
beforeAll(async () => {
  const { gmUrl } = await server.host.createTable();
  Object.assign(elsewhere, { anotherTablesLink: keyIn(gmUrl), anotherTablesGm: (await seatBy(gmUrl)).key });
});

const ANYONE = "anyone";
const LINKS = ["gmLink", "invitation", "displayLink"];
const PLAYERS = ["player", "otherPlayer"];
const SEATS = ["gm", ...PLAYERS, "display"];
const KEEPERS = ["gm", "host"];
const T = "/api/tables/:tableId";

/** Who gets past each route's guard. `:seatId` is the seat of `player`. A request that destroys its table comes last. */
const ALLOWED = {
  "GET /healthz": ANYONE,
  "GET /": ANYONE,
  "GET /*": ANYONE,
  "GET /table/*": ANYONE,
  "GET /api/tables": ["host"],
  "POST /api/tables": ["host"],
  "POST /api/uploads": ["host"],
  "PUT /api/uploads/:id": ["host"],
  "GET /api/library": ["host"],
  "POST /api/library": ["host"],
  "GET /api/library/:id": ["host"],
  "GET /api/library/:id/picture": ["host"],
  "PATCH /api/library/:id": ["host"],
  "DELETE /api/library/:id": ["host"],
  [`GET ${T}/library`]: ["gm"],
  [`POST ${T}/library`]: ["gm"],
  [`GET ${T}/library/:id/picture`]: ["gm"],
  [`GET ${T}/library-readers`]: ["host"],
  [`POST ${T}/library-readers`]: ["host"],
  [`DELETE ${T}/library-readers`]: ["host"],
  [`GET ${T}/bundles/:from/:id`]: SEATS,
  [`POST ${T}/bundles`]: ["gm", ...PLAYERS],
  [`GET ${T}/key`]: [...LINKS, ...SEATS],
  [`POST ${T}/seats`]: LINKS,
  [`GET ${T}/seats/:seatId/link`]: [...KEEPERS, "player"],
  [`POST ${T}/seat-requests`]: ["invitation"],
  [`GET ${T}/seat-requests/:id`]: ["invitation"],
  [`DELETE ${T}/seat-requests/:id`]: ["invitation"],
  [`POST ${T}/seat-requests/:id/:answer`]: KEEPERS,
  [`GET ${T}/log`]: SEATS,
  [`GET ${T}/log/markdown`]: SEATS,
  [`GET ${T}/links`]: KEEPERS,
  [`GET ${T}/addresses`]: KEEPERS,
  [`GET ${T}/thumbnail`]: KEEPERS,
  [`GET ${T}/snapshots`]: KEEPERS,
  [`POST ${T}/snapshots`]: KEEPERS,
  [`POST ${T}/snapshots/:takenAt/restore`]: KEEPERS,
  [`GET ${T}/export`]: KEEPERS,
  [`POST ${T}/uploads`]: ["gm", ...PLAYERS],
  [`PUT ${T}/uploads/:id`]: SEATS,
  [`POST ${T}/pictures`]: ["gm", ...PLAYERS],
  [`GET ${T}/pictures/:id`]: SEATS,
  [`GET ${T}/pictures/:id/progress`]: SEATS,
  [`GET ${T}/pictures/:id/tiles/:level/:x/:y`]: SEATS,
  [`GET ${T}/pictures/:id/grid`]: ["gm"],
  [`POST ${T}/imports`]: ["gm"],
  [`GET ${T}/scenes/:id/scenario`]: ["gm"],
  [`GET ${T}/scenes/:id/uvtt`]: ["gm"],
  [`POST ${T}/links/:role`]: KEEPERS,
  [`POST ${T}/seats/:seatId/link`]: ["player", ...KEEPERS],
  [`DELETE ${T}`]: ["host"],
};

describe("every route, with every kind of key", () => {
  it("has a line in this test", () => {
    expect([...routes].sort()).toEqual(Object.keys(ALLOWED).sort());
  });

  it("lets in just those that it should, and changes nothing for the rest", async () => {
    const { id, keys, room, seatOf } = await tableWithKeys();
    await server.host.library.openTo(id);
    const params = { tableId: id, seatId: seatOf(keys.player), role: "player" };
    for (const [route, allowed] of Object.entries(ALLOWED)) {
      const [method, pattern] = route.split(" ");
      const url = `${pattern.replace(/:(\w+)/g, (_, name) => params[name] ?? "1")}?before=1`;
      const passes = async (kind) => {
        const headers = keys[kind] ? { authorization: `Bearer ${keys[kind]}` } : {};
        const { statusCode } = await server.app.http.inject({
          method,
          url,
          headers,
          payload: method === "POST" && url.includes(id) ? { name: kind } : undefined,
        });
        expect(statusCode, `${route} with ${kind}`).toBeLessThan(500);
        return statusCode !== 401 && statusCode !== 403;
      };
      const admitted = allowed === ANYONE ? Object.keys(keys) : allowed;
      const before = [room.store.changeCount(), (await server.host.listTables()).length];
      for (const kind of Object.keys(keys).filter((each) => !admitted.includes(each))) {
        expect(await passes(kind), `${route} with ${kind}`).toBe(false);
      }
      expect([room.store.changeCount(), (await server.host.listTables()).length]).toEqual(before);
      for (const kind of admitted) expect(await passes(kind), `${route} with ${kind}`).toBe(true);
    }
    for (const key of Object.values(keys)) if (key) expect(server.logged.join("")).not.toContain(key);
  });
});

describe("every socket and message, with every kind of key", () => {
  const OPENS = { view: SEATS, "view/:id": ["gm"], layout: ["gm"], "sketch/:id": SEATS, "page/:id": ["gm", "player"] };
  const CHANGES = {
    command: { view: ["gm", ...PLAYERS] },
    presence: { view: ["gm", ...PLAYERS] },
    update: { layout: ["gm"], "sketch/:id": ["gm", ...PLAYERS], "page/:id": ["gm", "player"] },
  };

  it.each(SOCKET_PATHS)("%s", async (pattern) => {
    const { id, keys, room, seatOf, scene } = await tableWithKeys();
    const path = pattern.replace(":id", pattern.startsWith("view") ? seatOf(keys.player) : scene);
    // One player writes the page. The other reads it, and so does the display.
    const page = scene;
    room.run(seatOf(keys.player), "adding", () => ({ type: "add-page", page }));
    room.run(seatOf(keys.gm), "showing", () => ({ type: "show-page", page, to: "all" }));
    const write = (doc, collection, id, record) =>
      pattern === "page/:id" ? doc.getText("text").insert(0, id) : doc.getMap(collection).set(id, record);
    const witness = await server.open(id, (await seatBy((await server.host.table(id).links()).gmUrl)).key);
    const presences = [];
    witness.others.subscribe((others) => presences.push(...Array.from(others.values(), ({ ping }) => ping?.id)));

    for (const [kind, key] of Object.entries(keys)) {
      const seat = OPENS[pattern].includes(kind) && seatOf(key);
      const [collection, record] = pattern === "layout" ? ["walls", wall(scene, 1)] : ["drawings", stroke(scene, seat)];
      const says = {
        command: (socket) => socket.say({ type: "command", id: kind, command: { type: "chat", text: "hello" } }),
        presence: (socket) =>
          socket.say({ type: "presence", presence: { scene, ping: { id: kind, at: [1, 1], pull: false } } }),
        update: (socket) => socket.edit(updateOf((doc) => write(doc, collection, kind, record))),
      };
      for (const [message, say] of Object.entries(says)) {
        const before = room.store.changeCount();
        presences.length = 0;
        const socket = await server.socket(id, path, key);
        socket.subscribe();
        say(socket);
        // Messages are handled in order, and this one ends any socket that is still open.
        socket.send(Uint8Array.of(99));
        const { code } = await socket.closed;
        const changed = room.store.changeCount() !== before;
        if (!seat)
          expect([code, socket.frames], kind).toEqual([
            pattern === "page/:id" && SEATS.includes(kind) ? CLOSE.notOnScene : CLOSE.refused,
            [],
          ]);
        else expect(socket.frames).not.toEqual([]);
        if (seat) await accepted(witness, { type: "chat", text: "sync" });
        expect(changed || presences.includes(kind), `${message} with ${kind}`).toBe(
          CHANGES[message][pattern]?.includes(kind) ?? false,
        );
      }
    }
  });

  it("gives a player only the commands that are for players, and a display none", async () => {
    const { keys, room, seatOf } = await tableWithKeys();
    const types = commandSchema.options.map(({ shape }) => shape.type.value);
    const codeFor = (kind, type) => room.run(seatOf(keys[kind]), type, () => ({ type })).reply.code;
    const forGms = types.filter((type) => !FOR_PLAYERS.includes(type));
    const before = plain(room.table.everything());
    expect(new Set(types.map((type) => codeFor("display", type)))).toEqual(new Set(["display"]));
    expect(forGms.filter((type) => codeFor("player", type) !== "gm-only")).toEqual([]);
    expect(plain(room.table.everything())).toEqual(before);
  });
});

const FOR_PLAYERS = [
  ...["add-page", "edit-page", "delete-page"],
  ...[
    "add-condition",
    "remove-condition",
    "change-health",
    "change-track",
    "set-initiative",
    "delay-turn",
    "take-stairs",
    "watch-character",
    "attach-template",
  ],
  ...[
    "move",
    "set-door",
    "act",
    "answer-prompt",
    "next-turn",
    "edit-characters",
    "claim-character",
    "create-character",
    "add-bundle",
  ],
  ...["roll-sheet", "dismiss-prompt", "add-template", "remove-template", "chat", "rename-seat", "undo"],
];

describe("taking a key away", () => {
  const shutOut = (link) => stateOf(link, ({ status }) => status === "refused");

  it("closes a removed seat, a replaced seat and a replaced display at once, and leaves the rest", async () => {
    const { id, gm, ann, bob, displayUrl } = await server.table();
    const display = await server.join(displayUrl);
    const api = TableApi.of(gm);
    await api.replaceLink("player");
    await api.replaceLink("gm");
    await accepted(ann, { type: "chat", text: "still here" });

    await accepted(gm, { type: "remove-seat", seat: ann.seat });
    const bobsLink = await api.replaceSeatLink(bob.seat);
    await api.replaceLink("display");
    await Promise.all([ann, bob, display].map(shutOut));
    expect(ann.state.getState().reason).toMatch(/removed your seat/);
    expect(await ann.send({ type: "chat", text: "hello?" }).reply).toMatchObject({ code: "closed" });
    expect((await server.open(id, keyIn(bobsLink))).seat).toBe(bob.seat);
  });

  it("lets the host, and no other GM, back into a GM's seat", async () => {
    const { id, gm, gmUrl } = await server.table();
    const other = await server.join(gmUrl);
    await expect(TableApi.of(other).seatLink(gm.seat)).rejects.toMatchObject({ status: 403 });
    expect(keyIn(await server.host.table(id).seatLink(gm.seat))).toBe(gm.key);
  });
});

describe("pages", () => {
  it("carry a strict policy that asks nothing of HTTPS", async () => {
    const { headers } = await server.app.http.inject("/table/any");
    expect(headers["content-security-policy"]).toMatch(
      /default-src 'self';.*object-src 'none';.*frame-ancestors 'none'/,
    );
    expect(headers["content-security-policy"]).not.toMatch(/unsafe|upgrade-insecure/);
    expect(headers["strict-transport-security"]).toBeUndefined();
  });

  it("keep a key out of the log even when a mangled link puts it in the path", async () => {
    const key = "feedfacefeedfacefeedface";
    for (const url of [`/table/x%23key=${key}`, `/api/nothing?key=${key}`, `/%zz${key}`])
      await fetch(server.origin + url);
    expect(server.logged.join("")).toContain('"route":"/table/*"');
    expect(server.logged.join("")).not.toContain(key);
  });
});
