import { WebSocket } from "ws";
import { joinTable } from "../../../src/client/connection/admission";
import { connect } from "../../../src/client/connection/connect";
import type { Link } from "../../../src/client/link";
import { readAddress, tableUrl } from "../../../src/sync/addresses";
import type { Command } from "../../../src/table/commands/schema";

/** A seat with no browser. `url` opens the same seat in one. */
export interface BareSeat {
  readonly link: Link;
  readonly url: string;
  /** Throws if it is refused. Gives the ids that it made. */
  run(command: Command): Promise<readonly string[]>;
}

export async function takeSeat(invitation: string, name?: string): Promise<BareSeat> {
  const address = readAddress(invitation);
  if (address.page !== "table") throw new Error("That link leads to no table");
  const { origin } = new URL(invitation);
  const key = await joinTable({ origin, ...address }, name);
  const socket = WebSocket as unknown as typeof globalThis.WebSocket;
  const link = connect({ origin, tableId: address.tableId, key, WebSocket: socket });
  await new Promise<void>((resolve) => link.state.subscribe(({ loaded }) => loaded && resolve()));
  return {
    link,
    url: tableUrl(origin, address.tableId, key),
    async run(command) {
      const reply = await link.send(command).reply;
      if (!reply.ok) throw new Error(`${command.type} was refused: ${reply.message}`);
      return reply.ids ?? [];
    },
  };
}
