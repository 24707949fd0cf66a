import { existsSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import sharp from "sharp";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { seededRandom } from "../../../bench/scenes/random";
import { sketchDocument } from "../../../server/rooms/sketch";
import { TableApi } from "../../../src/client/api";
import { foundry } from "../../../src/formats/formats.testkit";
import { accepted, settled, stateOf } from "../people";
import { RandomPlayer } from "../random-play";
import { plain, TestApp, UNLIMITED } from "../server.testkit";

const server = new TestApp({ rates: UNLIMITED });
beforeAll(() => server.start());
afterEach(() => {
  for (const close of server.closers.splice(0).reverse()) close();
});
afterAll(() => server.remove());

const exported = async (api) => new Uint8Array(await (await api.exportFile()).arrayBuffer());
const imported = (bytes) => server.host.createTable({ name: "New table" }, new Blob([bytes]));
const filesIn = (...folders) =>
  folders.flatMap((name) => (existsSync(join(server.data, name)) ? readdirSync(join(server.data, name)) : []));

function contentsOf(id) {
  const { table, store } = server.room(id);
  const drawings = [...table.all("scenes").keys()].flatMap((scene) => sketchDocument(store, scene).records());
  return { records: plain([...table.everything(), ...drawings]), log: [...store.logBefore(Number.MAX_SAFE_INTEGER)] };
}

describe("export, then import", () => {
  it("gives an equal table, with none of its keys", async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), async (seed) => {
        const { id, gm, ann, bob, room } = await server.table();
        const random = seededRandom(seed);
        const players = [gm, gm, ann, bob].map((link) => new RandomPlayer(link, random));
        for (let step = 0; step < 50; step++) {
          players[random(4)].act();
          await Promise.all([gm, ann, bob].map(settled));
        }
        const bytes = await exported(TableApi.of(gm));
        expect(contentsOf((await imported(bytes)).id)).toEqual(contentsOf(id));
        const text = Object.values(unzipSync(bytes))
          .map((file) => strFromU8(file))
          .join();
        for (const { key } of room().store.grants()) expect(text).not.toContain(key);
      }),
      { numRuns: Number(process.env.SIGHTLINE_RUNS ?? 5), endOnFailure: true },
    );
  });

  it.each(["d20", "usr", "free"])("carries the game file of a table made with ?game=%s", async (game) => {
    const first = await server.host.createTable({ name: "New table", game, sample: true });
    const bytes = await exported(server.host.table(first.id));
    const copy = await imported(bytes);
    expect(server.room(copy.id).table.settings).toMatchObject({
      game,
      gameFile: server.room(first.id).table.settings.gameFile,
    });
    expect(server.room(copy.id).table.all("tokens").size).toBe(9);

    const files = Object.entries(unzipSync(bytes)).map(([name, file]) => [
      name,
      strToU8(strFromU8(file).replace('\\"format\\":1', '\\"format\\":2')),
    ]);
    await expect(imported(zipSync(Object.fromEntries(files)))).rejects.toThrow(
      "its rules aren't those of its game file",
    );
  });

  it("carries the pictures, which go when their table is deleted", async () => {
    const png = await sharp({ create: { width: 200, height: 100, channels: 3, background: "#336699" } })
      .png()
      .toBuffer();
    const first = await server.host.createTable({ columns: 10, file: "Crypt.png" }, new Blob([png]));
    const copy = await imported(await exported(server.host.table(first.id)));
    const gm = await server.join(first.gmUrl);
    await server.host.table(first.id).takeSnapshot();
    await server.host.deleteTable(first.id);
    await stateOf(gm, ({ reason }) => /deleted/.test(reason));
    expect(readdirSync(server.data, { recursive: true }).filter((name) => name.includes(first.id))).toEqual([]);

    const [{ picture, grid }] = server.room(copy.id).table.all("scenes").values();
    const [name] = readdirSync(join(server.data, "pictures", copy.id));
    expect([grid.columns, name.split(".")[0]]).toEqual([10, picture.id]);
    expect((await sharp(join(server.data, "pictures", copy.id, name)).stats()).channels[0].mean).toBeCloseTo(0x33, -1);
  });
});

describe("an imported table", () => {
  it("is told from its original by name", async () => {
    const { id } = await server.host.createTable({ name: "Crypt" });
    const file = await server.host.table(id).exportFile();
    const nameOfImport = async () => server.room((await server.host.createTable({}, file)).id).table.settings.name;
    expect([await nameOfImport(), await nameOfImport()]).toEqual(["Crypt (copy)", "Crypt (copy 2)"]);
    await server.host.deleteTable(id);
    expect(await nameOfImport()).toBe("Crypt");
  });

  it("travels in pieces, and is made once though a proxy gives up waiting for it", async () => {
    const files = unzipSync(await exported(server.host.table((await server.host.createTable()).id)));
    const large = new Blob([zipSync({ ...files, "notes.txt": new Uint8Array(9 << 20) }, { level: 0 })]);
    const [direct, sizes, impatient] = [fetch, [], new Set(["PUT", "POST"])];
    const proxy = vi.spyOn(globalThis, "fetch").mockImplementation(async (url, init) => {
      sizes.push(init.body?.size ?? 0);
      const answer = await direct(url, init);
      return url.includes("?") && impatient.delete(init.method) ? new Response("", { status: 524 }) : answer;
    });
    await server.host.createTable({ name: "Large" }, large).finally(() => proxy.mockRestore());
    expect([Math.max(...sizes), impatient.size]).toEqual([4 << 20, 0]);
    expect((await server.host.listTables()).filter(({ name }) => name === "Large")).toHaveLength(1);
  });
});

describe("an export that has been tampered with", () => {
  let [original, bytes, files] = [];
  beforeAll(async () => {
    original = await server.table();
    await accepted(original.ann, { type: "chat", text: "hello" });
    bytes = await exported(TableApi.of(original.gm));
    files = unzipSync(bytes);
  });
  const rewritten = (name, change) => zipSync({ ...files, [name]: strToU8(change(strFromU8(files[name]))) });

  it("is taken whole or refused cleanly, whichever bytes change", async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 255 }), fc.boolean(), async (at, flip, cut) => {
        const place = 4 + (at % (bytes.length - 4));
        const mangled = cut ? bytes.slice(0, place) : bytes.with(place, bytes[place] ^ flip);
        const before = filesIn("tables", "pictures");
        const result = await imported(mangled).catch((error) => error);
        if (result.id) expect(contentsOf(result.id)).toEqual(contentsOf(original.id));
        else
          expect([Math.floor(result.status / 100), filesIn("tables", "pictures")], result.message).toEqual([4, before]);
        // A snapshot of another table may be passing through.
        await expect.poll(() => filesIn("unfinished"), { timeout: 20_000 }).toEqual([]);
      }),
      { numRuns: Number(process.env.SIGHTLINE_RUNS ?? 40), endOnFailure: true },
    );
  });

  it.each([
    [/newer version/, () => rewritten("sightline.json", (text) => text.replace(/\d+/, "999"))],
    [/isn't JSON/, () => rewritten("records.jsonl", (text) => `${text}{`)],
    [/no "__proto__"/, () => rewritten("records.jsonl", (text) => `${text}["__proto__","a",{}]`)],
    [/no settings/, () => rewritten("records.jsonl", (text) => text.replace(/\["settings".*/, ""))],
    [/belongs to nothing/, () => rewritten("records.jsonl", (text) => text.replace(/\["characters".*/, ""))],
    [/entry twice/, () => rewritten("log.jsonl", (text) => text + text)],
    [/out of order/, () => rewritten("journal.jsonl", (text) => text + text)],
    [/isn't a step/, () => rewritten("journal.jsonl", (text) => `${text}{}`)],
    [/damaged: tokens/, () => rewritten("journal.jsonl", (text) => text.replace('"hidden":false', '"hidden":7'))],
    [/relative path/, () => zipSync({ ...files, "pictures/../../escape.png": strToU8("x") })],
    [/name that Sightline never gives/, () => zipSync({ ...files, "pictures/page.html": strToU8("<script>") })],
    [/isn't an exported table/, () => zipSync({ "map.png": strToU8("x") })],
    [/at most 1024 MB unpacked/, () => claimingSize(2e9)],
    [/too many bytes/, () => claimingSize(10)],
  ])("is refused with %s", async (cause, make) => {
    await expect(imported(make())).rejects.toThrow(cause);
  });

  function claimingSize(size) {
    const zip = Buffer.from(zipSync(files));
    zip.writeUInt32LE(size, zip.lastIndexOf("records.jsonl") - 22);
    return zip;
  }

  it("is still taken after being unpacked and zipped again in a folder", async () => {
    const { id } = await imported(zipSync({ "My table": { ...files, pictures: { ".DS_Store": strToU8("x") } } }));
    expect(contentsOf(id)).toEqual(contentsOf(original.id));
  });
});

describe("POST /api/tables", () => {
  const post = (body, key = server.hostKey, type = "application/octet-stream") =>
    fetch(`${server.origin}/api/tables`, {
      method: "POST",
      body,
      headers: { authorization: `Bearer ${key}`, "content-type": type },
    });

  it("makes a scenario's game, diagonals and sheets, and exports them to make the same again", async () => {
    const stats = {
      name: "Brute",
      ac: 12,
      hp: 40,
      speed: 30,
      initiative: -1,
      attacks: [{ name: "Club", toHit: 5, damage: "2d6+3" }],
    };
    const tokens = [
      { id: "a", at: [0, 0], side: "monsters", stats },
      { id: "b", at: [2, 0], side: "party", readyMade: "tamsin" },
    ];
    const made = async (text) => {
      const links = await (await post(text)).json();
      const gm = await server.join(links.gmUrl);
      const { settings } = server.room(links.id).table;
      expect(settings).toMatchObject({ game: "d20", options: { diagonals: "alternating" } });
      return (await gm.request(`/scenes/${settings.stage}/scenario`)).text();
    };
    const grid = { kind: "square", columns: 4, rows: 3 };
    const exported = await made(JSON.stringify({ game: "d20", rules: { diagonals: "alternating" }, grid, tokens }));
    expect(JSON.parse(exported).tokens).toMatchObject([{ sheet: { hp: 40 } }, { sheet: { hp: 24 }, darkvision: 12 }]);
    expect(await made(exported)).toBe(exported);

    const templates = [
      { shape: "radius", feet: 10, token: "b" },
      { shape: "cone", feet: 15, origin: [1, 1], aim: [3, 2] },
    ];
    const lit = [tokens[0], { ...tokens[1], torch: 3 }];
    const scenario = { game: "d20", rules: { diagonals: "alternating" }, grid, tokens: lit, templates };
    const withAuras = await made(JSON.stringify(scenario));
    expect(JSON.parse(withAuras)).toMatchObject({
      templates: [{ token: "t2", origin: [2, 0] }, templates[1]],
      tokens: [{}, { torch: 3 }],
    });
    expect(await made(withAuras)).toBe(withAuras);
    const orphan = await post(JSON.stringify({ ...scenario, tokens: [] }));
    expect(await orphan.text()).toContain("no token has that id");
  });

  it("makes a scene of each of a Foundry scene's levels, and stages the one that it opens on", async () => {
    const levels = ["cellar", "attic"].map((_id) => ({ _id, name: _id }));
    const links = await (await post(JSON.stringify(foundry({ name: "Mill", levels, initialLevel: "attic" })))).json();
    const { table } = server.room(links.id);
    expect([...table.all("scenes").values()].map(({ name }) => name).sort()).toEqual(["Mill: attic", "Mill: cellar"]);
    expect(table.get("scenes", table.settings.stage).name).toBe("Mill: attic");
  });

  it("answers 201 with links, 401 without the key, and 4xx with the cause for a bad file", async () => {
    const scenario = JSON.stringify({ grid: { kind: "hex-flat", columns: 4, rows: 3, feet: 5 } });
    const answers = [
      await post(),
      await post(scenario, undefined, "application/json"),
      await post("", "wrong"),
      await post("{ nonsense"),
    ];
    expect(answers.map(({ status }) => status)).toEqual([201, 201, 401, 422]);
    const [blank, made, , bad] = await Promise.all(answers.map((answer) => answer.json()));
    expect(blank).toMatchObject({
      gmUrl: expect.stringContaining("#key="),
      playerUrl: expect.stringContaining("#key="),
    });
    expect([...server.room(made.id).table.all("scenes").values()][0].grid.kind).toBe("hex-flat");
    expect(bad.error).toMatch(/JSON/);
  });

  it("refuses a body past the limit without waiting for it", async () => {
    const headers = { authorization: `Bearer ${server.hostKey}`, "content-length": 300e6 };
    const upload = request(`${server.origin}/api/tables`, { method: "POST", headers });
    upload.write("{");
    expect((await new Promise((resolve) => upload.on("response", resolve))).statusCode).toBe(413);
    upload.destroy();
  });
});
