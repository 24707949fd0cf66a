import { useCallback, useSyncExternalStore } from "react";
import { useStore } from "zustand";
import type { TableClient } from "../client/table-client";

/** `useTable`, for the board's components too, which are given their client another way. */
export function useTableOf<Picked>(client: TableClient, select: (client: TableClient) => Picked): Picked {
  useStore(client.ui, (state) => state.scene);
  const reading = client.records.track(() => select(client));
  useSyncExternalStore(
    useCallback((changed) => client.records.subscribe(changed), [client]),
    () => (reading.isStale() ? undefined : reading),
  );
  return reading.result;
}
