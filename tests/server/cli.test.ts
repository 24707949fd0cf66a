import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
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

it.each([
  [["--port", "many"], "A port is a number"],
  [["--prot", "1"], "unknown option"],
  [["--public-url", "https://example.org/games"], "with no path"],
  [["sevre"], "no command"],
  [["referee", "nowhere.json"], "no such file"],
])("says in one line what is wrong with %j", async (args, cause) => {
  expect(await run(...args)).toEqual(oneLine(cause));
});
