import { createStore } from "zustand/vanilla";
import { Records } from "../../table/records/records";
import { viewFor } from "../../table/view/view-for";
import { TableClient } from "../table-client";

/** A browser that holds one seat's view of a `TestTable` as it now stands, and keeps the commands that it sends. */
export function browserOf(t, seat) {
  const records = new Records();
  records.apply(viewFor(t.table, seat));
  if (seat === t.gm)
    records.apply([...t.table.everything()].filter(({ collection }) => ["scenes", "walls"].includes(collection)));
  const sent = [];
  const send = (command) => {
    sent.push(command);
    return { id: "c", reply: Promise.resolve({ ok: true }) };
  };
  return Object.assign(
    new TableClient({
      records,
      state: createStore(() => ({ pending: new Map(), dropped: [] })),
      openSketch() {},
      publish() {},
      send,
    }),
    { sent },
  );
}
