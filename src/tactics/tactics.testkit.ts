import { BUNDLED_TEXTS } from "../rules/games.testkit";
import { planOf, TestTable } from "../table/table.testkit";
import { knowledgeOf } from "../table/view/knowledge-of";
import { chooseTurn, interruption, TURN_START } from "./choose-turn";
import { sideKnowledgeOf } from "./side-knowledge";
import { setupOfPlan } from "./simulation/from-plan";

export const SWORD = { name: "Sword", bonus: 4, damage: "1d8+2" };
export const BOW = { name: "Bow", bonus: 4, damage: "1d8+2", reach: 0, range: 120 };

/** A token of the d20 game. */
export const armed = (attacks, sheet = {}, more = {}) => ({
  sheet: { max_hp: 20, ac: 12, attacks, ...sheet },
  ...more,
});

/**
 * A scenario from a drawing. `#` is rock, `,` rubble and a digit a height. `|` has a fence on its west side, and `+` a
 * door. A capital is of the party and a small letter a monster, with a sword unless `cast` says otherwise.
 */
export function drawn(text, cast = {}) {
  const rows = text
    .trim()
    .split("\n")
    .map((row) => [...row.trim()]);
  const [walls, tokens, rubble, heights] = [[], [], [], []];
  for (const [y, row] of rows.entries()) {
    for (const [x, mark] of row.entries()) {
      const isRock = (other) => other === "#";
      if (x > 0 && isRock(mark) !== isRock(row[x - 1])) walls.push({ from: [x, y], to: [x, y + 1] });
      if (y > 0 && isRock(mark) !== isRock(rows[y - 1][x])) walls.push({ from: [x, y], to: [x + 1, y] });
      if ("|+".includes(mark)) walls.push({ from: [x, y], to: [x, y + 1], kind: mark === "|" ? "fence" : "door" });
      if (mark === ",") rubble.push([x, y]);
      if (/\d/.test(mark)) heights.push({ height: Number(mark), spaces: [[x, y]] });
      if (/[a-z]/i.test(mark)) {
        tokens.push({
          id: mark,
          at: [x, y],
          side: /[A-Z]/.test(mark) ? "party" : "monsters",
          ...(cast[mark] ?? armed([SWORD])),
        });
      }
    }
  }
  const grid = { kind: "square", columns: rows[0].length, rows: rows.length, feet: 5 };
  return { game: "d20", grid, walls, tokens, heights, terrain: [{ kind: "rubble", spaces: rubble }] };
}

export function setupOf(scenario) {
  const setup = setupOfPlan(planOf(scenario), (id) => BUNDLED_TEXTS[id]);
  if ("message" in setup) throw new Error(setup.message);
  return setup;
}

export function knowledgeAt({ table, scene, gm }, id) {
  const whole = knowledgeOf(table, table.get("seats", gm), scene);
  const token = whole.tokens.find((each) => each.id === id);
  return { token, known: sideKnowledgeOf(whole, table, token) };
}

/** A table in an encounter whose first turn is that of `first`. Its dice show 10. */
export class Skirmish extends TestTable {
  constructor(scenario, first = "a") {
    super(scenario, { game: scenario.game });
    this.fight(first, ...scenario.tokens.map(({ id }) => id).filter((id) => id !== first));
  }

  get turn() {
    return this.table.get("encounters", this.scene).turn;
  }

  choice(soFar = TURN_START) {
    const { known, token } = knowledgeAt(this, this.turn);
    return chooseTurn(known, token, soFar);
  }

  /** Plays the present turn by the table's commands, and gives the reasons for all but its end. */
  playTurn(check = (_command) => {}) {
    const [reasons, id] = [[], this.turn];
    for (let soFar = TURN_START; reasons.length < 20; ) {
      const choice = this.choice(soFar);
      const reason = choice.reason();
      soFar = choice.soFar;
      for (const command of choice.commands) {
        check(command);
        this.do(this.gm, command);
        if (command.type === "next-turn") return reasons;
        const afresh = interruption(choice, command, knowledgeAt(this, id).token, this.table);
        if (!afresh) continue;
        soFar = afresh;
        break;
      }
      reasons.push(reason);
    }
    throw new Error(`The turn doesn't end: ${reasons.join("; ")}`);
  }

  turnOf(name) {
    while (this.turn !== this.id(name)) this.next();
    return this.playTurn();
  }

  at(name) {
    return this.token(name).at;
  }

  /** The kinds of reaction that are on offer. */
  get offers() {
    return [...this.table.all("prompts").values()].flatMap(({ reaction }) => reaction?.label ?? []);
  }
}
