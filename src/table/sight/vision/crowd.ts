import { grown } from "../../../map/box";
import type { Table } from "../../table";
import { figureOf, standpoints } from "./figures";
import type { Outlook, Vision } from "./vision";

/** Every point at which a token of one scene may be seen, kept flat so that a vision needn't read each monster. */
class Crowd {
  /** The tokens that may have changed since they were filed. */
  readonly stale: Set<string>;
  private readonly ids: string[] = [];
  private readonly xs: number[] = [];
  private readonly ys: number[] = [];

  constructor(ids: Iterable<string>) {
    this.stale = new Set(ids);
  }

  addSeen(vision: Vision, seen: Set<string>): void {
    const { ids, xs, ys } = this;
    const { left, top, right, bottom } = grown(vision.box, 1);
    for (let i = 0; i < ids.length; i++) {
      const inBox = xs[i] >= left && xs[i] <= right && ys[i] >= top && ys[i] <= bottom;
      if (inBox && vision.sees([xs[i], ys[i]])) seen.add(ids[i]);
    }
  }

  refile({ table, scene, ground }: Outlook): void {
    const { ids, xs, ys } = this;
    for (const id of this.stale) {
      const first = ids.indexOf(id);
      let count = 0;
      while (ids[first + count] === id) count++;
      for (const list of [ids, xs, ys]) list.splice(first, count);
      const figure = figureOf(table, table.on("tokens", scene).get(id));
      for (const [x, y] of figure && !figure.hidden ? standpoints(ground.grid, figure) : []) {
        ids.push(id);
        xs.push(x);
        ys.push(y);
      }
    }
    this.stale.clear();
  }
}

const crowdsByTable = new WeakMap<Table, Map<string, Crowd>>();

function crowdsOf(table: Table): Map<string, Crowd> {
  const known = crowdsByTable.get(table);
  if (known) return known;
  const crowds = new Map<string, Crowd>();
  const touch = (id: string, token?: { scene: string }): unknown => token && crowds.get(token.scene)?.stale.add(id);
  table.watch((change) => {
    if (change.collection === "scenes") crowds.delete(change.id);
    else if (change.collection === "characters") touch(change.id, table.get("tokens", change.id));
    else if (change.collection === "tokens") for (const token of [change.before, change.after]) touch(change.id, token);
  });
  crowdsByTable.set(table, crowds);
  return crowds;
}

/** The tokens that these visions show, by id: the order in which they were filed would tell of unseen moves. */
export function tokensSeenBy(outlook: Outlook, visions: readonly Vision[]): string[] {
  const { table, scene } = outlook;
  const crowds = crowdsOf(table);
  const crowd = crowds.get(scene) ?? new Crowd(table.on("tokens", scene).keys());
  crowds.set(scene, crowd);
  crowd.refile(outlook);
  const seen = new Set<string>();
  for (const vision of visions) crowd.addSeen(vision, seen);
  return [...seen].sort();
}
