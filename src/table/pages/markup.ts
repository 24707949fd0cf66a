import { type PageSource, textOf } from "./page";

/** A stored picture's address in a page is this and its id. Nothing else is ever loaded. */
export const PICTURE_SCHEME = "picture:";
export const PAGE_SCHEME = "page:";
export const ROLL_SCHEME = "roll:";

const PICTURE = /\]\(picture:([\w-]{1,64})/g;
const TITLE_LENGTH = 60;

export function pictureMarkup(id: string): string {
  return `![](${PICTURE_SCHEME}${id})`;
}

export function picturesIn(text: string): string[] {
  return Array.from(text.matchAll(PICTURE), ([, id]) => id);
}

/** A short stretch of Markdown without its marks and pictures. */
export function plainText(markdown: string): string {
  return markdown
    .replace(/!\[[^[\]\n]*\]\([^()\n]*\)|(?<=\])\([^()\n]*\)|^[ \t]*(?:#+|>|[-*+](?= ))/gm, "")
    .replace(/[*`~[\]]/g, "")
    .replace(/\|[-:| ]*/g, " ")
    .trim();
}

export function titleOf(source: PageSource, page: string): string {
  const title = source.get("pages", page)?.title;
  if (title) return title;
  const [first] = plainText(textOf(source, page).trimStart().slice(0, 500)).split("\n", 1);
  const letters = [...first.trim()];
  return letters.length > TITLE_LENGTH ? `${letters.slice(0, TITLE_LENGTH).join("")}…` : first.trim() || "Untitled";
}

/** A page as one piece of Markdown, its title included. */
export function wholeText(source: PageSource, page: string): string {
  const [title, text] = [source.get("pages", page)?.title, textOf(source, page)];
  return title ? [`# ${title}`, text].filter(Boolean).join("\n\n") : text;
}
