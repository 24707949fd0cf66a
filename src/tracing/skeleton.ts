import type { Cells } from "./cells";

/** Cells in order, from a joint or a loose end to the next. A ring ends where it starts. */
export type Line = number[];

/** Lines one cell wide, as a set of cells. */
export class Skeleton {
  readonly has: Uint8Array;
  private members: number[] = [];

  constructor(readonly cells: Cells) {
    this.has = new Uint8Array(cells.count);
  }

  add(cell: number): void {
    if (!this.has[cell]) this.members.push(cell);
    this.has[cell] = 1;
  }

  remove(some: readonly number[]): void {
    for (const cell of some) this.has[cell] = 0;
  }

  all(): number[] {
    this.members = [...new Set(this.members.filter((cell) => this.has[cell]))];
    return this.members;
  }

  /** A diagonal neighbour doesn't count if a straight one leads to it, so that a bend is no joint. */
  neighbours(cell: number): number[] {
    const { has } = this;
    const { around } = this.cells;
    const found: number[] = [];
    for (let side = 0; side < 8; side++) {
      if (!has[cell + around[side]]) continue;
      if (side % 2 === 0 || !(has[cell + around[side - 1]] || has[cell + around[(side + 1) % 8]]))
        found.push(cell + around[side]);
    }
    return found;
  }

  isLoose(cell: number): boolean {
    return this.neighbours(cell).length === 1;
  }

  /** Takes in each patch of at most so many cells that the set surrounds. */
  fillHoles(most: number): void {
    const { has, cells } = this;
    const sides = cells.around.filter((_, side) => side % 2 === 0);
    const isOutside = new Uint8Array(cells.count);
    for (const start of this.all().map((cell) => cell + 1)) {
      if (has[start] || isOutside[start]) continue;
      const patch = new Set([start]);
      let isHole = true;
      for (const cell of patch) {
        isHole = patch.size <= most && !isOutside[cell];
        if (!isHole) break;
        for (const side of sides) if (!has[cell + side]) patch.add(cell + side);
      }
      for (const cell of patch) {
        if (isHole) this.add(cell);
        else isOutside[cell] = 1;
      }
    }
  }

  /** Wears the set down to lines, the weakest cells first, without parting or shortening any. */
  thin(strength: Float32Array): void {
    const { has } = this;
    const { around } = this.cells;
    const order = this.all().sort((a, b) => strength[a] - strength[b]);
    for (let worn = true; worn; ) {
      worn = false;
      for (const cell of order) {
        if (!has[cell]) continue;
        let [count, arms] = [0, 0];
        for (let side = 0; side < 8; side += 2) {
          const [straight, diagonal] = [has[cell + around[side]], has[cell + around[side + 1]]];
          count += straight + diagonal;
          if (!straight && (diagonal || has[cell + around[(side + 2) % 8]])) arms++;
        }
        if (arms !== 1 || count < 2) continue;
        has[cell] = 0;
        worn = true;
      }
    }
  }

  lines(): Line[] {
    const lines: Line[] = [];
    const walked = new Set<number>();
    const follow = (start: number, first: number): void => {
      const line = [start, first];
      for (let at = first; at !== start; ) {
        const next = this.neighbours(at);
        if (next.length !== 2) break;
        walked.add(at);
        at = next[0] === line[line.length - 2] ? next[1] : next[0];
        line.push(at);
      }
      if (line.length > 2 || start < first) lines.push(line);
    };
    const all = this.all();
    for (const cell of all) {
      const next = this.neighbours(cell);
      if (next.length === 2) continue;
      for (const first of next) if (!walked.has(first)) follow(cell, first);
      walked.add(cell);
    }
    for (const cell of all) {
      if (walked.has(cell)) continue;
      walked.add(cell);
      follow(cell, this.neighbours(cell)[0]);
    }
    return lines;
  }

  /** Each set of cells that hang together. */
  parts(): number[][] {
    const seen = new Set<number>();
    const parts: number[][] = [];
    for (const start of this.all()) {
      if (seen.has(start)) continue;
      const part = this.reachedFrom(start, Infinity);
      for (const cell of part) seen.add(cell);
      parts.push(part);
    }
    return parts;
  }

  /** The cells so many steps along the lines from one, nearest first. */
  reachedFrom(start: number, most: number): number[] {
    const steps = new Map([[start, 0]]);
    for (const [cell, step] of steps) {
      if (step < most) for (const next of this.neighbours(cell)) if (!steps.has(next)) steps.set(next, step + 1);
    }
    return [...steps.keys()];
  }
}
