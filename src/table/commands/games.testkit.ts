import { isRefusal } from "../../refusal";
import { totalOf } from "../../rules/rolls";
import { TestTable } from "../table.testkit";
import { aimAction } from "../verdicts/aiming";
import { knowledgeOf } from "../view/knowledge-of";

/** A test table with shorthand for sheets and actions. A token is played by the seat of its name, or else the GM. */
export class GameTable extends TestTable {
  constructor(game, tokens, scenario = {}) {
    super({ tokens, ...scenario }, { game });
  }

  seatOf(name) {
    return this.character(name).seat ?? this.gm;
  }

  sheet(name) {
    return this.character(name).sheet;
  }

  write(name, change, seat = this.gm) {
    const patch = { sheet: { ...this.sheet(name), ...change } };
    const command = { type: "edit-characters", characters: [this.id(name)], patch };
    return seat === this.gm ? this.do(seat, command) : this.try(seat, command);
  }

  act(name, action, { on, faces = [], ...more } = {}) {
    this.faces = [...faces];
    const target = on && this.id(on);
    return this.try(this.seatOf(name), { type: "act", token: this.id(name), action, choices: {}, target, ...more });
  }

  /** The preview that a seat gets. */
  aim(name, action, { on, seat = this.seatOf(name), ...more } = {}) {
    const known = knowledgeOf(this.table, this.table.get("seats", seat), this.scene);
    const token = known.tokens.find(({ id }) => id === this.id(name));
    const aimed = aimAction(known, token, { action, target: on && this.id(on), ...more });
    if (isRefusal(aimed)) throw new Error(aimed.message);
    return { ...aimed, bonus: totalOf(aimed.preview.modifiers) };
  }

  call(name, action, choices = {}, more = {}) {
    return this.do(this.gm, { type: "call-check", characters: [this.id(name)], action, choices, ...more });
  }

  pass(moment = "round-end") {
    this.do(this.gm, { type: "pass-time", scene: this.scene, moment });
  }

  end() {
    this.do(this.gm, { type: "end-encounter", scene: this.scene });
  }

  /** The values of one kind of part in the latest line that a seat has read. */
  said(kind, seat = this.gm) {
    const { parts } = this.lines(seat).at(-1);
    return parts.filter((part) => part.kind === kind).map((part) => part.value ?? part.text);
  }
}

export const rowsOf = (modifiers) => Object.fromEntries(modifiers.map(({ id, value }) => [id, value]));
