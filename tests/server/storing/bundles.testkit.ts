import { readdirSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { filled } from "../../../server/pictures/pictures.testkit";
import { sketchDocument } from "../../../server/rooms/sketch";
import { succeeded } from "../../../src/client/connection/http";
import { uploadPicture } from "../../../src/client/importing/small-pictures";
import { post, upload } from "../../../src/client/importing/upload";
import { accepted } from "../people";

export const png = async (colour, width = 64, height = 64) =>
  new Blob([await filled(width, height, colour).png().toBuffer()]);

export const picture = async (link, colour, use = "token") => (await uploadPicture(link, await png(colour), use)).id;

/** Adds a scene of 10 by 5 spaces on a picture. */
export async function mapScene(gm) {
  const sent = await upload(gm, await png("#468", 500, 250));
  const { plan } = await post(gm, "/imports", { upload: sent, grid: { kind: "square", columns: 10 } });
  return (await accepted(gm, { type: "add-scene", plan: { ...plan, name: "Crypt" } })).ids[0];
}

export const exported = async (link, from, id) => (await succeeded(link.request(`/bundles/${from}/${id}`))).blob();

/** From a file, a library entry or the table itself. Gives the command's reply. */
export async function bring(link, from, where = {}) {
  const bundle = await post(link, "/bundles", from instanceof Blob ? { upload: await upload(link, from) } : from);
  return link.send({ type: "add-bundle", bundle, ...where }).reply;
}

export function pictureFiles(server, owner) {
  const folder = join(server.data, "pictures", owner);
  try {
    return readdirSync(folder).map((name) => ({ id: name.split(".")[0], path: join(folder, name) }));
  } catch {
    return [];
  }
}

/** These records in words that hold no id: a picture is its size and colour, and a record is what it says. */
export async function described(server, tableId, records) {
  const meanings = new Map(Array.from(server.room(tableId).table.all("seats").keys(), (id) => [id, "a seat"]));
  for (const { id, path } of pictureFiles(server, tableId)) {
    const { width, height } = await sharp(path).metadata();
    const middle = await sharp(path)
      .extract({ left: width >> 1, top: height >> 1, width: 1, height: 1 })
      .raw()
      .toBuffer();
    meanings.set(id, `${width} by ${height} of ${[...middle.subarray(0, 3)].map((level) => Math.round(level / 17))}`);
  }
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  // Random play makes ids of its seat's and a count.
  const ID = /[\w-]{12}(-\d+)?/g;
  const ids = new Set(records.map(({ id }) => id.match(ID)?.[0]));
  const told = (value, name) =>
    JSON.stringify(value, sorted).replace(ID, (id) => meanings.get(id) ?? (ids.has(id) ? name(id) : id));
  const alone = (id) =>
    records
      .filter((record) => record.id === id)
      .map(({ after }) => told(after, () => "an id"))
      .sort()
      .join();
  return records.map(({ collection, id, after }) => `${collection} ${told([id, after], alone)}`).sort();
}

const OF_PLAY = ["encounters", "fog", "sight", "sighted", "sightings", "met", "explored", "forgotten", "staleWalls"];

/** A scene as its GM made it: all that is on it and all that this names, but for play and players' characters. */
export function sceneContents(server, tableId, scene) {
  const { table, store } = server.room(tableId);
  const all = [...table.everything(), ...sketchDocument(store, scene).records()].filter(
    ({ collection, id }) => !OF_PLAY.includes(collection) && !/^(seen|seats)/.test(collection) && !table.played.has(id),
  );
  const placed = all.filter(({ after }) => after.scene === scene);
  const text = JSON.stringify(placed);
  const named = all.filter(({ id, after }) => !after.scene && text.includes(`"${id}"`));
  const records = [...placed, ...named].map(({ collection, id, after }) => {
    const { budget, trail, nextRoll, nextDefences, ...token } = after;
    const { owner, shown, ...page } = after;
    const { name, order, ...head } = after;
    return {
      collection,
      id,
      after: { tokens: token, scenes: head, pages: { ...page, everyone: "none", seats: {} } }[collection] ?? after,
    };
  });
  return described(server, tableId, records);
}
