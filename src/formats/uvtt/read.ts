import type { Light, Scene, Wall } from "../../map/scene";
import { chain } from "../../map/segments";
import { sumBy } from "../../numbers";
import { checked, Fault } from "../checking";
import { MAP_FILE_LIMITS, type MapFile, remarkOn, sceneName } from "../map-file";
import { placeOnPicture } from "../on-picture";
import { mergeDoorOutlines } from "./door-outlines";
import { decodeImage } from "./image";
import { type Uvtt, uvttSchema } from "./schema";

export function readUvtt(json: unknown, imageText: Uint8Array | undefined, fileName: string): MapFile {
  const file = checked(uvttSchema, json, "Universal VTT file");
  const { map_origin, map_size, pixels_per_grid } = file.resolution;
  const { portals, frames } = portalsOf(file);
  const { plan, frame, remarks } = placeOnPicture({
    kind: "square",
    feet: 5,
    picture: { origin: map_origin ?? [0, 0], size: [map_size.x, map_size.y] },
    walls: [...wallsOf(file), ...frames],
    portals,
    lights: lightsOf(file),
    notes: [],
  });
  const lighting = plan.lights.length > 0 ? lightingOf(file) : "lit";
  const image = imageText && decodeImage(imageText);
  const seeThrough = plan.walls.filter((wall) => wall.kind === "window").length;
  return {
    ok: true,
    format: "uvtt",
    plan: { ...plan, name: sceneName(undefined, fileName), lighting },
    frame: { ...frame, pixels: pixels_per_grid },
    image,
    wantsPicture: image ? undefined : "",
    remarks: [
      "The file gives no scale, so a space is 5 feet.",
      ...(image ? [] : [imageText ? "The file's picture isn't valid base64." : "The file holds no picture."]),
      ...remarks,
      ...remarkOn(seeThrough, "window", (some) => `Guessed ${some} from portals that let light through.`),
      ...(lighting === "lit" ? [] : [`The file's ambient light is low, so the scene starts ${lighting}.`]),
    ],
  };
}

function wallsOf(file: Uvtt): Wall[] {
  const polylines = [...file.line_of_sight, ...file.objects_line_of_sight];
  if (sumBy(polylines, (points) => Math.max(0, points.length - 1)) > MAP_FILE_LIMITS.segments) {
    throw new Fault(`A map file holds at most ${MAP_FILE_LIMITS.segments} wall segments.`, "over-limit");
  }
  return polylines.flatMap(chain).map((segment) => ({ ...segment, kind: "wall" }));
}

/** `closed: false` means "lets light through" to most exporters, and "stands open" to Arkenforge. */
function portalsOf(file: Uvtt): { portals: Wall[]; frames: Wall[] } {
  const isArkenforge = /arkenforge/i.test(file.software);
  const portals = file.portals.map(({ bounds: [from, to], closed }): Wall => {
    if (closed !== false) return { from, to, kind: "door" };
    return isArkenforge ? { from, to, kind: "door", open: true } : { from, to, kind: "window" };
  });
  return isArkenforge ? mergeDoorOutlines(portals) : { portals, frames: [] };
}

function lightsOf(file: Uvtt): Light[] {
  return file.lights.map(({ position, range, color }) => {
    const tint = file.environment?.baked_lighting ? undefined : rgbOf(color);
    return { at: position, radius: range, ...(tint && { color: `#${tint}` }) };
  });
}

function lightingOf(file: Uvtt): Scene["lighting"] {
  const channels = (rgbOf(file.environment?.ambient_light ?? "") ?? "ffffff").match(/../g) ?? [];
  const brightness = Math.max(...channels.map((channel) => Number.parseInt(channel, 16))) / 255;
  if (brightness < 0.25) return "dark";
  return brightness < 0.6 ? "dim" : "lit";
}

/** Colours are written AARRGGBB. */
function rgbOf(color: string): string | undefined {
  return /^#?(?:[0-9a-f]{2})?([0-9a-f]{6})$/.exec(color.toLowerCase())?.[1];
}
