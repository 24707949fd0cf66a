import sharp from "sharp";
import { afterEach, beforeEach, expect, it } from "vitest";
import { TableApi } from "../../../src/client/api";
import { TestApp, UNLIMITED } from "../server.testkit";

let server;
beforeEach(async () => {
  server = await new TestApp({ rates: UNLIMITED }).start();
});
afterEach(() => server.remove());

const bytesOf = async (blob) => Buffer.from(await (await blob).arrayBuffer());
const room = (walls) => ({ grid: { kind: "square", columns: 6, rows: 4, feet: 5 }, walls });
const across = (kind) => [{ from: [3, 0], to: [3, 4], kind }];

it("shows a scene to its GM and the host, open or closed, and to no player", async () => {
  const { id, gmUrl, playerUrl } = await server.host.createTable({ sample: true });
  const [gm, player] = [await server.join(gmUrl, "GM"), await server.join(playerUrl, "Ann")];
  const picture = await bytesOf(TableApi.of(gm).thumbnail());
  expect(await sharp(picture).metadata()).toMatchObject({ format: "webp", width: 216, height: 144 });
  await expect(TableApi.of(player).thumbnail()).rejects.toMatchObject({ status: 403 });
  await expect(TableApi.of(gm).thumbnail("none")).rejects.toMatchObject({ status: 404 });
  await server.restart();
  expect(await bytesOf(server.host.table(id).thumbnail())).toEqual(picture);
});

it("draws a secret door as a wall", async () => {
  const drawn = async (walls) => {
    const { id } = await server.host.createTable({}, new Blob([JSON.stringify(room(walls))]));
    return bytesOf(server.host.table(id).thumbnail());
  };
  const wall = await drawn(across("wall"));
  expect(await drawn(across("secret-door"))).toEqual(wall);
  expect(await drawn(across("door"))).not.toEqual(wall);
});
