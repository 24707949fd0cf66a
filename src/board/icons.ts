/** Icons are paths in a square of this size. */
export const ICON_SIZE = 512;

const paths = new Map<string, Promise<string | undefined>>();
let names: Promise<readonly string[]> | undefined;

async function fetchPath(name: string): Promise<string | undefined> {
  const response = await fetch(`/icons/${name}.txt`);
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(`The server answered ${response.status}`);
  // A server may answer an unknown address with the app's page.
  return response.headers.get("content-type")?.startsWith("text/plain") ? response.text() : undefined;
}

/** One game-icons icon's SVG path data, or nothing if there is no such icon or it can't be had just now. */
export function iconPath(name: string): Promise<string | undefined> {
  if (!/^[a-z0-9-]+$/.test(name)) return Promise.resolve(undefined);
  let path = paths.get(name);
  if (!path) {
    path = fetchPath(name).catch(() => void paths.delete(name));
    paths.set(name, path);
  }
  return path;
}

/** The names that hold every word of the query: whole words first, then shorter names. */
export function rankIcons(all: readonly string[], query: string): string[] {
  const words = query.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const rank = (name: string): number => {
    const parts = name.split("-");
    const misses = (fits: (part: string, word: string) => boolean): number =>
      words.filter((word) => !parts.some((part) => fits(part, word))).length;
    return 100 * (misses((part, word) => part === word) + misses((part, word) => part.startsWith(word))) + name.length;
  };
  if (words.length === 0) return [];
  return all.filter((name) => words.every((word) => name.includes(word))).sort((a, b) => rank(a) - rank(b));
}

/** It rejects if they can't be had. */
export async function iconNames(): Promise<readonly string[]> {
  names ??= fetch("/icons/names.json").then((response) => response.json() as Promise<string[]>);
  try {
    const all = await names;
    if (!Array.isArray(all)) throw new Error("The icons can't be loaded just now. Try again.");
    return all;
  } catch (error) {
    names = undefined;
    throw error;
  }
}

/** The best names for a query. */
export async function searchIcons(query: string, most: number): Promise<string[]> {
  return rankIcons(await iconNames(), query).slice(0, most);
}
