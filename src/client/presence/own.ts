import { createStore, type StoreApi } from "zustand/vanilla";
import type { Presence } from "../../table/presence";
import type { TableClient } from "../table-client";

/** What the board and the panels both need to know of this person's own pointing and looking. */
interface Own {
  /** The latest ping. The link echoes only other people's. */
  readonly ping?: Presence["ping"];
  /** Counts the camera's moves. */
  readonly looks: number;
}

const stores = new WeakMap<TableClient, StoreApi<Own>>();

export function ownOf(client: TableClient): StoreApi<Own> {
  const store = stores.get(client) ?? createStore<Own>(() => ({ looks: 0 }));
  stores.set(client, store);
  return store;
}
