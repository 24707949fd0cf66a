import { readMap } from "../formats/read-map";
import { BUNDLED_TEXTS } from "../rules/games.testkit";
import { commandSchema } from "./commands/schema";
import { decide, decideJoin, decideLayout, decideNewTable } from "./decide";
import { timeOf } from "./log";
import { lineFor } from "./seats";
import { Table } from "./table";
import { viewFor } from "./view/view-for";

export function planOf(scenario) {
  const grid = { kind: "square", columns: 16, rows: 8, feet: 5 };
  const map = readMap(new TextEncoder().encode(JSON.stringify({ grid, ...scenario })));
  if (!map.ok) throw new Error(map.message);
  return map.plan;
}

/** A table with a GM and two players, Ann and Bob, who play the tokens of those names if there are any. */
export class TestTable {
  table = new Table();
  log = [];
  /** The next faces that the dice show; after them, 10s or the die's highest. */
  faces = [];
  lastCommand = "";
  onDecision = (_decision) => {};
  steps = [];
  count = 0;

  constructor(scenario, { game, fog } = {}) {
    const plan = planOf(scenario);
    this.commit(
      decideNewTable(this.table, { name: "Test", game, plan: { ...plan, fog: fog ?? plan.fog } }, this.context()),
    );
    this.scene = this.table.settings.stage;
    this.gm = this.join("GM", "gm");
    this.ann = this.join("Ann");
    this.bob = this.join("Bob");
    for (const name of ["ann", "bob"]) {
      if (this.id(name)) this.do(this[name], { type: "claim-character", character: this.id(name) });
    }
  }

  context() {
    const dice = { roll: (sides) => this.faces.shift() ?? Math.min(10, sides) };
    return {
      id: `command${++this.count}`,
      now: this.count,
      dice,
      newId: () => `id${++this.count}`,
      bundledGame: (id) => BUNDLED_TEXTS[id],
      journal: {
        timeOf: (id) => this.steps.find((step) => step.id === id)?.at,
        latestFirst: () => this.steps.toReversed(),
      },
    };
  }

  commit(decision) {
    if (!decision.ok) return decision;
    this.log.push(...decision.log);
    if (decision.step) this.steps.push(JSON.parse(JSON.stringify(decision.step)));
    const { struck = [], restored = [] } = decision.step?.reversal ?? {};
    for (const entry of decision.step?.reversal ? this.log : []) {
      if (struck.includes(timeOf(entry.order))) entry.struck = true;
      if (restored.includes(timeOf(entry.order))) delete entry.struck;
    }
    this.onDecision(decision);
    return decision.reply;
  }

  join(name, role = "player") {
    return this.commit(decideJoin(this.table, { name, role }, this.context())).ids[0];
  }

  try(seat, command, id?) {
    const context = { ...this.context(), ...(id && { id }) };
    const decision = decide(this.table, seat, commandSchema.parse(command), context);
    if (decision.ok) this.lastCommand = context.id;
    return this.commit(decision);
  }

  do(seat, command) {
    const reply = this.try(seat, command);
    if (!reply.ok) throw new Error(`${command.type} was refused: ${reply.message}`);
    return reply;
  }

  draw(collection, id, record) {
    const after = record && { ...record, scene: this.scene };
    this.commit(decideLayout(this.table, [{ collection, id, after }], this.context()));
  }

  id(name) {
    return [...this.table.all("characters").values()].find((character) => character.name === name)?.id;
  }

  token(name) {
    return this.table.get("tokens", this.id(name));
  }

  character(name) {
    return this.table.get("characters", this.id(name));
  }

  wall(kind) {
    return [...this.table.all("walls")].find(([, wall]) => wall.kind === kind)[0];
  }

  /** Straight along a row. */
  walk(seat, name, spaces, more = {}) {
    const [column, row] = this.token(name).at;
    const path = Array.from({ length: Math.abs(spaces) }, (_, i) => [column + Math.sign(spaces) * (i + 1), row]);
    return this.try(seat, { type: "move", token: this.id(name), from: [column, row], path, ...more });
  }

  /** Starts an encounter in this order. */
  fight(...names) {
    this.do(this.gm, { type: "start-encounter", scene: this.scene, tokens: names.map((name) => this.id(name)) });
    const encounter = this.table.get("encounters", this.scene);
    const order = names.map((name, i) => ({
      token: this.id(name),
      initiative: 20 - i,
      lastTurn: i === 0 ? 1 : 0,
      waiting: i > 0,
    }));
    const after = { ...encounter, order, turn: order[0].token };
    this.steps.at(-1).changes.find(({ collection }) => collection === "encounters").after = after;
    this.commit({
      ok: true,
      log: [],
      changes: this.table.apply([{ collection: "encounters", id: this.scene, after }]),
    });
  }

  next() {
    return this.do(this.gm, { type: "next-turn", scene: this.scene });
  }

  undo(seat, command = this.lastCommand) {
    return this.try(seat, { type: "undo", command });
  }

  rewind(line, more = {}) {
    return this.try(this.gm, { type: "rewind", line: line.order, scene: this.scene, ...more });
  }

  lines(seat) {
    return this.log.flatMap((entry) => lineFor(entry, this.table.get("seats", seat)) ?? []);
  }

  view(seat) {
    const view = {};
    for (const { collection, id, after } of viewFor(this.table, seat))
      view[collection] = { ...view[collection], [id]: after };
    return view;
  }

  /** All that a seat has been told, for searching. */
  told(seat) {
    return JSON.stringify([this.view(seat), this.lines(seat)]);
  }

  snapshot() {
    return Object.fromEntries(
      [...this.table.everything()].map(({ collection, id, after }) => [`${collection}/${id}`, after]),
    );
  }
}

export const hero = (id, at, more) => ({ id, at, side: "party", ...more });
export const monster = (id, at, more) => ({ id, at, side: "monsters", ...more });

/** A wall down the whole of x = 8, with one of these kinds in row 2. */
export const divided = (kind, more) => [
  { from: [8, 0], to: [8, 2] },
  { from: [8, 2], to: [8, 3], kind, ...more },
  { from: [8, 3], to: [8, 8] },
];
