import fc from "fast-check";
import { createGrid } from "../../src/map/grid";
import { pointAlong } from "../../src/map/plane";
import { stampAt } from "../../src/map/props/prop";
import { pack } from "../../src/table/bundles/pack";
import { decideLayout } from "../../src/table/decide";
import { orderAt } from "../../src/table/log";
import { terrainId } from "../../src/table/records/layout";
import { rectangle, SightTable } from "../../src/table/sight/sight.testkit";
import { hero, monster, planOf } from "../../src/table/table.testkit";
import { presenceFor } from "../../src/table/view/presence-for";

/** The party keeps west of this column. What lies east of `BORDER` is kept from it by a wall, the dark or the GM. */
export const ROAM = 7;
const BORDER = 13;
const [COLUMNS, ROWS] = [26, 12];

const between = (min, max) => fc.integer({ min, max });
const length = (min, max) =>
  fc.oneof(
    between(min, max),
    between(min * 37, max * 37).map((n) => n / 37),
  );
const point = (left, right) => fc.tuple(length(left, right), length(0, ROWS));
export const space = (left, right) => fc.tuple(between(left, right), between(0, ROWS - 1));
const some = (item, maxLength) => fc.array(item, { maxLength, size: "max" });
const kind = fc.constantFrom("wall", "wall", "door", "window", "fence", "curtain", "barrier");
const wall = (left, right) => fc.record({ from: point(left, right), to: point(left, right), kind });
const terrain = (left, right) =>
  fc.record({
    at: space(left, right),
    kind: fc.constantFrom("rubble", "darkness", undefined),
    surface: fc.constantFrom("road", undefined),
    height: between(-2, 3),
  });
const prop = (left, right) =>
  fc
    .tuple(
      fc.constantFrom("boulder", "pine", "cart", "bush", "tent", "campfire", "bridge"),
      point(left, right),
      between(0, 359),
    )
    .map(([stamp, at, turn]) => ({ ...stampAt(stamp, at), turn }));
const light = (left, right) => fc.record({ at: point(left, right), radius: between(1, 3) });

/** What the two tables have in common. */
export const settings = fc.record({
  game: fc.constantFrom(...Array(6).fill(undefined), "d20", "usr"),
  grid: fc.constantFrom("square", "square", "hex-pointy", "hex-flat", "none"),
  veil: fc.constantFrom("wall", "wall", "dark", "cover"),
  lighting: fc.constantFrom("lit", "dim", "dark"),
  walls: some(wall(0, 9), 5),
  terrain: some(terrain(0, 9), 6),
  props: some(prop(0, 8), 2),
  lights: some(light(0, 8), 2),
  torch: between(0, 3),
  showNumbers: fc.boolean(),
  bobHidden: fc.boolean(),
  stairs: space(0, ROAM),
  trap: some(space(0, ROAM), 12),
});

/** What no player can know. */
export const secrets = fc.record({
  /** Where each plain wall that the party may see has a secret door, as shares of its length. */
  doors: fc.array(fc.option(fc.tuple(between(1, 45), between(50, 99))), { minLength: 6, maxLength: 6 }),
  walls: some(wall(BORDER, COLUMNS), 6),
  terrain: some(terrain(BORDER + 3, COLUMNS - 1), 6),
  props: some(prop(BORDER + 3, COLUMNS), 3),
  /** Whether a boulder stands hard against the border, on its far side. */
  leaning: fc.boolean(),
  hiddenProps: some(prop(0, 9), 2),
  lights: some(light(BORDER + 1, COLUMNS), 3),
  monsters: some(fc.record({ at: space(BORDER + 4, COLUMNS - 1), torch: between(0, 4) }), 3),
  lurker: fc.option(space(0, 9)),
  /** What the GM calls the monster that players know as the orc. */
  trueName: fc.constantFrom("orc", "Doppelganger", "orc 7"),
  note: fc.string(),
  otherScene: fc.boolean(),
  /** Where the stairs in sight come out, on a floor with a fight of its own. */
  landing: fc.tuple(between(0, 15), between(0, 7)),
  /** Stairs under Ann's feet that are hidden or only arrive, and others beyond the border. */
  trapdoor: fc.constantFrom(undefined, { hidden: true }, { arrivalOnly: true }),
  stairs: some(space(BORDER + 3, COLUMNS - 1), 2),
  /** What the trap in the party's way would do, and where others lie in plain sight. */
  harm: fc.constantFrom("1", "2d6"),
  traps: some(space(ROAM + 2, BORDER - 1), 4),
  /** A copy of the party's own scene, as from a file or the host's library. */
  copy: fc.boolean(),
});

function drawWithDoor(t, id, drawn, door) {
  if (!door || drawn.kind !== "wall") return t.draw("walls", id, drawn);
  const [left, right] = door.map((share) => pointAlong(drawn.from, drawn.to, share / 100));
  t.draw("walls", `${id}-a`, { from: left, to: drawn.from, kind: "wall" });
  t.draw("walls", `${id}-b`, { from: left, to: right, kind: "secret-door" });
  t.draw("walls", `${id}-c`, { from: right, to: drawn.to, kind: "wall" });
}

function plant(t, { veil }, kept) {
  const { scene, gm } = t;
  // Only a wall keeps light from falling where the party would see it.
  const shines = veil === "wall";
  const clear = veil === "wall" ? 0 : 1;
  for (const [i, { from, to, kind }] of kept.walls.entries()) {
    t.draw("walls", `unseen${i}`, { from: [from[0] + clear, from[1]], to: [to[0] + clear, to[1]], kind });
  }
  for (const ground of kept.terrain) t.draw("terrain", terrainId(scene, ground.at), ground);
  for (const [i, { light, ...thing }] of kept.props.entries()) {
    t.draw("props", `unseen-prop${i}`, { ...thing, ...(shines && light && { light }) });
  }
  if (kept.leaning && shines) t.draw("props", "leaning", stampAt("boulder", [BORDER + 1, 4]));
  for (const [i, thing] of kept.hiddenProps.entries()) t.draw("props", `hidden-prop${i}`, { ...thing, hidden: true });
  for (const [i, lamp] of kept.lights.entries()) t.draw("lights", `unseen-light${i}`, { ...lamp, off: !shines });
  t.do(gm, { type: "add-page", page: "note", text: kept.note, pin: { scene, at: [3, 3] } });
  if (kept.otherScene) t.draw("notes", "letter", { at: [4, 4], page: "letter" });
  if (kept.lurker) t.do(gm, { type: "add-page", page: "plot", title: kept.trueName });
  const tokens = kept.monsters.map(({ at, torch }) => ({
    at,
    profile: { name: "Wight", side: "dead", torch: shines ? torch : 0 },
  }));
  // It hangs out of reach, since to walk into a hidden token is a fair way to find it.
  if (kept.lurker) tokens.push({ at: kept.lurker, elevation: 3, hidden: true, profile: { name: "Lurker", torch: 5 } });
  if (tokens.length > 0) t.try(gm, { type: "add-tokens", scene, tokens });
  if (kept.copy)
    t.do(gm, { type: "add-bundle", bundle: pack(t.table, t.table.get("seats", gm), { from: "scenes", id: scene }) });
  if (kept.otherScene) t.do(gm, { type: "add-scene", plan: planOf({ tokens: [monster("king", [1, 1])] }) });
}

function plantStairsAndTraps(t, shared, kept) {
  const plan = planOf({ name: kept.trueName, tokens: [monster("queen", kept.landing)] });
  const [floor] = t.do(t.gm, { type: "add-scene", plan }).ids;
  const join = (id, end) => {
    t.draw("stairs", id, { name: "Stairs", other: `${id}-${kept.harm}`, ...end });
    const after = { scene: floor, at: kept.landing, name: kept.trueName, other: id };
    t.commit(decideLayout(t.table, [{ collection: "stairs", id: `${id}-${kept.harm}`, after }], t.context()));
  };
  join("stairs", { at: shared.stairs });
  if (kept.trapdoor) join("trapdoor", { at: t.token("ann").at, ...kept.trapdoor });
  for (const [i, at] of kept.stairs.entries()) join(`unseen-stairs${i}`, { at });
  if (kept.otherScene) t.do(t.gm, { type: "start-encounter", scene: floor });

  const trap = {
    name: kept.trueName,
    check: "check",
    choices: {},
    failure: [{ kind: "harm", amount: kept.harm }],
    reveals: true,
  };
  t.draw("zones", `trap-${kept.harm}`, { ...trap, spaces: shared.trap, text: "Click." });
  t.draw("zones", "unsprung", { ...trap, spaces: kept.traps, text: kept.note });
  t.draw("zones", "pit", { ...trap, name: "Pit", spaces: [[ROAM + 2, 3], ...kept.stairs] });
  t.do(t.gm, { type: "set-zone", zone: "pit", shown: true });
}

export function tableWith(shared, kept) {
  const grid = { kind: shared.grid, columns: COLUMNS, rows: ROWS, feet: 5 };
  const tokens = [hero("ann", [2, 3]), hero("bob", [3, 8]), monster("orc", [5, 5])];
  const t = new SightTable(
    { grid, tokens },
    { game: shared.game, fog: "covered", lighting: shared.veil === "dark" ? "dark" : shared.lighting },
  );
  t.edit("ann", { torch: shared.torch });
  t.orc = t.id("orc");
  t.edit("orc", { name: kept.trueName, alias: "orc" });
  t.edit("bob", {}, { hidden: shared.bobHidden });
  t.do(t.gm, { type: "configure", options: { showNumbers: shared.showNumbers } });
  const border = { from: [BORDER, -1], to: [BORDER, ROWS + 2], kind: "wall" };
  // A wall that lay along the border would be seen as a part of it.
  const behind = kept.walls.filter(({ from, to }) => from[0] > BORDER || to[0] > BORDER);
  for (const [i, drawn] of [...shared.walls, ...(shared.veil === "wall" ? [border] : [])].entries()) {
    drawWithDoor(t, `wall${i}`, drawn, kept.doors[i]);
  }
  for (const ground of shared.terrain) t.draw("terrain", terrainId(t.scene, ground.at), ground);
  for (const [i, thing] of shared.props.entries()) t.draw("props", `prop${i}`, thing);
  for (const [i, lamp] of shared.lights.entries()) t.draw("lights", `light${i}`, lamp);
  t.count = 500;
  // Of a page that players read, they learn neither its folder nor its pins.
  t.do(t.gm, { type: "add-page", page: "letter", title: "A letter", text: "Come at dusk.", folder: kept.note });
  t.do(t.gm, { type: "show-page", page: "letter", to: "all" });
  plant(t, shared, { ...kept, walls: behind });
  plantStairsAndTraps(t, shared, kept);

  t.count = 1_000;
  if (shared.veil === "cover") t.paint(true, rectangle(0, 0, BORDER, createGrid(grid).bounds.height));
  else t.reset("sight");
  return t;
}

/** A wight that steps into view, whose number for the GM counts the unseen ones. */
export function ambush(t) {
  const [wight] = t.do(t.gm, {
    type: "add-tokens",
    scene: t.scene,
    tokens: [{ at: t.token("ann").at, elevation: 1, profile: { name: "Wight", side: "neutral" } }],
  }).ids;
  t.ambusher = wight;
  t.try(t.gm, { type: "move", token: wight, from: t.table.get("tokens", wight).at, path: [], elevation: 2 });
}

/** What a seat is told while the GM points at each secret. */
export function pointedAt(t, seat) {
  const { scene, table } = t;
  const { centre } = table.ground(scene).grid;
  const unseen = [...table.on("tokens", scene).values()].filter(({ id }) => !table.get("sighted", id));
  const doors = [...table.on("walls", scene).values()].filter(({ kind }) => kind === "secret-door");
  const doings = [
    { cursor: [3, 3] },
    ...doors.map(({ from }) => ({ cursor: from })),
    ...unseen.map(({ at }) => ({ cursor: centre(at), ruler: [centre(at), centre(t.token("ann").at)] })),
    ...unseen.filter(({ hidden }) => !hidden).map(({ at }) => ({ ping: { id: "ping", at: centre(at), pull: true } })),
  ];
  return new Set(doings.map((doing) => JSON.stringify(presenceFor(table, t.gm, seat, { scene, ...doing }))));
}

/** The GM busies themself with what the party can't see. */
export function stir(t) {
  for (const [id, thing] of t.table.all("props")) {
    if (/^(unseen|hidden)/.test(id)) t.draw("props", id, { ...thing, turn: (thing.turn + 50) % 360 });
  }
  const steps = t.steps.length;
  for (const [id, { kind }] of t.table.all("walls")) {
    if (id.startsWith("unseen") && kind === "door")
      t.try(t.gm, { type: "set-door", door: id, open: !t.table.get("doors", id)?.open });
  }
  for (const [id, { at }] of t.table.on("tokens", t.scene)) {
    const { name } = t.table.get("characters", id);
    if (!/^(Wight|Lurker)/.test(name) || id === t.ambusher) continue;
    t.do(t.gm, {
      type: "add-template",
      template: { scene: t.scene, shape: "radius", feet: 60, origin: at, aim: at, token: id },
    });
    if (name !== "Lurker") {
      const template = { scene: t.scene, shape: "radius", feet: 10, origin: at, aim: at };
      t.do(t.gm, { type: "add-template", template });
    }
    t.try(t.gm, { type: "move", token: id, from: at, path: [[at[0], at[1] > 0 ? at[1] - 1 : 1]] });
  }
  const first = t.steps[steps];
  if (!first) return;
  t.do(t.gm, { type: "rewind", line: orderAt(first.at), including: true });
  t.do(t.gm, { type: "undo", command: t.lastCommand });
}
