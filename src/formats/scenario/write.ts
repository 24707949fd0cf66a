import { createGrid } from "../../map/grid";
import { TERRAIN_KINDS } from "../../map/scene";
import type { PlannedToken, ScenePlan } from "../../table/records/scene-plan";
import { TOKEN_DEFAULTS } from "./schema";

/** A scene as a scenario, one wall or token to a line, so that it is easy to trim for a bug report. */
export function writeScenario(plan: ScenePlan): string {
  const grid = createGrid(plan.grid);
  const onGrid = plan.terrain.filter(({ at }) => grid.contains(at));
  const terrain = TERRAIN_KINDS.map((kind) => ({
    kind,
    spaces: onGrid.filter((painted) => painted.kind === kind).map(({ at }) => at),
  }));
  const lists = {
    walls: plan.walls.map(({ from, to, kind, open, locked, cover }) => ({ from, to, kind, open, locked, cover })),
    terrain: terrain.filter(({ spaces }) => spaces.length > 0),
    lights: plan.lights.map(({ at, radius, color, off }) => ({ at, radius, color, off })),
    notes: plan.notes.map(({ at, text }) => ({ at, text })),
    tokens: plan.tokens.map(tokenEntry),
  };
  const entries = [
    `"name": ${JSON.stringify(plan.name)}`,
    `"grid": ${JSON.stringify(plan.grid)}`,
    ...(plan.lighting === "lit" ? [] : [`"lighting": "${plan.lighting}"`]),
    ...Object.entries(lists)
      .filter(([, items]) => items.length > 0)
      .map(([key, items]) => `"${key}": [\n    ${items.map((item) => JSON.stringify(item)).join(",\n    ")}\n  ]`),
  ];
  return `{\n  ${entries.join(",\n  ")}\n}\n`;
}

function tokenEntry(token: PlannedToken, index: number): object {
  const unusual = (Object.keys(TOKEN_DEFAULTS) as (keyof typeof TOKEN_DEFAULTS)[])
    .filter((key) => token[key] !== TOKEN_DEFAULTS[key])
    .map((key) => [key, token[key]]);
  return { id: `t${index + 1}`, name: token.name, at: token.at, side: token.side, ...Object.fromEntries(unusual) };
}
