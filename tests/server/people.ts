import { WebSocket } from "ws";
import { joinTable } from "../../src/client/connection/admission";
import { connect } from "../../src/client/connection/connect";
import type { Link, LinkState } from "../../src/client/link";
import { readAddress } from "../../src/sync/addresses";
import type { Command } from "../../src/table/commands/schema";
import type { Accepted } from "../../src/table/decision";

// In Node, each provider listens for the process's exit.
process.setMaxListeners(0);

export function keyIn(url: string): string {
  return readAddress(url).key ?? "";
}

/** The seat that a GM's link, an invitation or a display's link gives. */
export async function seatBy(url: string, name?: string): Promise<{ origin: string; tableId: string; key: string }> {
  const address = readAddress(url);
  if (address.page !== "table") throw new Error("That link opens no table");
  const table = { origin: new URL(url).origin, tableId: address.tableId };
  return { ...table, key: await joinTable({ ...table, key: address.key }, name) };
}

export function linkTo(seat: { origin: string; tableId: string; key: string }, Socket: unknown = WebSocket): Link {
  return connect({ ...seat, WebSocket: Socket as typeof globalThis.WebSocket });
}

export function stateOf(link: Link, wanted: (state: LinkState) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!wanted(link.state.getState())) return;
      stop();
      resolve();
    };
    const stop = link.state.subscribe(check);
    check();
  });
}

/** Resolves once the link is live, and the server has all that it was given. */
export function settled(link: Link): Promise<void> {
  return stateOf(link, ({ status, pending, unsent }) => status === "live" && pending.size === 0 && !unsent);
}

export async function accepted(link: Link, command: Command): Promise<Accepted> {
  const reply = await link.send(command).reply;
  if (!reply.ok) throw new Error(`${command.type} was refused: ${reply.message}`);
  return reply;
}
