import { connect } from "../../client/connection/connect";
import { TableClient } from "../../client/table-client";

/** A script of its own, so that the connection opens while the board's script is still on its way. */
export function takeSeat(tableId: string, key: string): TableClient {
  return new TableClient(connect({ origin: location.origin, tableId, key, storage: localStorage }));
}
