import type { TableClient } from "../../client/table-client";
import { tokenCentre } from "../../tokens/footprint";

/** Keeps tokens clear of a bar, which may open over them, grow, or come back. Returns a function that stops. */
export function keepInView(client: TableClient, selector: string, ids: readonly (string | undefined)[]): () => void {
  const bar = document.querySelector(selector);
  let tallest = 0;
  const observer = new ResizeObserver(() => {
    const { ground, tokens, camera } = client;
    const height = bar?.clientHeight ?? 0;
    if (height === 0) tallest = 0;
    // A bar that shrinks uncovers the map, and one that follows an area's aim mustn't move it.
    if (!ground || height <= tallest || client.ui.getState().aiming?.aim) return;
    tallest = height;
    const [first, ...rest] = tokens
      .filter(({ id }) => ids.includes(id))
      .map((token) => tokenCentre(ground.grid, token));
    if (first) camera?.bringIntoView(first, ...rest);
  });
  if (bar) observer.observe(bar);
  return () => observer.disconnect();
}
