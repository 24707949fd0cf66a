import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { seededRandom } from "../../../bench/scenes/random";
import { farEndOf } from "../../../src/map/stairs";
import { GAME_TITLES } from "../../../src/rules/registry";
import { newId } from "../../../src/sync/new-id";
import { pack } from "../../../src/table/bundles/pack";
import { gameOf } from "../../../src/table/game";
import { accepted, settled } from "../people";
import { RandomPlayer } from "../random-play";
import { plain, put, stroke, TestApp, UNLIMITED } from "../server.testkit";
import { bring, described, exported, mapScene, picture, pictureFiles, sceneContents } from "./bundles.testkit";

const server = new TestApp({ rates: UNLIMITED });
beforeAll(() => server.start());
afterEach(() => {
  for (const close of server.closers.splice(0).reverse()) close();
  expect(server.errors).toEqual([]);
});
afterAll(() => server.remove());

const runs = (numRuns) => ({ numRuns: Number(process.env.SIGHTLINE_RUNS ?? numRuns), endOnFailure: true });
const filesIn = async (blob) => unzipSync(new Uint8Array(await blob.arrayBuffer()));
const characterAt = (t, id) => t.room().table.get("characters", id);

async function tableOf(game) {
  const t = await server.table({});
  await accepted(t.gm, { type: "configure", game });
  return t;
}

/** One of everything that a GM can put on a scene. */
async function furnish({ gm }, scene) {
  const [door, cart, face] = [newId(), await picture(gm, "#c33", "handout"), await picture(gm, "#3c3")];
  const [top, foot] = [newId(), newId()];
  await settled(gm);
  const edits = [
    put("walls", door, { scene, from: [5, 1], to: [5, 2], kind: "secret-door" }),
    put("terrain", `${scene}_1_1`, { scene, at: [1, 1], kind: "rubble", surface: "grass", height: 2 }),
    put("stairs", top, { scene, at: [0, 0], name: "Ladder", other: foot }),
    put("stairs", foot, { scene, at: [9, 4], name: "Ladder", other: top }),
    put("props", newId(), { scene, picture: cart, at: [3, 3], size: [2, 1], cover: true }),
    put("lights", newId(), { scene, at: [2, 2], radius: 3 }),
    put("zones", newId(), {
      scene,
      name: "Pit",
      spaces: [[4, 4]],
      check: "",
      choices: {},
      failure: [{ kind: "harm", amount: "2d6" }],
      once: true,
    }),
    put("privateDrawings", newId(), { scene, kind: "pen", points: [[1, 1]], color: "#00ff00", width: 0.1 }),
  ];
  expect(gm.editLayout(edits.flat()).message).toBeUndefined();
  gm.openSketch(scene);
  expect(gm.editSketch(put("drawings", newId(), stroke(scene, gm.seat)))).toMatchObject({ ok: true });
  await settled(gm);
  const text = `A rune.\n![](picture:${await picture(gm, "#cc3", "handout")})`;
  await accepted(gm, { type: "add-page", page: newId(), title: "Altar", text, pin: { scene, at: [6, 2] } });
  await accepted(gm, { type: "set-door", door, revealed: true });
  await accepted(gm, {
    type: "paint-fog",
    scene,
    reveal: true,
    shape: { kind: "rectangle", from: [0, 0], to: [3, 3] },
  });
  const profile = { name: "Boss", alias: "Stranger", look: { picture: face }, otherSheets: { usr: { notes: "Old" } } };
  const { ids } = await accepted(gm, { type: "add-tokens", scene, tokens: [{ at: [7, 3], hidden: true, profile }] });
  const aura = { scene, shape: "radius", feet: 10, origin: [7, 3], aim: [7, 3], token: ids[0] };
  await accepted(gm, { type: "add-template", template: aura });
}

describe("a scene", () => {
  it("is equal after an export and an import, and as a duplicate, with none of its ids", async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), async (seed) => {
        const [from, to] = [await server.table(), await server.table()];
        await furnish(from, from.scene);
        const random = seededRandom(seed);
        const players = [from.gm, from.gm, from.ann].map((link) => new RandomPlayer(link, random));
        for (let step = 0; step < 40; step++) {
          players[random(3)].act();
          await Promise.all([from.gm, from.ann].map(settled));
        }
        await accepted(to.gm, { type: "configure", game: from.room().table.settings.game });
        for (const scene of [...from.room().table.all("scenes").keys()]) {
          const contents = await sceneContents(server, from.id, scene);
          const before = plain(from.room().table.everything());
          const imported = await bring(to.gm, await exported(from.gm, "scenes", scene));
          expect(await sceneContents(server, to.id, imported.ids[0])).toEqual(contents);
          const duplicate = await bring(from.gm, { from: "scenes", id: scene });
          expect(await sceneContents(server, from.id, duplicate.ids[0])).toEqual(contents);
          expect(plain(from.room().table.everything())).toMatchObject(before);
          expect(JSON.stringify(plain(to.room().table.everything()))).not.toContain(scene);
        }
      }),
      runs(3),
    );
  });

  it("keeps its picture, fog and drawings through undo, redo and a restart, unseen by players", async () => {
    const [from, to] = [await server.table(), await server.table()];
    const scene = await mapScene(from.gm);
    await furnish(from, scene);
    const contents = await sceneContents(server, from.id, scene);
    for (const part of [
      "500 by 250",
      "drawings",
      "brushed",
      "doors",
      "Stranger",
      "2d6",
      "height",
      "Ladder",
      "templates",
      "picture:64 by 64",
    ])
      expect(contents.join()).toContain(part);
    const [before, seen] = [plain(to.room().table.everything()), plain(to.ann.records.everything())];

    const [copy] = (await bring(to.gm, await exported(from.gm, "scenes", scene))).ids;
    const latest = () => ({ type: "undo", command: [...to.room().store.journal.latestFirst()][0].id });
    expect(to.room().table.get("scenes", copy).name).toBe("Crypt");
    expect(to.room().table.get("fog", `${copy}_0_0`).cells).toBe(from.room().table.get("fog", `${scene}_0_0`).cells);
    const stairs = to.room().table.on("stairs", copy);
    expect(Array.from(stairs.keys(), (id) => farEndOf(stairs, id)?.at).sort()).toEqual([
      [0, 0],
      [9, 4],
    ]);
    await accepted(to.gm, latest());
    expect(plain(to.room().table.everything())).toEqual(before);
    await accepted(to.gm, latest());
    await server.host.deleteTable(from.id);
    await server.restart();
    await settled(to.ann);
    expect(await sceneContents(server, to.id, copy)).toEqual(contents);
    expect(plain(to.ann.records.everything())).toEqual(seen);
    for (const { id } of pictureFiles(server, to.id))
      expect((await to.ann.request(`/pictures/${id}`)).status).toBe(404);
  });

  it("is refused whole if its drawings pass a sketch's limit", async () => {
    const t = await server.table();
    const bundle = pack(t.room().table, t.room().table.get("seats", t.gm.seat), { from: "scenes", id: t.scene });
    const points = Array.from({ length: 2_000 }, (_, i) => [i / 7, i / 11]);
    for (let i = 0; i < 130; i++) bundle.records.push(["drawings", newId(), stroke(t.scene, t.gm.seat, { points })]);
    expect((await t.gm.send({ type: "add-bundle", bundle }).reply).message).toMatch(/at most 4 MB/);
    expect(t.room().table.all("scenes").size).toBe(2);
  });

  it.each([
    [
      "a record that would replace the table's",
      (lines) => [...lines, ["seats", "x", { id: "x", name: "X", role: "gm", color: "#000000" }]],
      /no "seats" travel/,
    ],
    [
      "a wall for another scene",
      (lines) => [...lines, ["walls", "x", { scene: "y", from: [0, 0], to: [1, 1], kind: "wall" }]],
      /another scene/,
    ],
    ["a token without its character", (lines) => lines.filter(([name]) => name !== "characters"), /its character/],
    ["no records", () => [], /no single scene/],
    [
      "more stairs than a scene holds",
      (lines) => [
        ...lines,
        ...Array.from({ length: 201 }, (_, i) => ["stairs", `end${i}`, { scene: lines[0][1], at: [0, 0], name: "Up" }]),
      ],
      /at most 200 ends of stairs/,
    ],
  ])("is refused with %s, and leaves nothing", async (_, spoil, message) => {
    const t = await server.table();
    const files = await filesIn(await exported(t.gm, "scenes", t.scene));
    const lines = strFromU8(files["records.jsonl"])
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const records = strToU8(
      spoil(lines)
        .map((line) => JSON.stringify(line))
        .join("\n"),
    );
    await expect(bring(t.gm, new Blob([zipSync({ ...files, "records.jsonl": records })]))).rejects.toThrow(message);
    const bundle = { kind: "scene", name: "Spoilt", game: "ultramicrolite20", records: spoil(lines) };
    expect((await t.gm.send({ type: "add-bundle", bundle }).reply).message).toMatch(message);
    expect(t.room().table.all("scenes").size).toBe(2);
  });
});

describe("a character", () => {
  const games = fc.constantFrom(...GAME_TITLES.map(({ id }) => id));
  const profiles = fc.record({
    name: fc.constantFrom("Ann", "Żaneta <b>", "door"),
    hero: fc.boolean(),
    size: fc.integer({ min: 1, max: 3 }),
    torch: fc.nat(20),
    flying: fc.boolean(),
    conditions: fc.subarray([{ name: "Prone" }, { name: "Hexed", rounds: 3 }]),
  });

  it("is equal after an export and an import, even by way of a table that plays another game", async () => {
    await fc.assert(
      fc.asyncProperty(games, games, profiles, fc.nat(), async (game, other, profile, pick) => {
        const [from, between, to] = [await tableOf(game), await tableOf(other), await tableOf(game)];
        const { readyMade } = gameOf(from.room().table);
        const token = {
          at: [2, 2],
          readyMade: readyMade[pick % readyMade.length]?.id,
          profile: { ...profile, look: { picture: await picture(from.gm, "#33c") } },
        };
        const [id] = (await accepted(from.gm, { type: "add-tokens", scene: from.scene, tokens: [token] })).ids;
        const carry = async (a, character, b) =>
          (await bring(b.gm, await exported(a.gm, "characters", character), { scene: b.scene, at: [2, 2] })).ids[0];
        const visitor = await carry(from, id, between);
        const { otherSheets, ...back } = characterAt(to, await carry(between, visitor, to));
        const words = (t, after) => described(server, t.id, [{ collection: "characters", id: after.id, after }]);
        expect(await words(to, back)).toEqual(await words(from, characterAt(from, id)));
        expect(otherSheets).toEqual(other === game ? undefined : { [other]: characterAt(between, visitor).sheet });
      }),
      runs(6),
    );
  });

  it("goes with its player to another table, as a new one would", async () => {
    const [from, to] = [await server.table(), await server.table()];
    const id = from.token("ann");
    const sheet = { ...characterAt(from, id).sheet, notes: "Owes Bob 5 gold" };
    const look = { picture: await picture(from.ann, "#33c") };
    await accepted(from.gm, {
      type: "edit-characters",
      characters: [id],
      patch: { sheet, look, size: 2, darkvision: 50, torch: 40 },
    });
    const reply = await bring(to.bob, await exported(from.ann, "characters", id));
    const arrived = characterAt(to, reply.ids[0]);
    expect(arrived).toMatchObject({ name: "ann", seat: to.bob.seat, sheet, size: 1, darkvision: 0, torch: 6 });
    expect((await to.ann.request(`/pictures/${arrived.look.picture}`)).status).toBe(200);
    expect(to.room().table.get("tokens", arrived.id).scene).toBe(to.scene);
  });

  it("is refused from a player if its build is illegal, and taken from a GM", async () => {
    const [from, to] = [await server.table(), await server.table()];
    const id = from.token("ann");
    const sheet = { ...characterAt(from, id).sheet, strength: 9, dexterity: 9, mind: 9 };
    await accepted(from.gm, { type: "edit-characters", characters: [id], patch: { sheet } });
    const file = await exported(from.ann, "characters", id);
    expect((await bring(to.ann, file)).message).toMatch(/rules for a new character.*too many/);
    expect(characterAt(to, (await bring(to.gm, file, { scene: to.scene })).ids[0]).sheet).toEqual(sheet);
  });

  it.each([
    [{ notes: "Owes Bob 5 gold" }, true],
    [{ strength: 9, dexterity: 9, mind: 9 }, false],
  ])("keeps from a player only a legal sheet for another game: %j", async (change, legal) => {
    const [from, to] = [await server.table(), await tableOf("rank20")];
    const id = from.token("ann");
    const blank = characterAt(from, id).sheet;
    const sheet = { ...blank, ...change };
    await accepted(from.gm, { type: "edit-characters", characters: [id], patch: { sheet } });
    const { ids, notice } = await bring(to.bob, await exported(from.ann, "characters", id));
    expect(notice).toMatch(legal ? /other game's is kept/ : /without a sheet for another game/);
    await accepted(to.gm, { type: "configure", game: "ultramicrolite20" });
    expect(characterAt(to, ids[0]).sheet).toEqual(legal ? sheet : blank);
  });

  it("gives a player nothing but their own, whatever pictures it names", async () => {
    const t = await server.table();
    const crypt = await mapScene(t.gm);
    const [map, unseen] = [t.room().table.get("scenes", crypt).picture.id, await picture(t.gm, "#000")];
    await accepted(t.gm, { type: "send-to-scene", scene: crypt, at: [1, 1] });
    const id = t.token("ann");
    const patch = { look: { picture: map }, sheet: { ...characterAt(t, id).sheet, notes: `${map} ${unseen}` } };
    await accepted(t.ann, { type: "edit-characters", characters: [id], patch });
    const files = await filesIn(await exported(t.ann, "characters", id));
    expect(Object.keys(files)).toEqual(["sightline-bundle.json", "records.jsonl"]);
    for (const path of [
      `characters/${t.token("bob")}`,
      `characters/${t.token("orc")}`,
      `scenes/${crypt}`,
      "game/d20",
    ]) {
      expect((await t.ann.request(`/bundles/${path}`)).status, path).toBe(404);
    }
    await expect(bring(t.ann, { from: "scenes", id: crypt })).rejects.toMatchObject({ status: 403 });
    await expect(bring(t.ann, await exported(t.gm, "scenes", crypt))).rejects.toThrow(/not a character/);
  });
});
