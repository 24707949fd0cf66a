import type { FastifyRequest } from "fastify";
import { tableUrl } from "../../src/sync/addresses";
import type { Role, TableLinks } from "../../src/sync/http";
import type { Library } from "../library/library";
import type { PictureStore } from "../pictures/store";
import type { UploadDesk } from "../pictures/uploads";
import type { Rooms } from "../rooms/rooms";
import type { DataFolder } from "../storage/data-folder";
import type { Tables } from "../tables";
import type { Aside } from "../threads/jobs";
import type { Threads } from "../threads/threads";
import type { Access } from "./access";

/** What the routes work with. */
export interface Services {
  readonly access: Access;
  readonly folder: DataFolder;
  readonly rooms: Rooms;
  readonly tables: Tables;
  readonly pictures: PictureStore;
  readonly library: Library;
  readonly uploads: UploadDesk;
  /** Only the main thread has others. */
  readonly threads?: Threads;
  readonly aside: Aside;
  /** For links that other people will open, the likeliest first. */
  originsFor(request: FastifyRequest): Promise<string[]>;
}

export async function linksOf(
  { tables, originsFor }: Services,
  request: FastifyRequest,
  id: string,
): Promise<TableLinks> {
  const [[origin], keys] = [await originsFor(request), tables.keysOf(id)];
  const url = (role: Role): string => tableUrl(origin, id, keys.ofLink(role).key);
  return { id, gmUrl: url("gm"), playerUrl: url("player"), displayUrl: url("display") };
}
