import { isRefusal, type Refusal } from "../../refusal";
import { carried } from "../../sync/parts";
import type { Change, Records, Write } from "../../table/records/records";
import type { EditStep } from "../link";

/** The writes that make these changes again, in order, sparing whatever has been changed since. */
export function remade<Shape>(records: Records<Shape> | undefined, changes: readonly Change<Shape>[]): Write<Shape>[] {
  const writes = new Map<string, Write<Shape>>();
  for (const { collection, id, before, after } of changes) {
    const name = `${String(collection)}/${id}`;
    const record = writes.has(name) ? writes.get(name)?.after : records?.get(collection, id);
    writes.set(name, { collection, id, after: carried<unknown>(record, before, after) } as Write<Shape>);
  }
  return [...writes.values()];
}

/** Makes an edit that can be taken back, and made again. */
export function editStep<Shape>(
  writes: readonly Write<Shape>[],
  edit: (writes: readonly Write<Shape>[]) => Change<Shape>[] | Refusal,
  records: () => Records<Shape> | undefined,
): EditStep | Refusal {
  const made = edit(writes);
  if (isRefusal(made)) return made;
  const inverse = made.map((change) => ({ ...change, before: change.after, after: change.before }));
  return { ok: true, undo: () => edit(remade(records(), inverse)), redo: () => edit(remade(records(), made)) };
}
