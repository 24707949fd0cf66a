import { SCENE_LIMITS } from "../../map/limits";
import type { Light, Note, Scene } from "../../map/scene";
import { colorSchema } from "../../map/units";
import { checked, Fault } from "../checking";
import { isFoundryScene, scenesOfAdventure } from "../file-kind";
import { baseName, type MapFile, remarkOn, sceneName, withoutExtension } from "../map-file";
import { placeOnPicture } from "../on-picture";
import { type Canvas, canvasOf, scaleOf } from "./canvas";
import { type FoundryScene, foundrySchema } from "./schema";
import { stairsOn } from "./stairs";
import { convertWalls } from "./walls";

type Entry = Record<string, unknown>;

/** `entries` are one exported scene or Adventure, or the lines of a compendium. */
export function readFoundry(entries: readonly Entry[], fileName: string, wanted?: string): MapFile {
  const scenes = currentScenes(entries);
  const floors = scenes.flatMap(floorsOf);
  const names = distinct(floors.map(({ name }) => name));
  const chosen =
    floors.find((_, index) => names[index] === wanted) ??
    floors.find(({ entry }) => wanted && showsPicture(entry, wanted)) ??
    floors[0];
  const map = readScene(checked(foundrySchema, chosen.entry, "Foundry scene"), fileName);
  if (floors.length === 1) return map;
  const name = names[floors.indexOf(chosen)];
  const otherLevels = names.filter((_, index) => floors[index].scene === chosen.scene && floors[index] !== chosen);
  return {
    ...map,
    plan: { ...map.plan, name },
    ...(scenes.length > 1 && { scenes: names }),
    ...(otherLevels.length > 0 && { otherLevels }),
    remarks: [
      ...(scenes.length > 1 ? [`The file holds ${scenes.length} scenes. This one is "${name}".`] : []),
      ...remarkOn(otherLevels.length, "other level", (some) => `The scene has ${some}. Each is a scene of its own.`),
      ...map.remarks,
    ],
  };
}

/** A scene once for each of its levels, as if it opened there. The one that it does open on comes first. */
function floorsOf(scene: Entry): { scene: Entry; entry: Entry; name: string }[] {
  const { data } = pictureKeys.safeParse(scene);
  if (!data || data.levels.length < 2) return [{ scene, entry: scene, name: nameOf(scene) }];
  const opening = levelOf(data);
  return data.levels
    .toSorted((a, b) => Number(b === opening) - Number(a === opening))
    .map(({ _id, name }) => ({
      scene,
      entry: { ...scene, initialLevel: _id },
      name: `${nameOf(scene).slice(0, SCENE_LIMITS.nameLength / 2)}: ${name?.trim() || "Level"}`,
    }));
}

/** A scene is picked by its name, and two Adventures may each have a "Cellar". */
function distinct(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const suffix = count === 1 ? "" : ` (${count})`;
    return name.slice(0, SCENE_LIMITS.nameLength - suffix.length) + suffix;
  });
}

/** A compendium is a journal: a later line replaces, or deletes, an earlier one with its id. */
function currentScenes(entries: readonly Entry[]): Entry[] {
  const latest = new Map(entries.map((entry) => [entry._id ?? entry, entry]));
  const scenes = [...latest.values()].flatMap((entry) => (isFoundryScene(entry) ? [entry] : scenesOfAdventure(entry)));
  if (scenes.length === 0) throw new Fault("Every scene in this Foundry compendium was deleted.");
  // Folder-keeping modules store their folders as scenes with this name.
  const real = scenes.filter((scene) => scene.name !== "#[CF_tempEntity]");
  return real.length > 0 ? real : scenes;
}

function nameOf(entry: Entry): string {
  return sceneName(typeof entry.name === "string" ? entry.name : undefined, "");
}

const pictureKeys = foundrySchema.pick({ img: true, background: true, levels: true, initialLevel: true });

function showsPicture(entry: Entry, fileName: string): boolean {
  const { data } = pictureKeys.safeParse(entry);
  const picture = data ? pictureNameOf(data) : "";
  return picture !== "" && withoutExtension(picture).toLowerCase() === withoutExtension(fileName).toLowerCase();
}

function readScene(scene: FoundryScene, fileName: string): MapFile {
  const canvas = canvasOf(scene);
  const { scale, remarks: scaleRemarks } = scaleOf(canvas);
  const level = levelOf(scene);
  const onLevel = ({ levels }: { levels?: unknown }): boolean =>
    scene.levels.length < 2 || !Array.isArray(levels) || levels.length === 0 || levels.includes(level?._id);
  const { walls, portals, remarks } = convertWalls(scene.walls.filter(onLevel), canvas);
  const placed = placeOnPicture({
    kind: canvas.kind,
    ...scale,
    picture: canvas.picture,
    walls,
    portals,
    lights: scene.lights.filter(onLevel).flatMap((light) => convertLight(light, canvas)),
    notes: notesOf(scene.notes.filter(onLevel), canvas),
    stairs: stairsOn(scene, level?._id, canvas),
  });
  const lighting = lightingOf(scene, placed.plan.lights);
  return {
    ok: true,
    format: "foundry",
    plan: { ...placed.plan, name: sceneName(scene.name, fileName), lighting },
    frame: { ...placed.frame, pixels: canvas.pixels },
    wantsPicture: pictureNameOf(scene),
    remarks: [
      ...scaleRemarks,
      ...remarks,
      ...placed.remarks,
      ...(lighting === "lit" ? [] : [`The scene is darkened in the file, so it starts ${lighting}.`]),
      ...remarkOn(scene.tiles.length, "tile", (some) => `Left out ${some}: only the background picture is used.`),
      ...remarkOn(scene.tokens.length, "token", (some) => `Left out ${some} made for another game.`),
    ],
  };
}

type PictureKeys = Pick<FoundryScene, keyof typeof pictureKeys.shape>;

function levelOf({ levels, initialLevel }: PictureKeys): FoundryScene["levels"][number] | undefined {
  return levels.find((level) => level._id === initialLevel) ?? levels[0];
}

function pictureNameOf(scene: PictureKeys): string {
  const address = levelOf(scene)?.background?.src ?? scene.background?.src ?? scene.img ?? "";
  if (address.startsWith("data:")) return "";
  const name = baseName(address.split("?", 1)[0]).slice(0, 255);
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // A name with a bare % was never encoded.
  }
}

function convertLight(light: FoundryScene["lights"][number], canvas: Canvas): Light[] {
  const { dim, bright, color, negative } = light.config ?? { ...light, color: light.tintColor, negative: false };
  if (negative) return [];
  const tint = colorSchema.safeParse(color).data;
  return [
    {
      at: canvas.toSpaces(light.x, light.y),
      radius: Math.max(dim ?? 0, bright ?? 0) / canvas.distance,
      ...(tint && { color: tint.toLowerCase() }),
      ...(light.hidden && { off: true }),
    },
  ];
}

function notesOf(notes: FoundryScene["notes"], canvas: Canvas): Note[] {
  return notes.flatMap(({ x, y, text }) =>
    text?.trim() ? [{ at: canvas.toSpaces(x, y), text: text.trim().slice(0, SCENE_LIMITS.noteLength) }] : [],
  );
}

/** A scene with no light of its own never starts dark: the players would see nothing. */
function lightingOf(scene: FoundryScene, lights: readonly Light[]): Scene["lighting"] {
  const darkness = scene.environment?.darknessLevel ?? scene.darkness ?? 0;
  const seenEverywhere = scene.environment?.globalLight?.enabled ?? scene.globalLight;
  if (darkness < 0.4) return "lit";
  return darkness >= 0.75 && !seenEverywhere && lights.some((light) => !light.off) ? "dark" : "dim";
}
