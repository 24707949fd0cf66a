import equal from "fast-deep-equal";
import { meet } from "./memory/names";
import type { SceneSight } from "./scene-sight";

/** Settles which tokens are `sighted`, and the torches that are seen with them. */
export function refreshSighted(sight: SceneSight): void {
  const { table, scene, figures } = sight;
  const party = sight.party.map(({ traits }) => traits);
  const seen = new Set([
    ...party.filter(({ hidden }) => !hidden).map(({ id }) => id),
    ...sight.tokensIn(sight.visions),
  ]);
  for (const id of table.on("sighted", scene).keys()) if (!seen.has(id)) table.set("sighted", id, undefined);
  meet(table, scene, seen);
  for (const id of seen) if (table.get("sighted", id)?.scene !== scene) table.set("sighted", id, { scene });

  const inView = new Set([...party.map(({ id }) => id), ...seen]);
  for (const [id, { torch }] of table.on("seenLights", scene)) {
    if (torch && !(inView.has(id) && figures.get(id)?.glow)) table.set("seenLights", id, undefined);
  }
  for (const id of inView) {
    const glow = figures.get(id)?.glow;
    const color = table.get("characters", id)?.torchColor;
    const light = glow && { scene, at: glow.at, radius: glow.radius, torch: true, ...(color && { color }) };
    if (light && !equal(table.get("seenLights", id), light)) table.set("seenLights", id, light);
  }
}

/** Writes what is in sight now. */
export function refreshOutlines({ table, scene, outlines }: SceneSight): void {
  const written = outlines.refresh();
  for (const id of table.on("sight", scene).keys()) if (!written.has(id)) table.set("sight", id, undefined);
  // By id, since the order in which they were worked out follows unseen walls.
  for (const id of [...written.keys()].sort()) {
    const text = written.get(id);
    if (text && table.on("sight", scene).get(id)?.outlines !== text) table.set("sight", id, { scene, outlines: text });
  }
}
