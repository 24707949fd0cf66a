import { readAddress } from "../../sync/addresses";
import type { Role } from "../../sync/http";

export const HOST_KEY_SLOT = "sightline/host";

/**
 * The key from the link; after a reload, the one that this tab tucked away; from a bookmark, the role under which
 * this browser keeps its seat. Another link pasted into the tab changes only the fragment, so that reloads the page.
 */
export function keyInUse(fromLink: string | undefined): string | undefined {
  const key: string | undefined =
    fromLink ?? history.state?.key ?? new URLSearchParams(location.hash.slice(1)).get("as") ?? undefined;
  addEventListener("hashchange", () => {
    if (readAddress(location.href).key !== key) location.reload();
  });
  return key;
}

/** Keeps a stored key out of screen shares and copied addresses. */
export function tuckKeyAway(key: string | undefined, role?: Role): void {
  history.replaceState({ key }, "", location.pathname + (role ? `#as=${role}` : ""));
}

/** Opens one of this server's links on the origin that already works for this browser. */
export function goTo(link: string): void {
  const { pathname, hash } = new URL(link);
  location.assign(pathname + hash);
}
