import { isDeepStrictEqual } from "node:util";
import { encodeSync, SYNC } from "../../src/sync/protocol";
import { ViewDocument } from "../../src/sync/view-document";
import type { Seat } from "../../src/table/records/play";
import { sceneOf } from "../../src/table/seats";
import type { Table, TableChange, TableRecords } from "../../src/table/table";
import type { AnyViewer } from "../../src/table/view/allow-list";
import { groundPatch, groundView } from "../../src/table/view/view-for";
import type { Connection } from "./connection";
import { GmsFog } from "./gms-fog";

/** What every GM, or every player on one scene, is shown of the ground. It is most of a view, so their pages all read one document. */
export interface SharedGround {
  viewer: AnyViewer;
  document: ViewDocument;
  readonly connections: Set<Connection>;
  /** Whether the GM may have hidden ground again in this epoch. Its tombstones would tell a latecomer where. */
  rehidden?: boolean;
}

const GMS_FOG: ReadonlySet<string> = new Set<keyof TableRecords>(["brushed", "forgotten", "sceneStates"]);

/** The players' are kept only while somebody reads them. The GMs' stays, so one who comes back is sent only what is new. */
export class SharedGrounds {
  /** By scene. The GMs' has none. */
  private readonly grounds = new Map<string | undefined, SharedGround>();
  /** Far below any seat's epoch, which is a time. */
  private lastEpoch = 0;

  private readonly gmsFog: GmsFog;

  constructor(private readonly table: Table) {
    this.gmsFog = new GmsFog(table);
  }

  of(seat: Seat): SharedGround {
    const gm = seat.role === "gm";
    const scene = gm ? undefined : (sceneOf(this.table, seat) ?? "");
    let ground = this.grounds.get(scene);
    if (!ground) {
      const viewer = { table: this.table, gm, scene, fogOf: gm ? this.gmsFog.scenes : undefined };
      ground = { viewer, document: new ViewDocument(++this.lastEpoch), connections: new Set() };
      ground.document.write(groundView(viewer));
      this.grounds.set(scene, ground);
    }
    return ground;
  }

  /** Returns whether the GMs may need other fog than they have, which `follow` then sends. */
  look(page: Connection, scene: string | undefined): boolean {
    const gm = this.table.get("seats", page.seatId)?.role === "gm";
    return this.gmsFog.look(page, gm ? scene : undefined) && this.grounds.get(undefined)?.viewer.fogOf !== undefined;
  }

  /** Before the seats' own views, which then send a new epoch whole. */
  follow(changes: readonly TableChange[]): void {
    const fogged = changes.some(({ collection }) => GMS_FOG.has(collection));
    for (const ground of this.grounds.values()) {
      const update = this.bringUpToDate(ground, changes);
      if (update && fogged && !ground.viewer.gm) ground.rehidden = true;
      if (ground.document.worn) this.renew(ground);
      else if (update) {
        const message = encodeSync(SYNC.update, update);
        for (const connection of ground.connections) connection.send(message);
      }
    }
  }

  /** Those who read the old epoch are sent the new one with the table's next change. */
  renew(ground: SharedGround): void {
    ground.document = ground.document.next(++this.lastEpoch);
    ground.rehidden = false;
  }

  /** From now on, the connection is sent the changes to this ground and no other. */
  assign(connection: Connection, ground?: SharedGround): void {
    ground?.connections.add(connection);
    for (const [scene, other] of this.grounds) {
      if (other !== ground) other.connections.delete(connection);
      if (other.connections.size === 0 && !other.viewer.gm) this.grounds.delete(scene);
    }
  }

  private bringUpToDate(ground: SharedGround, changes: readonly TableChange[]): Uint8Array | undefined {
    const { viewer, document } = ground;
    const fogOf = viewer.gm ? this.gmsFog.scenes : undefined;
    if (isDeepStrictEqual(fogOf, viewer.fogOf)) return document.write(groundPatch(viewer, changes));
    ground.viewer = { ...viewer, fogOf };
    return document.replace(groundView(ground.viewer));
  }
}
