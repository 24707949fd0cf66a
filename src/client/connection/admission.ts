import type { AbsentSeat, KeyInfo } from "../../sync/http";
import { ApiError, answerTo, requester, withJson } from "./http";

/** Where a browser keeps its seats' keys: `localStorage`. */
export interface KeyRing {
  getItem(name: string): string | null;
  setItem(name: string, value: string): void;
}

export interface Arrival {
  readonly origin: string;
  readonly tableId: string;
  /** From the link's fragment. */
  readonly key?: string;
}

/** The ways in for a player whose browser holds no seat. Each resolves to a seat's key. */
export interface Invitation {
  readonly seated: false;
  readonly tableName: string;
  readonly absent: readonly AbsentSeat[];
  join(name: string): Promise<string>;
  /** Waits until a GM answers. */
  askFor(seat: string, signal: AbortSignal): Promise<string>;
}

export type Admission = { readonly seated: true; readonly key: string } | Invitation;

const ASK_EVERY_MS = 1_000;

/** Trades a link's key for a new seat's. */
export async function joinTable({ origin, tableId, key = "" }: Arrival, name?: string): Promise<string> {
  const init = withJson("POST", { name });
  return (await answerTo<{ key: string }>(requester(`${origin}/api/tables/${tableId}`, key)("/seats", init))).key;
}

async function askForSeat({ origin, tableId, key = "" }: Arrival, seat: string, signal: AbortSignal): Promise<string> {
  const request = requester(`${origin}/api/tables/${tableId}/seat-requests`, key);
  const { id } = await answerTo<{ id: string }>(request("", withJson("POST", { seat })));
  const withdraw = (): void => void request(`/${id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  if (signal.aborted) withdraw();
  signal.addEventListener("abort", withdraw);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    const answer = await answerTo<{ key?: string }>(request(`/${id}`, { signal })).catch((error: ApiError) => {
      // A phone loses its connection while its owner is in another app, asking the GM.
      if (signal.aborted || error.status === 401 || error.status === 404) throw error;
    });
    if (answer?.key) return answer.key;
  }
}

async function describeKey({ origin, tableId }: Arrival, key: string | null | undefined): Promise<KeyInfo | undefined> {
  if (!key) return undefined;
  try {
    return await answerTo<KeyInfo>(requester(`${origin}/api/tables/${tableId}`, key)("/key"));
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return undefined;
    throw error;
  }
}

/** Finds the seat that a link leads to in this browser. Rejects with an `ApiError`. */
export async function admit(arrival: Arrival, ring: KeyRing): Promise<Admission> {
  const slot = (name: string): string => `sightline/${arrival.tableId}/${name}`;
  // Filed under the link too, so that a reload keeps the seat after that link is replaced.
  const byLink = slot(arrival.key ?? "latest");
  const known = ring.getItem(byLink);
  if (known && (await describeKey(arrival, known))) return { seated: true, key: known };

  const link = await describeKey(arrival, arrival.key);
  if (!link || !arrival.key) throw new ApiError(401, "This link doesn't open a table. Ask the GM for a new one.");
  const keep = (key: string): string => {
    for (const name of [byLink, slot(link.role), slot("latest")]) ring.setItem(name, key);
    return key;
  };
  if (link.seat) return { seated: true, key: keep(arrival.key) };

  const held = ring.getItem(slot(link.role));
  if (held && (await describeKey(arrival, held))) return { seated: true, key: keep(held) };
  if (link.role !== "player") return { seated: true, key: keep(await joinTable(arrival)) };
  return {
    seated: false,
    tableName: link.tableName,
    absent: link.absent ?? [],
    join: (name) => joinTable(arrival, name).then(keep),
    askFor: (seat, signal) => askForSeat(arrival, seat, signal).then(keep),
  };
}
