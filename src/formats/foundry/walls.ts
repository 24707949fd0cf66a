import type { Wall } from "../../map/scene";
import { remarkOn } from "../map-file";
import type { Canvas } from "./canvas";
import type { FoundryWall } from "./schema";

const NONE = 0;
/** As written before version 9, and since. */
const LIMITED_SIGHT = [2, 10];
const SEEN_THROUGH_FROM_NEAR = 30;
const SECRET_DOOR = 2;
const [OPEN, LOCKED] = [1, 2];

export function convertWalls(
  given: readonly FoundryWall[],
  canvas: Canvas,
): { walls: Wall[]; portals: Wall[]; remarks: string[] } {
  const walls: Wall[] = [];
  const portals: Wall[] = [];
  let [limited, oneWay, inert] = [0, 0, 0];
  for (const wall of given) {
    const material = materialOf(wall);
    if (!material) {
      inert++;
      continue;
    }
    const [x1, y1, x2, y2] = wall.c;
    (wall.door ? portals : walls).push({ from: canvas.toSpaces(x1, y1), to: canvas.toSpaces(x2, y2), ...material });
    if (LIMITED_SIGHT.includes(sightOf(wall))) limited++;
    if (wall.dir) oneWay++;
  }
  const remarks = [
    ...remarkOn(limited, "wall", (some) => `Made ${some} with limited sight stop sight fully.`),
    ...remarkOn(oneWay, "one-way wall", (some) => `Made ${some} hold both ways.`),
    ...remarkOn(inert, "wall", (some) => `Left out ${some} that stopped neither movement nor sight.`),
  ];
  return { walls, portals, remarks };
}

function sightOf(wall: FoundryWall): number {
  return wall.sight ?? wall.sense ?? 1;
}

function materialOf(wall: FoundryWall): Omit<Wall, "from" | "to"> | undefined {
  const stopsSight = sightOf(wall) !== NONE && sightOf(wall) !== SEEN_THROUGH_FROM_NEAR;
  if (wall.move === NONE) return stopsSight ? { kind: "curtain" } : undefined;
  if (!wall.door) return stopsSight ? { kind: "wall" } : { kind: "window" };
  const doorKind = wall.door === SECRET_DOOR ? "secret-door" : "door";
  return {
    kind: stopsSight ? doorKind : "window",
    ...(wall.ds === OPEN && { open: true }),
    ...(wall.ds === LOCKED && { locked: true }),
  };
}
