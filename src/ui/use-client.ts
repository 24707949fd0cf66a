import { createContext, useContext } from "react";
import { useStore } from "zustand";
import { useTableOf } from "../board/follow";
import type { KnownRecords, LinkState } from "../client/link";
import type { TableClient } from "../client/table-client";
import type { UiState } from "../client/ui-state";

export const ClientContext = createContext<TableClient | undefined>(undefined);

export function useClient(): TableClient {
  const client = useContext(ClientContext);
  if (!client) throw new Error("useClient needs a ClientContext");
  return client;
}

export function useUi<Picked>(pick: (state: UiState) => Picked): Picked {
  return useStore(useClient().ui, pick);
}

export function useLinkState<Picked>(pick: (state: LinkState) => Picked): Picked {
  return useStore(useClient().link.state, pick);
}

/**
 * The one way in which React reads the table. It renders again when the scene on the board changes, or anything that
 * `select` read, however indirectly.
 */
export function useTable<Picked>(select: (client: TableClient) => Picked): Picked {
  return useTableOf(useClient(), select);
}

export function useRecord<Name extends keyof KnownRecords>(
  collection: Name,
  id: string | undefined,
): KnownRecords[Name] | undefined {
  return useTable(({ records }) => records.get(collection, id ?? ""));
}
