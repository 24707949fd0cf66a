import { readOutlines } from "../../los/sight/outline-text";
import { decideLayout } from "../decide";
import { TestTable } from "../table.testkit";
import { groundShown } from "./fog/shown";

/** A table whose scene is found by sight, with short ways to ask what its players have been told. */
export class SightTable extends TestTable {
  constructor(scenario, { fog = "sight", lighting = "lit", game } = {}) {
    super(scenario, { fog: "covered", game });
    this.light(lighting);
    this.reset(fog);
  }

  light(lighting) {
    const after = { ...this.table.get("scenes", this.scene), lighting };
    this.commit(decideLayout(this.table, [{ collection: "scenes", id: this.scene, after }], this.context()));
  }

  reset(to) {
    return this.do(this.gm, { type: "reset-fog", scene: this.scene, to });
  }

  paint(reveal, shape) {
    return this.do(this.gm, { type: "paint-fog", scene: this.scene, reveal, shape });
  }

  edit(name, patch, more = {}) {
    return this.do(this.gm, { type: "edit-characters", characters: [this.id(name)], patch, ...more });
  }

  put(name, at) {
    return this.do(this.gm, { type: "place-tokens", places: [{ token: this.id(name), at }] });
  }

  door(kind, state) {
    return this.do(this.gm, { type: "set-door", door: this.wall(kind), ...state });
  }

  known(collection) {
    return Object.values(this.view(this.ann)[collection] ?? {});
  }

  get seenTokens() {
    return this.known("tokens")
      .map(({ name }) => name)
      .sort();
  }

  /** Such as "door open 8,2 8,3". */
  get seenWalls() {
    const short = (point) => point.map((length) => Number(length.toFixed(3)));
    return this.known("walls")
      .map(({ kind, open, from, to }) => `${kind}${open ? " open" : ""} ${short(from)} ${short(to)}`)
      .sort();
  }

  get sightCorners() {
    return this.known("sight").flatMap(({ outlines }) => readOutlines(outlines).flat());
  }

  shows(column, row) {
    return groundShown(this.table, this.scene, [column + 0.5, row + 0.5]);
  }
}

export const rectangle = (left, top, right, bottom) => ({ kind: "rectangle", from: [left, top], to: [right, bottom] });
