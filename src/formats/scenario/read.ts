import { isObject } from "../../collections";
import { createGrid } from "../../map/grid";
import { TOUCH } from "../../map/plane";
import { type Prop, stampAt } from "../../map/props/prop";
import { STAMPS } from "../../map/props/stamps";
import { type GridSpec, isSurface, type Terrain, tidyTerrain, type Wall } from "../../map/scene";
import { lengthOf } from "../../map/segments";
import { farEndOf, type PlannedStair } from "../../map/stairs";
import type { Space } from "../../map/units";
import { titleOf } from "../../rules/registry";
import type { PlannedToken, ScenePlan } from "../../table/records/scene-plan";
import { anchorAt, isOnMap, tokenCentre } from "../../tokens/footprint";
import { checked, Fault } from "../checking";
import { type MapFile, remarkOn, sceneName } from "../map-file";
import { profileOfStats, STAT_BLOCK_GAME } from "../stat-blocks/profile";
import {
  type Scenario,
  scenarioPropSchema,
  scenarioSchema,
  scenarioStairSchema,
  scenarioTemplateSchema,
  scenarioTokenSchema,
  scenarioWallSchema,
  scenarioZoneSchema,
} from "./schema";
import { tidyScenario } from "./tidy";

const MOST_KEYS_NAMED = 5;

export function readScenario(json: Record<string, unknown>, fileName: string): MapFile {
  if (json.map !== undefined && json.grid === undefined) {
    throw new Fault('This scenario names a "map" in place of a "grid", which only the referee reads.');
  }
  const scenario = checkedScenario(json);
  const walls = wallsOf(scenario);
  const stairs = stairsOf(scenario);
  const unknown = unknownKeys(json);
  const game = gameOfScenario(scenario);
  const diagonals = scenario.rules?.diagonals;
  return {
    ok: true,
    format: "scenario",
    plan: {
      name: sceneName(scenario.name, fileName),
      ...(game !== undefined && { game }),
      ...(diagonals && { diagonals }),
      grid: scenario.grid,
      lighting: scenario.lighting,
      fog: scenario.fog,
      walls,
      terrain: terrainOf(scenario),
      ...(scenario.props.length > 0 && { props: propsOf(scenario) }),
      lights: scenario.lights,
      notes: scenario.notes,
      ...(scenario.zones.length > 0 && { zones: zonesOf(scenario) }),
      ...(stairs.length > 0 && { stairs }),
      ...(scenario.templates.length > 0 && { templates: templatesOf(scenario) }),
      tokens: scenario.tokens.map((token, index) =>
        plannedToken(token, (json.tokens as Record<string, unknown>[])[index]),
      ),
    },
    remarks: [
      ...remarkOn(scenario.walls.length - walls.length, "wall", (some) => `Left out ${some} of no length.`),
      ...deadEnds(stairs),
      ...(unknown.length > 0 ? [`Ignored what a scenario doesn't have: ${unknown.join(", ")}.`] : []),
    ],
  };
}

function gameOfScenario({ game, tokens }: Scenario): string | undefined {
  const withStats = tokens.find(({ stats }) => stats);
  if (!withStats) return game;
  // A table's own file may be a copy of that game under another id.
  if (game === undefined || game === STAT_BLOCK_GAME || !titleOf(game)) return game ?? STAT_BLOCK_GAME;
  throw new Fault(
    `The token ${JSON.stringify(withStats.id)} has "stats", which are for the game "${STAT_BLOCK_GAME}", not "${game}".`,
  );
}

/** Where the file gives no size or flight, a token has those of its stats or its ready-made character. */
function plannedToken(token: Scenario["tokens"][number], written: Record<string, unknown>): PlannedToken {
  const { id, name = id, stats, size, flying, ...rest } = token;
  if (stats && token.sheet) {
    throw new Fault(`The token ${JSON.stringify(id)} has both "sheet" and "stats". Keep one.`);
  }
  const isGiven = (key: string): boolean => (written[key] ?? undefined) !== undefined || !(stats || token.readyMade);
  return {
    ...(stats && profileOfStats(stats)),
    ...rest,
    name,
    ...(isGiven("size") && { size }),
    ...(isGiven("flying") && { flying }),
  };
}

export function checkedScenario(json: unknown): Scenario {
  const scenario = checked(scenarioSchema, tidyScenario(json), "scenario");
  const ids = new Set<string>();
  const grid = createGrid(scenario.grid);
  for (const { id, at, size } of scenario.tokens) {
    if (ids.has(id)) throw new Fault(`This scenario has two tokens with the id ${JSON.stringify(id)}.`);
    ids.add(id);
    const subject = `The token ${JSON.stringify(id)}`;
    checkOnGrid(grid, at, subject, !grid.gridless);
    if (!isOnMap(grid, { at, size })) {
      throw new Fault(`${subject} has size ${size}, so at [${at.join(", ")}] part of it is off the grid.`);
    }
  }
  return scenario;
}

export function wallsOf({ walls }: Scenario): Wall[] {
  return walls.filter((wall) => lengthOf(wall) > TOUCH);
}

/** Where areas overlap, the later one wins, except that darkness stays: it alone slows a flying token too. */
export function terrainOf({ grid, terrain, heights }: Scenario): Terrain[] {
  const painted = new Map<number, Terrain>();
  const paint = (spaces: readonly Space[], subject: string, coat: Omit<Terrain, "at">): void => {
    for (const at of spaces) {
      checkOnGrid(grid, at, subject, true);
      const key = at[1] * grid.columns + at[0];
      const under = painted.get(key);
      painted.set(key, { at, ...under, ...coat, ...(under?.kind === "darkness" && { kind: "darkness" }) });
    }
  };
  for (const { kind, spaces } of terrain)
    paint(spaces, `The ${kind} terrain`, isSurface(kind) ? { surface: kind } : { kind });
  for (const { height, spaces } of heights) paint(spaces, `The ground of height ${height}`, { height });
  return [...painted.values()].flatMap((space) => tidyTerrain(space) ?? []);
}

export function propsOf({ props }: Scenario): Prop[] {
  return props.map((given) => {
    const { light, ...prop } = { ...stampAt(given.stamp, given.at), ...given };
    return { ...prop, size: prop.size ?? STAMPS[given.stamp].size, ...(light ? { light } : {}) };
  });
}

function zonesOf({ grid, zones }: Scenario): Scenario["zones"] {
  for (const { name, spaces } of zones)
    for (const at of spaces) checkOnGrid(grid, at, `The zone ${JSON.stringify(name)}`, true);
  return zones;
}

/** An end that names another in the file needn't be named back. */
function stairsOf({ grid, stairs }: Scenario): PlannedStair[] {
  return stairs.map((end) => {
    const subject = `The end of stairs ${JSON.stringify(end.id)}`;
    checkOnGrid(grid, end.at, subject, grid.kind !== "none");
    if (stairs.find(({ id }) => id === end.id) !== end) throw new Fault(`${subject} is there twice.`);
    if (end.other === end.id) throw new Fault(`${subject} names itself as the "other" end.`);
    const other = end.other ?? stairs.find((far) => far.other === end.id)?.id;
    return { ...end, ...(other !== undefined && { other }) };
  });
}

/** No fault, since a table may hold such ends, and the other may be in another file. */
function deadEnds(stairs: readonly PlannedStair[]): string[] {
  const ends = new Map(stairs.map((end) => [end.id, end]));
  const ids = stairs.filter(({ id }) => !farEndOf(ends, id)).map(({ id }) => JSON.stringify(id));
  const named = ids.slice(0, MOST_KEYS_NAMED).join(", ");
  return ids.length > 0 ? [`Stairs lead nowhere until two ends name each other as "other": ${named}.`] : [];
}

function templatesOf(scenario: Scenario): ScenePlan["templates"] {
  const grid = createGrid(scenario.grid);
  return scenario.templates.map(({ token: id, ...template }) => {
    const token = scenario.tokens.findIndex((each) => each.id === id);
    if (id !== undefined && token < 0)
      throw new Fault(`A template follows ${JSON.stringify(id)}, but no token has that id.`);
    const origin = token < 0 ? template.origin : anchorAt(grid, 1, tokenCentre(grid, scenario.tokens[token]));
    if (!origin) throw new Fault('A template needs an "origin", or a "token" to follow.');
    if (!template.aim && template.shape !== "radius")
      throw new Fault(`A ${template.shape} template needs a point to "aim" at.`);
    return { ...template, origin, aim: template.aim ?? grid.centre(origin), ...(token >= 0 && { token }) };
  });
}

function checkOnGrid({ columns, rows }: GridSpec, [column, row]: Space, subject: string, whole: boolean): void {
  const isInside = column >= 0 && column < columns && row >= 0 && row < rows;
  if (isInside && (!whole || (Number.isInteger(column) && Number.isInteger(row)))) return;
  throw new Fault(
    `${subject} is at [${column}, ${row}], but the grid's spaces run from [0, 0] to [${columns - 1}, ${rows - 1}].`,
  );
}

/** Scenarios are typed by hand, and a misspelt key would otherwise vanish without a word. */
function unknownKeys(json: Record<string, unknown>): string[] {
  const strangers = (items: unknown, known: object): string[] =>
    (Array.isArray(items) ? items : [])
      .filter(isObject)
      .flatMap((item) => Object.keys(item).filter((key) => !Object.hasOwn(known, key)));
  const keys = new Set([
    ...strangers([json], { ...scenarioSchema.shape, questions: true }),
    ...strangers([json.grid], scenarioSchema.shape.grid.shape),
    ...strangers([json.rules], scenarioSchema.shape.rules.unwrap().shape),
    ...strangers(json.walls, scenarioWallSchema.shape),
    ...strangers(json.props, scenarioPropSchema.shape),
    ...strangers(json.zones, scenarioZoneSchema.shape),
    ...strangers(json.stairs, scenarioStairSchema.shape),
    ...strangers(json.templates, scenarioTemplateSchema.shape),
    ...strangers(json.tokens, scenarioTokenSchema.shape),
  ]);
  return [...keys].slice(0, MOST_KEYS_NAMED).map((key) => JSON.stringify(key.slice(0, 40)));
}
