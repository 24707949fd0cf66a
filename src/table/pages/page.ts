import { z } from "zod";
import { SCENE_LIMITS } from "../../map/limits";
import { labelSchema } from "../../map/scene";
import { idSchema } from "../../map/units";
import { shortRecord } from "../../parsing";
import { type Refusal, refuse } from "../../refusal";
import { TABLE_LIMITS } from "../limits";
import type { Seat } from "../records/play";

/** Each includes those before it. */
export const RIGHTS = ["none", "read", "write"] as const;
export type Right = (typeof RIGHTS)[number];

export const FORMER_TITLES = 10;

const TOO_LONG = `A page holds at most ${SCENE_LIMITS.noteLength.toLocaleString("en")} characters`;

export const seatsSchema = z.union([z.literal("all"), z.array(idSchema).max(TABLE_LIMITS.seats)]);

/** A page of the journal, without its text. GMs may read and write every page. */
export const pageSchema = z.object({
  /** Blank, it goes by its first line. */
  title: labelSchema,
  /** The latest first, so that its keepers' links outlive a renaming. Other readers may not know them. */
  formerTitles: z.array(labelSchema).max(FORMER_TITLES).optional(),
  folder: labelSchema.optional(),
  /** The player who keeps it. */
  owner: idSchema.optional(),
  /** What every player may do, and what some may do besides. */
  everyone: z.enum(RIGHTS),
  seats: shortRecord(idSchema, z.enum(RIGHTS)),
  /** It was made for a pin, and goes with that pin's scene unless it has been shared. */
  mapNote: z.literal(true).optional(),
  /** It is being shown as a handout, since this time. */
  shown: z.object({ at: z.number(), to: seatsSchema }).optional(),
});
export type Page = z.infer<typeof pageSchema>;

/** Under its page's id: what the page's `Y.Text` now says. Apart from the page, so that typing blocks no undo of a sharing. */
export const pageTextSchema = z.object({ text: z.string().max(SCENE_LIMITS.noteLength, TOO_LONG) });
export type PageText = z.infer<typeof pageTextSchema>;

export const PRIVATE_PAGE: Page = { title: "", everyone: "none", seats: {} };

/** A page as one seat knows it. */
export interface PageView extends Pick<Page, "title" | "owner"> {
  readonly mayWrite: boolean;
  /** When the GM began showing it to this seat. */
  readonly shownAt?: number;
  /** For a GM and for its owner, who may rename, share and delete it. */
  readonly managed?: Page;
}

export function manages(seat: Seat, page: Page): boolean {
  return seat.role === "gm" || page.owner === seat.id;
}

function isShownTo({ shown }: Page, seat: Seat): boolean {
  return shown !== undefined && seat.role !== "gm" && (shown.to === "all" || shown.to.includes(seat.id));
}

/** What a player who doesn't own the page may do. */
export function sharedRight({ everyone, seats }: Page, seat: string): Right {
  return RIGHTS.findLast((right) => right === everyone || right === seats[seat]) ?? "none";
}

export function rightTo(page: Page | undefined, seat: Seat | undefined): Right {
  if (!page || !seat) return "none";
  if (seat.role === "display") return isShownTo(page, seat) ? "read" : "none";
  return manages(seat, page) ? "write" : sharedRight(page, seat.id);
}

export function isShared({ everyone, seats }: Page): boolean {
  return [everyone, ...Object.values(seats)].some((right) => right !== "none");
}

export function pageView(page: Page, seat: Seat): PageView | undefined {
  const right = rightTo(page, seat);
  if (right === "none") return undefined;
  return {
    title: page.title,
    mayWrite: right === "write",
    ...(page.owner !== undefined && { owner: page.owner }),
    ...(isShownTo(page, seat) && { shownAt: page.shown?.at }),
    ...(manages(seat, page) && { managed: page }),
  };
}

/** The table, or a seat's records. */
export interface PageSource {
  get(collection: "pages", id: string): Pick<Page, "title" | "owner"> | undefined;
  get(collection: "pageTexts", id: string): PageText | undefined;
  all(collection: "pageTexts"): ReadonlyMap<string, PageText>;
}

export function textOf(source: PageSource, page: string): string {
  return source.get("pageTexts", page)?.text ?? "";
}

/** Whether a player's pages or, without one, the GMs' are past a limit, or would be with so many more characters. */
export function checkPages(source: PageSource, owner?: string, growth = 0): Refusal | undefined {
  const own = [...source.all("pageTexts")].filter(([id]) => source.get("pages", id)?.owner === owner);
  const { pages, characters } = owner ? TABLE_LIMITS.playerPages : TABLE_LIMITS.gmPages;
  const length = own.reduce((sum, [, { text }]) => sum + text.length, growth);
  if (own.length <= pages && length <= characters) return undefined;
  const [count, size] = [pages, characters].map((most) => most.toLocaleString("en"));
  return refuse("limit", `${owner ? "A player" : "The GMs"} can keep ${count} pages, of ${size} characters in all.`);
}

/** Why a page can't have this text. One that grows no longer passes, even where a limit is passed already. */
export function checkText(source: PageSource, page: string, text: string): Refusal | undefined {
  const growth = text.length - textOf(source, page).length;
  if (growth <= 0) return undefined;
  if (text.length > SCENE_LIMITS.noteLength) return refuse("limit", `${TOO_LONG}.`);
  return checkPages(source, source.get("pages", page)?.owner, growth);
}
