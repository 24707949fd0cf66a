import type { TableClient } from "../../client/table-client";
import type { PageView } from "../../table/pages/page";
import { listOf } from "../../words";

export function ownerOf({ records }: TableClient, { owner }: PageView): string {
  return owner === undefined ? "the GM" : (records.get("seats", owner)?.name ?? "a former player");
}

/** Who has a page, as far as this seat knows. */
export function readersOf(client: TableClient, view: PageView): string {
  const page = view.managed;
  if (!page) return `From ${ownerOf(client, view)}`;
  if (page.everyone !== "none") return `All players ${page.everyone}`;
  const seats = [...new Set([page.owner ?? [], Object.keys(page.seats)].flat())];
  const names = seats.flatMap((id) => (id === client.you?.id ? "You" : (client.records.get("seats", id)?.name ?? [])));
  return names.length > 0 ? listOf([...names, "the GM"]) : "GM only";
}
