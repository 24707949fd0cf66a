import { boxOfPoints, middleOf } from "../../map/box";
import { SCENE_LIMITS } from "../../map/limits";
import type { PlannedStair } from "../../map/stairs";
import { idSchema, type Point } from "../../map/units";
import type { Canvas } from "./canvas";
import type { FoundryScene } from "./schema";

type Region = FoundryScene["regions"][number];

function middleOfShape(shape: Region["shapes"][number]): Point | undefined {
  const { type, points = [], x, y, width = 0, height = 0, anchorX = 0, anchorY = 0, rotation = 0 } = shape;
  const corners = points.flatMap((_, i) => (i % 2 ? [[points[i - 1], points[i]] as const] : []));
  if (corners.length >= 3) return middleOf(boxOfPoints(corners, 0));
  if (x === undefined || y === undefined) return undefined;
  if (type !== "rectangle") return [x, y];
  const [dx, dy] = [(0.5 - anchorX) * width, (0.5 - anchorY) * height];
  const turn = (rotation * Math.PI) / 180;
  return [x + dx * Math.cos(turn) - dy * Math.sin(turn), y + dx * Math.sin(turn) + dy * Math.cos(turn)];
}

/** A region that changes a token's level is stairs, at its middle, from each of its levels to the next. `at` is a point. */
export function stairsOn(scene: FoundryScene, level: string | null | undefined, canvas: Canvas): PlannedStair[] {
  const rising = scene.levels.toSorted((a, b) => (a.elevation?.bottom ?? 0) - (b.elevation?.bottom ?? 0));
  const ends = scene.regions.flatMap(({ _id, levels, shapes, behaviors }, index) => {
    const shape = shapes.find(({ hole }) => !hole);
    const middle = shape && middleOfShape(shape);
    if (!middle || !behaviors.some(({ type, disabled }) => type === "changeLevel" && !disabled)) return [];
    const joined = rising.filter((each) => levels.length === 0 || levels.includes(each._id ?? ""));
    const floor = joined.findIndex((each) => each._id === level);
    const region = idSchema.safeParse(_id).data?.slice(0, 32) ?? `region${index}`;
    const end = (way: string, back: string, far: number): PlannedStair => ({
      id: `${region}-${floor}-${way}`,
      other: `${region}-${far}-${back}`,
      name: `Stairs ${way}`,
      at: canvas.toSpaces(...middle),
    });
    if (floor < 0) return [];
    return [
      ...(floor + 1 < joined.length ? [end("up", "down", floor + 1)] : []),
      ...(floor > 0 ? [end("down", "up", floor - 1)] : []),
    ];
  });
  return ends.slice(0, SCENE_LIMITS.stairEnds);
}
