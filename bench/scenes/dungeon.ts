import type { Wall } from "../../src/map/scene";
import type { Point } from "../../src/map/units";
import type { ScenePlan } from "../../src/table/records/scene-plan";
import { seededRandom } from "./random";

const COLUMNS = 36;
const ROWS = 46;
const ROOM = 4;

/** A warren of rooms with as many spaces as the palace, and about as many walls. */
export function generatedDungeon(): ScenePlan {
  const random = seededRandom(1);
  const walls: Wall[] = [];
  const lights: ScenePlan["lights"] = [];
  const side = (at: (along: number) => Point): void => {
    if (random(5) === 0) return;
    const gap = 1 + random(ROOM - 2);
    walls.push(
      { from: at(0), to: at(gap), kind: "wall" },
      { from: at(gap), to: at(gap + 1), kind: random(5) ? "door" : "window" },
      { from: at(gap + 1), to: at(ROOM), kind: "wall" },
    );
  };
  for (let y = 0; y + ROOM <= ROWS; y += ROOM) {
    for (let x = 0; x + ROOM <= COLUMNS; x += ROOM) {
      side((along) => [x + along, y]);
      side((along) => [x, y + along]);
      if (random(4) === 0) lights.push({ at: [x + 1.5, y + 1.5], radius: 4 });
      if (random(2) === 0) continue;
      // biome-ignore format: a pillar's corners read best on one line
      const pillar: Point[] = [[x + 1.7, y + 2], [x + 2, y + 1.7], [x + 2.3, y + 2], [x + 2, y + 2.3]];
      walls.push(...pillar.map((from, index): Wall => ({ from, to: pillar[(index + 1) % 4], kind: "wall" })));
    }
  }
  const grid = { kind: "square", columns: COLUMNS, rows: ROWS, feet: 5 } as const;
  return { name: "Warren", grid, lighting: "lit", fog: "sight", walls, lights, terrain: [], notes: [], tokens: [] };
}
