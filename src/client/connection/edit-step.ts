import equal from "fast-deep-equal";
import { isRefusal, type Refusal } from "../../map/refusal";
import type { Change, Records, Write } from "../../table/records";
import type { EditStep } from "../link";

/** Makes an edit that can be taken back. Each way touches only the records that stand as the other way left them. */
export function editStep<Shape>(
  writes: readonly Write<Shape>[],
  edit: (writes: readonly Write<Shape>[]) => Change<Shape>[] | Refusal,
  records: () => Records<Shape> | undefined,
): EditStep | Refusal {
  const made = edit(writes);
  if (isRefusal(made)) return made;
  const go = (from: "before" | "after", to: "before" | "after") => (): void => {
    const standing = made.filter((change) => equal(records()?.get(change.collection, change.id), change[from]));
    edit(
      standing.map((change) => ({ collection: change.collection, id: change.id, after: change[to] }) as Write<Shape>),
    );
  };
  return { ok: true, undo: go("after", "before"), redo: go("before", "after") };
}
