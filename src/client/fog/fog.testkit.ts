import { Records } from "../../table/records/records";
import { viewFor } from "../../table/view/view-for";
import { clientOf } from "../tool.testkit";

/** A browser that holds one seat's view of a `TestTable` as it now stands, and keeps the commands that it sends. */
export function browserOf(t, seat) {
  const records = new Records();
  records.apply(viewFor(t.table, seat));
  if (seat === t.gm)
    records.apply([...t.table.everything()].filter(({ collection }) => ["scenes", "walls"].includes(collection)));
  return clientOf(records);
}
