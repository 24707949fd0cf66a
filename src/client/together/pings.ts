import type { Point } from "../../map/units";
import { newId } from "../../sync/new-id";
import type { Seat } from "../../table/play";
import type { TableClient } from "../table-client";
import { ownOf } from "./own";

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
  ownOf(client).setState({ ping: made });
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
  const stopOwn = ownOf(client).subscribe(({ ping: made }, before) => {
    if (made && made !== before.ping && client.you) listener({ at: made.at, by: client.you, pulled: false });
  });
  return () => {
    stopOthers();
    stopOwn();
  };
}
