import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { HostApi } from "../../src/client/api";
import { accepted, keyIn, linkTo, seatBy, settled } from "./people";

// These run the built `sightline`.
const CLI = "dist/server/cli.js";
const scratch = mkdtempSync(join(tmpdir(), "sightline-"));
const children = [];
afterAll(() => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

function run(...args) {
  return new Promise((resolve) => {
    children.push(
      execFile(process.execPath, [CLI, ...args], (error, out, err) => resolve({ code: error?.code ?? 0, out, err })),
    );
  });
}

describe("sightline game", () => {
  it("shows a bundled file, checks it, and names the line of a fault in a copy", async () => {
    const [{ out }, path] = [await run("game", "show", "usr"), join(scratch, "game.yaml")];
    writeFileSync(path, `\ufeff${out}`, "utf16le");
    expect(await run("game", "check", path)).toMatchObject({
      code: 0,
      out: expect.stringContaining("USR has no faults"),
    });
    writeFileSync(path, out.replace("target.armor", "target.armour"));
    const line = out.split("\n").findIndex((text) => text.includes("target.armor")) + 1;
    const err = `${path}:${line}: "target" has no "armour". Did you mean "armor"?\n`;
    expect(await run("game", "check", path)).toEqual({ code: 1, out: "", err });
  });

  it("names each misspelt icon", async () => {
    const path = join(scratch, "icons.yaml");
    const parts = "conditions: { dazed: { icon: star-swril }, held: }\nmonsters: { Wolf: { icon: wolfs-head } }";
    writeFileSync(path, `format: 1\nid: mine\nname: Mine\nsheet: {}\n${parts}`);
    const { code, err } = await run("game", "check", path);
    expect([code, ...err.trim().split("\n")]).toEqual([
      1,
      expect.stringContaining(':5: No icon is called "star-swril".'),
      `${path}:6: No icon is called "wolfs-head". Did you mean "wolf-head"?`,
    ]);
  });
});

it("simulates a scenario's fight, the same way for the same seed", async () => {
  const path = join(scratch, "fight.json");
  const tokens = ["party", "monsters"].map((side, i) => ({ id: side, at: [i, 0], side, readyMade: "sewer-rat" }));
  writeFileSync(path, JSON.stringify({ game: "d20", grid: { kind: "square", columns: 2, rows: 1, feet: 5 }, tokens }));
  const { out } = await run("simulate", path, "--runs", "40");
  const { runs, wins, undecided, seed } = JSON.parse(out);
  expect([runs, wins.party + wins.monsters, undecided]).toEqual([40, 40, 0]);
  expect(await run("simulate", path, "--runs", "40", "--seed", String(seed))).toEqual({ code: 0, out, err: "" });
});

async function serve(data) {
  const env = {
    ...process.env,
    SIGHTLINE_HOST: "127.0.0.1",
    SIGHTLINE_PORT: "0",
    SIGHTLINE_DATA: data,
    SIGHTLINE_HOST_KEY: "",
  };
  const child = spawn(process.execPath, [CLI], { env });
  children.push(child);
  const [printed] = await once(child.stdout, "data");
  const url = new URL(String(printed).match(/http\S+/)[0]);
  return { child, url, host: new HostApi(url.origin, keyIn(url.href)) };
}

const oneLine = (cause) => ({ code: 1, out: "", err: expect.stringMatching(new RegExp(`^error: .*${cause}.*\n$`)) });

it("holds its folder and port while it lives, loses nothing when killed, and stops cleanly", async () => {
  const data = join(scratch, "a folder's name?#%");
  const first = await serve(data);
  const seat = await seatBy((await first.host.createTable()).gmUrl);
  const gm = linkTo(seat);
  await accepted(gm, { type: "configure", name: "Acknowledged" });
  const [second, samePort, backup] = await Promise.all([
    run("--host", "127.0.0.1", "--port", "0", "--data", data),
    run("--host", "127.0.0.1", "--port", first.url.port, "--data", join(scratch, "other")),
    run("backup", join(scratch, "copy"), "--data", data),
  ]);
  expect(second).toEqual(oneLine("Another Sightline server is using"));
  expect(samePort).toEqual(oneLine(`Port ${first.url.port} is taken`));
  expect(backup).toMatchObject({ code: 0, out: expect.stringContaining("Backed up 1 table") });

  first.child.kill("SIGKILL");
  await once(first.child, "exit");
  gm.close();
  const again = await serve(data);
  expect(again.url.hash).toBe(first.url.hash);
  const back = linkTo({ ...seat, origin: again.url.origin });
  await settled(back);
  expect(back.records.get("settings", "only").name).toBe("Acknowledged");

  const script = (await (await fetch(`${again.url.origin}/table/any`)).text()).match(/\/assets\/[^"]+\.js/)[0];
  for (const encoding of ["br", "gzip"]) {
    const { headers } = await fetch(again.url.origin + script, {
      method: "HEAD",
      headers: { "accept-encoding": encoding },
    });
    expect([headers.get("content-encoding"), headers.get("cache-control")]).toEqual([
      encoding,
      expect.stringContaining("immutable"),
    ]);
  }

  again.child.kill("SIGTERM");
  expect(await once(again.child, "exit")).toEqual([0, null]);
  back.close();
  expect(readdirSync(join(data, "tables"))).toEqual([`${seat.tableId}.sqlite`]);
});

describe.skipIf(process.platform === "win32")("--tunnel", () => {
  /** Serves with a PATH that holds nothing but a stand-in for cloudflared, if `script` gives one. */
  function serveThrough(script) {
    const folder = mkdtempSync(join(scratch, "tunnel-"));
    const [bin, seen] = [join(folder, "bin"), join(folder, "seen")];
    mkdirSync(bin);
    const noting = `require("fs").writeFileSync(${JSON.stringify(seen)}, JSON.stringify([process.pid, ...process.argv.slice(2)]))`;
    if (script) writeFileSync(join(bin, "cloudflared"), `#!${process.execPath}\n${noting};${script}`, { mode: 0o755 });
    const args = [CLI, "--tunnel", "--host", "127.0.0.1", "--port", "0", "--data", join(folder, "data")];
    let child;
    const ended = new Promise((resolve) => {
      const done = (error, out, err) => resolve({ code: error?.code ?? 0, out, err });
      child = execFile(process.execPath, [...args, "--log-level", "silent"], { env: { PATH: bin } }, done);
    });
    children.push(child);
    return { child, ended, seen: () => JSON.parse(readFileSync(seen, "utf8")) };
  }

  it("puts the tunnel's address in every link, and closes it on stopping", async () => {
    const { child, ended, seen } = serveThrough(`
      console.error("INF Terms of Use (https://www.cloudflare.com/website-terms/)");
      console.error("INF Requesting new quick Tunnel on trycloudflare.com...");
      process.stderr.write("INF |  https://four-odd-");
      setTimeout(() => console.error("words-here.trycloudflare.com   |"), 50);
      setTimeout(() => {}, 60000);`);
    const [link] = String((await once(child.stdout, "data"))[0]).match(/http\S+/);
    const [pid, ...args] = seen();
    expect(args).toEqual(["tunnel", "--config", expect.any(String), "--url", expect.stringContaining("//127.0.0.1:")]);
    const { id: _, ...links } = await new HostApi(args[4], keyIn(link)).createTable();
    for (const url of [link, ...Object.values(links)]) {
      expect(new URL(url).origin).toBe("https://four-odd-words-here.trycloudflare.com");
    }
    child.kill("SIGTERM");
    expect((await ended).code).toBe(0);
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  });

  it.each([
    ["needs cloudflared", undefined],
    ["no such host", `console.error('failed: Post "https://api.trycloudflare.com/tunnel": no such host')`],
  ])("says in one line: %s", async (cause, script) => {
    expect(await serveThrough(script).ended).toEqual(oneLine(cause));
  });
});

it.each([
  [["--port", "many"], "A port is a number"],
  [["--prot", "1"], "unknown option"],
  [["--public-url", "https://example.org/games"], "with no path"],
  [["sevre"], "no command"],
  [["referee", "nowhere.json"], "no such file"],
  [["simulate", "nowhere.json"], "no such file"],
  [["simulate", "fight.json", "--runs", "0"], "a whole number from 1"],
])("says in one line what is wrong with %j", async (args, cause) => {
  expect(await run(...args)).toEqual(oneLine(cause));
});
