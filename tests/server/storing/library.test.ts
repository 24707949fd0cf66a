import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { parse } from "yaml";
import { backUp } from "../../../server/storage/backup";
import { TableLibrary } from "../../../src/client/library/library-api";
import { DRAKE, OGRE } from "../../../src/formats/stat-blocks/blocks.testkit";
import { BUNDLED_TEXTS } from "../../../src/rules/games.testkit";
import { accepted, keyIn } from "../people";
import { plain, TestApp, UNLIMITED } from "../server.testkit";
import { bring, exported, mapScene, picture, pictureFiles, png, sceneContents } from "./bundles.testkit";

let server;
beforeEach(async () => {
  server = await new TestApp({ rates: UNLIMITED }).start();
});
afterEach(() => server.remove());

async function add(body, query = "") {
  const headers = { authorization: `Bearer ${server.hostKey}` };
  const response = await fetch(`${server.origin}/api/library${query}`, { method: "POST", headers, body });
  return { status: response.status, body: await response.json() };
}

async function tableWithLibrary() {
  const t = await server.table();
  await server.host.library.openTo(t.id, t.gm.seat);
  return { ...t, library: new TableLibrary(t.gm) };
}

it("keeps a scene when its table is gone, in a backup too, and its copies when it is gone itself", async () => {
  const from = await tableWithLibrary();
  const scene = await mapScene(from.gm);
  const contents = await sceneContents(server, from.id, scene);
  const entry = await from.library.save({ from: "scenes", id: scene });
  expect(entry).toMatchObject({ name: "Crypt", kind: "scene", pictured: true });
  await server.host.deleteTable(from.id);

  const [first, copy] = [server.data, mkdtempSync(join(tmpdir(), "sightline-"))];
  await backUp(first, copy);
  await server.restart(() => {
    rmSync(first, { recursive: true });
    server.data = copy;
  });
  const to = await tableWithLibrary();
  expect(await to.library.list()).toEqual([entry]);
  expect((await to.library.picture(entry.id)).type).toBe("image/webp");
  const { ids } = await bring(to.gm, { entry: entry.id });
  await server.host.library.remove(entry.id);
  expect(pictureFiles(server, "library")).toEqual([]);
  expect(await sceneContents(server, to.id, ids[0])).toEqual(contents);
  await expect(bring(to.gm, { entry: entry.id })).rejects.toThrow(/no longer in the library/);
});

it("keeps a monster once and unhurt, and places it under the entry's name", async () => {
  const t = await tableWithLibrary();
  const token = { at: [5, 5], profile: { name: "Ogre", look: { picture: await picture(t.gm, "#393") } } };
  const { ids } = await accepted(t.gm, { type: "add-tokens", scene: t.scene, tokens: [token, token] });
  const { sheet } = t.room().table.get("characters", ids[0]);
  await accepted(t.gm, { type: "change-health", characters: [ids[1]], kind: "harm", amount: "1" });
  for (const id of ids.toReversed()) await t.library.save({ from: "characters", id });
  const [entry, ...others] = await server.host.library.list();
  expect([entry.name, others, pictureFiles(server, "library").length]).toEqual(["Ogre", [], 2]);

  const changed = await server.host.library.change(entry.id, { name: "Grum", tags: [" Act 2", "act 2", "", "boss"] });
  expect(changed.tags).toEqual(["act 2", "boss"]);
  const placed = await bring(t.gm, { entry: entry.id }, { scene: t.scene, at: [1, 6] });
  expect(t.room().table.get("characters", placed.ids[0])).toMatchObject({ name: "Grum", sheet });
});

it("takes the bytes of an exported scene, a game file and a picture", async () => {
  const t = await tableWithLibrary();
  const house = BUNDLED_TEXTS.usr.replace(/^id: usr/m, "id: house");
  expect((await add(await exported(t.gm, "scenes", await mapScene(t.gm)))).status).toBe(201);
  expect(await add(house, "?tags=Ours")).toMatchObject({
    status: 201,
    body: { entries: [{ kind: "game", tags: ["ours"] }] },
  });
  expect((await add(await png("#a63", 200, 100), "?file=cart.png")).status).toBe(201);
  const [cart, crypt, game] = await server.host.library.list();
  expect([cart, crypt, game]).toMatchObject([{ name: "cart", kind: "prop" }, { name: "Crypt" }, { game: "house" }]);
  expect(await (await server.host.library.file(game.id)).text()).toBe(house);

  await bring(t.gm, { entry: game.id });
  expect(t.room().table.settings).toMatchObject({ game: "house", gameFile: { text: house } });
  expect(await t.library.save({ from: "game", id: "house" })).toEqual(game);
  const { ids } = await bring(t.gm, await server.host.library.file(cart.id), { scene: t.scene, at: [3, 4] });
  const prop = t.room().table.get("props", ids[0]);
  expect(prop).toMatchObject({ scene: t.scene, name: "cart", at: [4, 4.5], size: [2, 1] });
  expect((await t.gm.request(`/pictures/${prop.picture}`)).status).toBe(200);
});

it("takes stat blocks once, ready to fight, and keeps their numbers at a table of another game", async () => {
  const { status, body } = await add(`${OGRE}\n\n${DRAKE}`);
  expect([status, body.entries.map(({ name, kind }) => [name, kind])]).toEqual([
    201,
    [
      ["Ogre", "monster"],
      ["Kiln Drake", "monster"],
    ],
  ]);
  expect(body.remarks.join()).toMatch(/Kept as text/);
  await add(OGRE, "?tags=giants");
  expect(await server.host.library.list()).toMatchObject([{ tags: [] }, { name: "Ogre", tags: ["giants"] }]);

  const t = await tableWithLibrary();
  const place = () => bring(t.gm, { entry: body.entries[0].id }, { scene: t.scene, at: [11, 4] });
  const early = await place();
  expect(early.notice).toMatch(/Ogre has a new sheet for Ultramicrolite20/);
  await accepted(t.gm, { type: "configure", game: "d20" });
  for (const { ids } of [early, await place()]) {
    expect(t.room().table.get("characters", ids[0])).toMatchObject({ size: 2, sheet: { max_hp: 59, ac: 11 } });
  }
});

it("tells a game file from stat blocks, in YAML and in JSON", async () => {
  for (const [game, text] of Object.entries(BUNDLED_TEXTS)) {
    for (const body of [text, JSON.stringify(parse(text, { merge: true }), null, 1)]) {
      expect((await add(body)).body).toMatchObject({ entries: [{ kind: "game", game }] });
    }
  }
});

it("refuses what it can't read by its cause, and keeps none of it", async () => {
  const t = await server.table();
  const scene = await exported(t.gm, "scenes", await mapScene(t.gm));
  const refused = [
    ["", /empty/],
    ["Dear diary", /No stat block/],
    [scene.slice(0, scene.size - 40), /zip file is damaged/],
    [await server.host.table(t.id).exportFile(), /whole table/],
    [BUNDLED_TEXTS.usr.replace(/^name: .*/m, "name: [1"), /Line \d+/],
  ];
  for (const [body, cause] of refused) {
    expect(await add(body)).toMatchObject({ status: 422, body: { error: expect.stringMatching(cause) } });
  }
  expect([await server.host.library.list(), pictureFiles(server, "library")]).toEqual([[], []]);
  await expect(server.host.createTable({}, scene)).rejects.toThrow(/exported scene or character/);
});

it("is open to the seats that the host opened, or to a table's GMs if allowed, and never to players", async () => {
  const [entry] = (await add(await png("#a63"))).body.entries;
  const [t, elsewhere] = [await server.table(), await server.table()];
  const other = await server.join(t.gmUrl);
  const reaches = async (link) => {
    const send = (path, body) =>
      link.request(path, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      });
    const answers = await Promise.all([
      link.request("/library"),
      link.request(`/library/${entry.id}/picture`),
      send("/bundles", { entry: entry.id }),
      send("/library", { from: "characters", id: t.token("orc") }),
    ]);
    return [...new Set(answers.map(({ status }) => status))].join();
  };
  const everyone = () => Promise.all([t.gm, other, t.ann, elsewhere.gm].map(reaches));
  const seen = plain(t.ann.records.everything());

  expect(await everyone()).toEqual(["403", "403", "403", "403"]);
  await expect(server.host.library.openTo(t.id, t.ann.seat)).rejects.toThrow(/Only a GM/);
  await server.host.library.openTo(t.id, other.seat);
  expect(await everyone()).toEqual(["403", "200", "403", "403"]);
  await server.host.library.openTo(t.id);
  expect(await everyone()).toEqual(["200", "200", "403", "403"]);
  await server.host.library.closeTo(t.id);
  expect(await everyone()).toEqual(["403", "403", "403", "403"]);
  expect(plain(t.ann.records.everything())).toEqual(seen);

  await server.host.library.openTo(t.id, other.seat);
  const heir = await server.open(t.id, keyIn(await server.host.table(t.id).replaceSeatLink(other.seat)));
  expect(await reaches(heir)).toBe("403");
});

it("stops no table when its file is damaged", async () => {
  await server.restart(() => writeFileSync(join(server.data, "library.sqlite"), "x".repeat(8192)));
  await expect(server.host.library.list()).rejects.toThrow(/library's file is damaged/);
  const t = await server.table();
  expect(await bring(t.gm, { from: "scenes", id: t.scene })).toMatchObject({ ok: true });
});
