import type { Point } from "../../map/units";
import { newId } from "../../sync/new-id";
import type { Seat } from "../../table/records/play";
import { doorsAround } from "../play/doors";
import { tokensAt } from "../play/known";
import { stopAll, type TableClient } from "../table-client";

/** In spaces. A finger takes a token from a little way off. */
const NEAR_SECRET = 1;

export interface Ping {
  readonly at: Point;
  readonly by: Seat;
  /** Whether this view should go there. */
  readonly pulled: boolean;
}

/** Points at a place for everyone on the scene. Only a GM can pull their views there. */
export function ping(client: TableClient, at: Point, pull: boolean): void {
  const made = { id: newId(), at, pull: pull && client.isGm };
  client.link.publish({ ping: made });
  client.own.setState({ ping: made });
}

/** A press held still pings, unless a GM is only pausing over a secret. */
export function pingByHolding(client: TableClient, at: Point, pull: boolean): void {
  const unseen = tokensAt(client, at, NEAR_SECRET).some(({ id }) => !client.records.get("sighted", id));
  const secretDoor = doorsAround(client, at, NEAR_SECRET / 2).some(({ wall }) => wall.kind === "secret-door");
  if (!client.isGm || !(unseen || secretDoor)) ping(client, at, pull);
}

/** Hears each new ping on the scene on the board, this person's too. */
export function onPing(client: TableClient, listener: (ping: Ping) => void): () => void {
  // A ping stays in its seat's presence, so one that is there when the seat comes into view is old.
  const stopOthers = client.link.others.subscribe((others, before) => {
    for (const [id, { ping: made, scene }] of others) {
      const by = client.records.get("seats", id);
      const earlier = before.get(id);
      if (!made || !by || !earlier || earlier.scene !== scene || earlier.ping?.id === made.id) continue;
      if (scene === client.ui.getState().scene) listener({ at: made.at, by, pulled: made.pull && by.role === "gm" });
    }
  });
  const stopOwn = client.own.subscribe(({ ping: made }, before) => {
    if (made && made !== before.ping && client.you) listener({ at: made.at, by: client.you, pulled: false });
  });
  return stopAll(stopOthers, stopOwn);
}
