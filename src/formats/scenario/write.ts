import stringify from "json-stringify-pretty-compact";
import { createGrid } from "../../map/grid";
import type { Prop } from "../../map/props/prop";
import { STAMPS } from "../../map/props/stamps";
import { SURFACES, TERRAIN_KINDS, zoneSchema } from "../../map/scene";
import { plannedStairSchema } from "../../map/stairs";
import type { PlannedToken, ScenePlan } from "../../table/records/scene-plan";
import { isOnMap } from "../../tokens/footprint";
import { PIECE_DEFAULTS } from "../../tokens/piece";

/** A scene as a scenario, in short lines, so that it is easy to trim for a bug report. */
export function writeScenario(plan: ScenePlan): string {
  const grid = createGrid(plan.grid);
  const onGrid = plan.terrain.filter(({ at }) => grid.contains(at));
  const terrain = [...SURFACES, ...TERRAIN_KINDS].map((kind) => ({
    kind,
    spaces: onGrid.filter((painted) => painted.kind === kind || painted.surface === kind).map(({ at }) => at),
  }));
  const heights = [...new Set(onGrid.flatMap(({ height }) => height || []))].map((height) => ({
    height,
    spaces: onGrid.filter((painted) => painted.height === height).map(({ at }) => at),
  }));
  const lists = {
    walls: plan.walls.map(({ from, to, kind, open, locked, cover }) => ({ from, to, kind, open, locked, cover })),
    terrain: terrain.filter(({ spaces }) => spaces.length > 0),
    heights,
    props: plan.props?.flatMap(propEntry) ?? [],
    lights: plan.lights.map(({ at, radius, color, off }) => ({ at, radius, color, off })),
    notes: plan.notes.map(({ at, text }) => ({ at, text })),
    zones: (plan.zones ?? []).map((zone) => zoneSchema.parse({ ...zone, spaces: zone.spaces.filter(grid.contains) })),
    stairs: (plan.stairs ?? [])
      .filter(({ at }) => isOnMap(grid, { at, size: 1 }))
      .map((end) => plannedStairSchema.parse(end)),
    templates: (plan.templates ?? []).map(({ shape, feet, origin, aim, token }) => ({
      shape,
      feet,
      origin,
      aim,
      token: token === undefined ? undefined : tokenId(token),
    })),
    tokens: plan.tokens.map(tokenEntry),
  };
  const scenario = {
    name: plan.name,
    game: plan.game,
    grid: plan.grid,
    rules: plan.diagonals && { diagonals: plan.diagonals },
    lighting: plan.lighting === "lit" ? undefined : plan.lighting,
    fog: plan.fog === "uncovered" ? undefined : plan.fog,
    ...Object.fromEntries(Object.entries(lists).filter(([, items]) => items.length > 0)),
  };
  return `${stringify(scenario, { maxLength: 200 })}\n`;
}

/** Only what differs from its stamp. A scenario holds no pictures, so a prop that is one is left out. */
function propEntry(prop: Prop): object[] {
  const { stamp, name, at, size, turn, layer, light = 0, locked, hidden } = prop;
  if (!stamp) return [];
  const usual = STAMPS[stamp];
  const rules = (["cover", "blocksWay", "blocksSight", "difficult"] as const)
    .filter((rule) => !prop[rule] !== !usual.rules[rule])
    .map((rule) => [rule, prop[rule] ?? false]);
  const sized = String(size) !== String(usual.size) && { size };
  const lit = light !== (usual.rules.light ?? 0) && { light };
  return [{ stamp, name, at, ...sized, turn, layer, ...Object.fromEntries(rules), ...lit, locked, hidden }];
}

function tokenId(index: number): string {
  return `t${index + 1}`;
}

function tokenEntry(token: PlannedToken, index: number): object {
  const unusual = (Object.keys(PIECE_DEFAULTS) as (keyof typeof PIECE_DEFAULTS)[])
    .filter((key) => token[key] !== PIECE_DEFAULTS[key])
    .map((key) => [key, token[key]]);
  const { name, alias, at, side, readyMade, temper, sheet } = token;
  const senses = { torch: token.torch || undefined, darkvision: token.darkvision || undefined };
  const details = { ...Object.fromEntries(unusual), ...senses, readyMade, temper, sheet };
  return { id: tokenId(index), name, alias, at, side, ...details };
}
