import { encodeSync, SYNC } from "../../src/sync/protocol";
import { ViewDocument } from "../../src/sync/view-document";
import type { Table, TableChange, TableRecords } from "../../src/table/table";
import { groundPatch, groundView } from "../../src/table/view/view-for";
import type { Connection } from "./connection";

/** What every player on one scene is shown of its ground. It is most of a view, so their pages all read one document. */
export interface SharedGround {
  document: ViewDocument;
  readonly connections: Set<Connection>;
  /** Whether the GM may have hidden ground again in this epoch. Its tombstones would tell a latecomer where. */
  rehidden?: boolean;
}

const GMS_FOG: ReadonlySet<string> = new Set<keyof TableRecords>(["brushed", "forgotten", "sceneStates"]);

/** Each is kept only while somebody reads it. */
export class SharedGrounds {
  private readonly grounds = new Map<string, SharedGround>();
  /** Far below any seat's epoch, which is a time. */
  private lastEpoch = 0;

  constructor(private readonly table: Table) {}

  of(scene: string): SharedGround {
    let ground = this.grounds.get(scene);
    if (!ground) {
      ground = { document: new ViewDocument(++this.lastEpoch), connections: new Set() };
      ground.document.write(groundView(this.table, scene));
      this.grounds.set(scene, ground);
    }
    return ground;
  }

  /** Before the seats' own views, which then send a new epoch whole. */
  follow(changes: readonly TableChange[]): void {
    const fogged = changes.some(({ collection }) => GMS_FOG.has(collection));
    for (const [scene, ground] of this.grounds) {
      const update = ground.document.write(groundPatch(this.table, scene, changes));
      if (update && fogged) ground.rehidden = true;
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
      if (other.connections.size === 0) this.grounds.delete(scene);
    }
  }
}
