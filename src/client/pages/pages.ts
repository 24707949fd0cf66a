import { newId } from "../../sync/new-id";
import type { CommandOf } from "../../table/commands/schema";
import { plainText, titleOf } from "../../table/pages/markup";
import { isShared, type PageView, textOf } from "../../table/pages/page";
import { hasWords, wordsOf } from "../../words";
import type { TableClient } from "../table-client";

const EXCERPT = { before: 24, length: 140 };

export interface ListedPage extends PageView {
  readonly id: string;
  /** Its title or, without one, its first line. */
  readonly name: string;
}

export function openPage(client: TableClient, id: string, editing = false): void {
  client.ui.setState({ page: { id, editing }, menu: undefined });
}

export function closePage(client: TableClient): void {
  client.ui.setState({ page: undefined });
}

/** So that a stray click of the pin tool leaves nothing behind. */
function dropIfLeftBlank(client: TableClient, page: string): void {
  const stop = client.ui.subscribe((state) => {
    if (state.page?.id === page) return;
    stop();
    const { pageText, pending } = client.link.state.getState();
    const held = client.records.get("pages", page)?.managed;
    const renaming = [...pending.values()].some(({ type }) => type === "edit-page");
    const untouched = held && !held.title && !isShared(held) && !renaming && pageText?.length === 0;
    if (untouched) void client.run({ type: "delete-page", page });
  });
}

/** Opens at once, so that it can be written before the server answers. */
export async function addPage(
  client: TableClient,
  given: Omit<CommandOf<"add-page">, "type" | "page"> = {},
): Promise<string | undefined> {
  const page = newId();
  const reply = client.run({ type: "add-page", page, ...given });
  openPage(client, page, !given.text);
  if (!given.text && !given.title) dropIfLeftBlank(client, page);
  return (await reply).ok ? page : undefined;
}

/** All that this seat may read, in the order of their names. */
export function listPages({ records }: TableClient): ListedPage[] {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const pages = Array.from(records.all("pages"), ([id, page]) => ({ ...page, id, name: titleOf(records, id) }));
  return pages.sort((a, b) => compare(a.name, b.name));
}

/** Those that hold every word, with a match in the name before one in the text. */
export function findPages(client: TableClient, query: string): ListedPage[] {
  const words = wordsOf(query);
  const found = listPages(client).filter(({ id, name }) => hasWords(`${name}\n${textOf(client.records, id)}`, words));
  return found.sort((a, b) => Number(hasWords(b.name, words)) - Number(hasWords(a.name, words)));
}

export function pageNamed({ records }: TableClient, name: string): string | undefined {
  const isIt = (title: string): boolean => title.toLowerCase() === name.trim().toLowerCase();
  const ids = [...records.all("pages").keys()];
  return (
    ids.find((id) => isIt(titleOf(records, id))) ??
    ids.find((id) => records.get("pages", id)?.managed?.formerTitles?.some(isIt))
  );
}

/** A line's worth of a page: around the query's first word, or else what follows its name. */
export function excerptOf({ records }: TableClient, { id, name }: ListedPage, query = ""): string {
  const text = textOf(records, id);
  const from = Math.max(0, text.toLowerCase().indexOf(wordsOf(query)[0] ?? "") - EXCERPT.before);
  const plain = plainText(text.slice(from, from + 4 * EXCERPT.length));
  const rest = from > 0 ? `…${plain}` : plain.slice(plain.startsWith(name) ? name.length : 0);
  return rest.replace(/\s+/g, " ").trim().slice(0, EXCERPT.length);
}

/** The page that the GM has most lately shown to this seat, and still does. */
export function shownPage({ records }: TableClient): { id: string; at: number } | undefined {
  const shown = [...records.all("pages")].flatMap(([id, { shownAt }]) => (shownAt ? { id, at: shownAt } : []));
  return shown.sort((a, b) => b.at - a.at)[0];
}
