/** What a link opens. Its key rides in the fragment, which no request carries. */
export type Address =
  | { readonly page: "host"; readonly key?: string }
  | { readonly page: "table"; readonly tableId: string; readonly key?: string };

export function hostUrl(origin: string, key: string): string {
  return `${origin}/#${new URLSearchParams({ key })}`;
}

/** One shape serves the GM's link, the invitation, the display's link and a seat's own. */
export function tableUrl(origin: string, tableId: string, key: string): string {
  return `${origin}/table/${tableId}#${new URLSearchParams({ key })}`;
}

export function readAddress(href: string): Address {
  const { pathname, hash } = new URL(href);
  const key = new URLSearchParams(hash.slice(1)).get("key") || undefined;
  const tableId = /^\/table\/([\w-]+)\/?$/.exec(pathname)?.[1];
  return tableId ? { page: "table", tableId, key } : { page: "host", key };
}
