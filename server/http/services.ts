import type { FastifyRequest } from "fastify";
import { tableUrl } from "../../src/sync/addresses";
import type { Role, TableLinks } from "../../src/sync/http";
import type { Library } from "../library/library";
import type { PictureStore } from "../pictures/store";
import type { Rooms } from "../rooms/rooms";
import type { DataFolder } from "../storage/data-folder";
import type { Tables } from "../tables";
import type { Access } from "./access";

/** What the routes work with. */
export interface Services {
  readonly access: Access;
  readonly folder: DataFolder;
  readonly rooms: Rooms;
  readonly tables: Tables;
  readonly pictures: PictureStore;
  readonly library: Library;
  /** For links that other people will open, the likeliest first. */
  originsFor(request: FastifyRequest): string[];
}

export function linksOf({ access, originsFor }: Services, request: FastifyRequest, id: string): TableLinks {
  const [[origin], { keys }] = [originsFor(request), access.room(id)];
  const url = (role: Role): string => tableUrl(origin, id, keys.ofLink(role).key);
  return { id, gmUrl: url("gm"), playerUrl: url("player"), displayUrl: url("display") };
}
