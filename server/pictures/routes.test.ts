import { createWriteStream, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { exportNotes } from "../../src/client/importing/export-notes";
import { MapImport } from "../../src/client/importing/map-import";
import { fetchPicture, uploadPicture } from "../../src/client/importing/small-pictures";
import { post, upload } from "../../src/client/importing/upload";
import { TableClient } from "../../src/client/table-client";
import { scenario } from "../../src/formats/formats.testkit";
import { readMap } from "../../src/formats/read-map";
import { UPLOAD_LIMITS } from "../../src/sync/pictures";
import { accepted } from "../../tests/server/people";
import { TestApp } from "../../tests/server/server.testkit";
import { FOUNDRY_SCENE, filled, near, opened, painted, twoRooms } from "./pictures.testkit";
import { PictureStore } from "./store";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, createWriteStream: vi.fn(fs.createWriteStream) };
});

const [WEST, EAST] = [
  [40, 200, 90],
  [255, 0, 255],
];
const app = new TestApp();
let art;
beforeAll(async () => {
  await app.start();
  art = await painted(1000, 500, (x) => (x < 555 ? WEST : EAST))
    .png()
    .toBuffer();
});
afterAll(() => app.remove());

const stored = ({ id }) =>
  readdirSync(join(app.data, "pictures"), { recursive: true }).filter((name) => name.startsWith(`${id}/`));
const scratch = () => readdirSync(join(app.data, "cache", "scratch"));

const importsOf = (gm) => new MapImport(new TableClient(gm), (picture, send) => send(picture));

async function drop(gm, files, grid) {
  const imports = importsOf(gm);
  await imports.add(files, { grid });
  return imports.state.getState().results;
}

/** A table whose party stands in the west room of `twoRooms`. */
async function inTwoRooms() {
  const table = await app.table();
  const [{ scene }] = await drop(table.gm, [new File([twoRooms(art)], "rooms.dd2vtt")]);
  await accepted(table.gm, { type: "send-to-scene", scene, at: [1, 2] });
  const picture = `/pictures/${table.gm.records.get("scenes", scene).picture.id}`;
  await cut(table.gm.request.bind(table.gm), picture);
  return { ...table, scene, picture };
}

const cut = (request, picture) =>
  expect.poll(async () => (await (await request(`${picture}/progress`)).json()).done, { timeout: 50_000 }).toBe(1);
const pixelsOf = async (response) => opened(Buffer.from(await response.arrayBuffer()));

describe("tiles", () => {
  it("give a player shown ground alone, and the rest once a door opens", async () => {
    const { gm, ann, scene, picture } = await inTwoRooms();
    const top = `${picture}/tiles/1/0/0`;
    expect(near((await pixelsOf(await gm.request(top))).at(400, 125), EAST)).toBe(true);
    const before = await ann.request(top);
    const { at } = await pixelsOf(before);
    expect([near(at(100, 125), WEST), near(at(400, 125), EAST)]).toEqual([true, false]);

    const again = { headers: { "if-none-match": before.headers.get("etag") } };
    expect((await ann.request(top, again)).status).toBe(304);
    const [door] = [...gm.records.on("walls", scene)].find(([, wall]) => wall.kind === "door");
    await accepted(gm, { type: "set-door", door, open: true });
    expect(near((await pixelsOf(await ann.request(top, again))).at(400, 125), EAST)).toBe(true);

    await accepted(gm, { type: "reset-fog", scene, to: "covered" });
    expect((await ann.request(`${picture}/tiles/0/1/0`)).status).toBe(204);
  });

  it("of another scene or table can't be had, even by wearing the map as a token's picture", async () => {
    const { gm, ann, picture, token, scene } = await inTwoRooms();
    const [{ scene: other }] = await drop(gm, [new File([art], "secret.png")], { kind: "square", columns: 10 });
    const { id } = gm.records.get("scenes", other).picture;
    await accepted(ann, { type: "edit-characters", characters: [token("ann")], patch: { look: { picture: id } } });
    const statuses = () =>
      Promise.all(
        ["", "/progress", "/tiles/0/0/0"].map(async (path) => (await ann.request(`/pictures/${id}${path}`)).status),
      );
    expect(await statuses()).toEqual([404, 404, 404]);
    await accepted(gm, { type: "delete-scene", scene: other });
    expect(await statuses()).toEqual([404, 404, 404]);
    expect((await (await app.table()).gm.request(`${picture}/tiles/0/0/0`)).status).toBe(404);
    expect((await ann.request(`/scenes/${scene}/uvtt`)).status).toBe(403);
  });

  it("refuse one seat's flood and still serve another seat", async () => {
    const { id, ann, bob, picture } = await inTwoRooms();
    const ask = ({ key }) =>
      app.app.http.inject({
        url: `/api/tables/${id}${picture}/tiles/0/0/0`,
        headers: { authorization: `Bearer ${key}` },
      });
    const flood = Array.from({ length: 300 }, () => ask(ann));
    expect((await ask(bob)).statusCode).toBe(200);
    expect(new Set((await Promise.all(flood)).map(({ statusCode }) => statusCode))).toEqual(new Set([200, 429]));
  });

  it("are cut again where they are missing or damaged, keeping what was done", async () => {
    const { id, gm, picture } = await inTwoRooms();
    const folder = join(app.data, "cache", "tiles", id, picture.split("/")[2]);
    const { ino, mtimeMs } = statSync(join(folder, "0", "0_0.png"));
    await app.restart(() => rmSync(join(folder, "1"), { recursive: true }));
    const request = (path) =>
      fetch(`${app.origin}/api/tables/${id}${path}`, { headers: { authorization: `Bearer ${gm.key}` } });
    await cut(request, picture);
    expect(statSync(join(folder, "0", "0_0.png"))).toMatchObject({ ino, mtimeMs });

    writeFileSync(join(folder, "0", "1_0.png"), "");
    await expect.poll(async () => (await request(`${picture}/tiles/0/1/0`)).status, { timeout: 50_000 }).toBe(200);
  });
});

describe("importing", () => {
  it("pairs a Foundry scene with the picture dropped beside it", async () => {
    const { gm } = await app.table();
    const results = await drop(gm, [
      new File([await filled(500, 260).png().toBuffer()], "crypt art.png"),
      new File([FOUNDRY_SCENE], "crypt.json"),
    ]);
    expect(results).toMatchObject([
      { summary: { format: "foundry", walls: 1, grid: { columns: 10, rows: 5, pixels: 50 } } },
    ]);
    expect(gm.records.get("scenes", results[0].scene).picture).toMatchObject({ width: 500, height: 250 });
  });

  it("keeps a picture for the file that names it", async () => {
    const { gm } = await app.table();
    const imports = importsOf(gm);
    const attic = JSON.stringify({ ...JSON.parse(FOUNDRY_SCENE), name: "Attic", background: { src: "attic.png" } });
    imports.state.subscribe(({ question }) => question?.answer({ scene: question.scene }));
    await imports.add([
      new File([attic], "a.json"),
      new File([FOUNDRY_SCENE], "b.json"),
      new File([art], "crypt art.png"),
    ]);
    const scenes = imports.state.getState().results.map(({ scene }) => gm.records.get("scenes", scene));
    expect(scenes.map(({ name, picture }) => [name, picture?.width])).toEqual([
      ["Attic", undefined],
      ["Crypt", 1000],
    ]);
  });

  it("keeps no picture of an import that is cancelled while it is read", async () => {
    const table = await app.table();
    const imports = importsOf(table.gm);
    const { addMap } = PictureStore.prototype;
    const added = vi.spyOn(PictureStore.prototype, "addMap").mockImplementationOnce(function (...given) {
      imports.cancel();
      return addMap.apply(this, given);
    });
    await imports.add([new File([art], "map.png")]);
    await expect.poll(() => added.mock.settledResults[0]?.value?.ok, { timeout: 50_000 }).toBe(true);
    added.mockRestore();
    await expect.poll(() => [stored(table), scratch()], { timeout: 50_000 }).toEqual([[], []]);
  });

  it("asks for a missing picture, and again after a bad one", async () => {
    const { gm } = await app.table();
    const imports = importsOf(gm);
    const question = () => imports.state.getState().question;
    const done = imports.add([new File([FOUNDRY_SCENE], "crypt.json")]);
    await expect.poll(question, { timeout: 50_000 }).toMatchObject({ wantsPicture: "crypt art.png" });
    imports.add([new File(["hello"], "notes.txt")]);
    await expect.poll(() => question()?.error, { timeout: 50_000 }).toMatch(/isn't a picture/);
    imports.add([new File([art], "any name")]);
    await done;
    expect(gm.records.get("scenes", imports.state.getState().results[0].scene).picture.pixels).toBe(100);
  });

  it("names the cause of each bad file, and changes nothing", async () => {
    const table = await app.table();
    const bad = [twoRooms(art).slice(0, 300), twoRooms(art.subarray(0, 900)), "", "PK\x03\x04", art.subarray(0, 900)];
    const results = await drop(
      table.gm,
      bad.map((bytes, i) => new File([bytes], `bad ${i}`)),
    );
    const causes = [/cut short/, /picture inside.*damaged/, /empty/, /zip file/, /PNG picture is damaged/];
    expect(results.map(({ error }) => error)).toEqual(causes.map((cause) => expect.stringMatching(cause)));
    expect([table.gm.records.all("scenes").size, stored(table), scratch()]).toEqual([2, [], []]);
  });

  it("exports a scene that imports as the same map", async () => {
    const { gm, scene } = await inTwoRooms();
    const read = async (format) =>
      readMap(new Uint8Array(await (await gm.request(`/scenes/${scene}/${format}`)).arrayBuffer()));
    const [original, uvtt, written] = [readMap(Buffer.from(twoRooms(art))), await read("uvtt"), await read("scenario")];
    expect(uvtt.plan.walls).toEqual(expect.arrayContaining(original.plan.walls));
    expect((await opened(uvtt.image)).at(900, 100)).toEqual(EAST);
    expect(written.plan.tokens.map(({ name }) => name).sort()).toEqual(["ann", "bob"]);
  });

  it("exports a fractional grid on whole pixels from its corner, and a blank scene with a picture", async () => {
    const table = await inTwoRooms();
    const { gm, scene } = table;
    const exported = async (id) => {
      const { resolution, image } = await (await gm.request(`/scenes/${id}/uvtt`)).json();
      return { resolution, ...(await opened(Buffer.from(image, "base64"))) };
    };
    const { grid, picture } = gm.records.get("scenes", scene);
    const moved = { ...picture, pixels: 80.4, origin: [-0.4, 0.25] };
    await accepted(gm, { type: "regrid-scene", scene, grid: { ...grid, columns: 12, rows: 6 }, picture: moved });
    const { resolution, width, height, at } = await exported(scene);
    expect(resolution).toEqual({ map_origin: { x: 0, y: 0 }, map_size: { x: 12, y: 6 }, pixels_per_grid: 80 });
    // The colours meet 555 / 80.4 - 0.4 spaces in, and the picture starts a quarter of a space down.
    expect([width, height, at(517, 23), at(524, 23), at(517, 17)]).toEqual([960, 480, WEST, EAST, [0, 0, 0]]);

    const walls = ["wall", "secret-door"].map((kind, y) => ({ from: [1, y], to: [1, y + 1], kind }));
    const [blank] = await drop(gm, [new File([JSON.stringify(scenario({ walls }))], "blank.json")]);
    const plain = await exported(blank.scene);
    expect([plain.width, plain.height, plain.at(70, 105)]).toEqual([560, 350, plain.at(70, 35)]);
    expect(plain.at(70, 35)).not.toEqual(plain.at(200, 35));
    await expect.poll(scratch).toEqual([]);
  });

  it("says what each export of a scene gives away and leaves out", async () => {
    const { gm } = await app.table();
    const file = scenario({
      walls: ["secret-door", "fence"].map((kind, y) => ({ from: [1, y], to: [1, y + 1], kind })),
      tokens: [{ id: "Lurker", at: [4, 4], side: "monsters", hidden: true }],
    });
    const [{ scene }] = await drop(gm, [new File([JSON.stringify(file)], "lair.json")]);
    const notes = (format) => exportNotes(new TableClient(gm), scene, format);
    await expect
      .poll(() => notes("scenario").exposes.slice(1))
      .toEqual(["1 secret door", "1 hidden token", "Every token's sheet"]);
    expect(notes("uvtt").leavesOut.slice(0, 3)).toEqual(["1 token", "Terrain and heights", "1 fence"]);
  });

  it("adds a picture to a walled scene, and replaces it, over the same ground", async () => {
    const { gm } = await app.table();
    const imports = importsOf(gm);
    imports.state.subscribe(({ question }) => question?.answer({ scene: question.scene }));
    await imports.add([new File([FOUNDRY_SCENE], "crypt.json")]);
    const [{ scene }] = imports.state.getState().results;
    const walls = [...gm.records.on("walls", scene).values()];
    const placed = () => gm.records.get("scenes", scene);
    for (const [bytes, pixels] of [
      [art, 100],
      [await filled(400, 200).png().toBuffer(), 40],
      ["no picture", 40],
    ]) {
      await imports.setPicture(scene, new File([bytes], "new"));
      await expect.poll(placed).toMatchObject({ grid: { columns: 10, rows: 5 }, picture: { pixels, origin: [0, 0] } });
    }
    await imports.setPicture(scene, new File([await filled(600, 600).png().toBuffer()], "wider 12x12.png"));
    await expect.poll(placed).toMatchObject({ grid: { columns: 12, rows: 12 }, picture: { pixels: 50 } });
    expect([...gm.records.on("walls", scene).values()]).toEqual(walls);
  });
});

describe("uploads", () => {
  const put = (link, id, at, body) =>
    link.request(`/uploads/${id}?at=${at}`, {
      method: "PUT",
      body,
      headers: { "content-type": "application/octet-stream" },
    });

  it("are refused before any byte is sent if they are too large", async () => {
    const { gm, ann } = await app.table();
    await expect(post(gm, "/uploads", { name: "", bytes: UPLOAD_LIMITS.mapFileBytes + 1 })).rejects.toThrow(
      /at most 280 MB/,
    );
    await expect(post(ann, "/uploads", { name: "", bytes: UPLOAD_LIMITS.smallBytes + 1 })).rejects.toThrow(
      /at most 25 MB/,
    );
  });

  it("take a piece twice, but no gap, no excess and no other seat's piece", async () => {
    const { gm, ann } = await app.table();
    const { id } = await post(gm, "/uploads", { name: "rooms", bytes: art.length });
    const statuses = [];
    for (const [link, at, end] of [
      [gm, 0, 99],
      [gm, 200, 300],
      [ann, 99, 200],
      [gm, 99, 150],
      [gm, 99, art.length],
    ]) {
      statuses.push((await put(link, id, at, art.subarray(at, end))).status);
    }
    expect(statuses).toEqual([200, 404, 404, 200, 200]);
    expect(await post(gm, "/pictures", { upload: id, use: "handout" })).toMatchObject({ ok: true });
    const short = await post(gm, "/uploads", { name: "", bytes: 5 });
    expect((await put(gm, short.id, 0, art)).status).toBe(413);
  });

  it("say so when the disk is full, and work once there is room", async () => {
    const { gm } = await app.table();
    const full = Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
    createWriteStream.mockImplementationOnce((path) => createWriteStream(path).destroy(full));
    await expect(upload(gm, new Blob([art]))).rejects.toThrow(/disk is full/);
    expect(await uploadPicture(gm, new Blob([art]), "handout")).toMatchObject({ ok: true });
  });

  it("show a token's picture to its sender, and to others once they see it worn", async () => {
    const { ann, bob, token } = await app.table();
    const { id } = await uploadPicture(ann, new Blob([art]), "token");
    expect([(await fetchPicture(ann, id))?.type, await fetchPicture(bob, id)]).toEqual(["image/webp", undefined]);
    await accepted(ann, { type: "edit-characters", characters: [token("ann")], patch: { look: { picture: id } } });
    expect((await fetchPicture(bob, id)).type).toBe("image/webp");
  });

  it("show a page's picture only to those who may read the page", async () => {
    const { gm, ann, bob } = await app.table();
    const { id } = await uploadPicture(ann, new Blob([art]), "handout");
    await accepted(ann, { type: "add-page", page: "diary", text: `![](picture:${id})` });
    const statuses = () => Promise.all([gm, bob].map(async (link) => (await link.request(`/pictures/${id}`)).status));
    expect(await statuses()).toEqual([200, 404]);
    await accepted(ann, { type: "edit-page", page: "diary", everyone: "read" });
    expect(await statuses()).toEqual([200, 200]);
    await accepted(ann, { type: "edit-page", page: "diary", everyone: "none" });
    expect(await statuses()).toEqual([200, 404]);
    const copy = await app.host.createTable({}, await app.host.table(gm.tableId).exportFile());
    expect((await fetchPicture(await app.join(copy.gmUrl), id))?.type).toBe("image/webp");
  });
});
