import type { PlacedArea } from "../../los/area";
import type { LogLine } from "../../table/log";
import type { TokenView } from "../../table/view/records";
import { linesAddedBy } from "../link";
import type { TableClient } from "../table-client";

/** A roll that has just hit or missed a token on the board. */
export interface Strike {
  readonly actor?: TokenView;
  readonly target: TokenView;
  readonly tone: "hit" | "miss";
  readonly text: string;
  /** The first thing that came of it, such as "7 damage". */
  readonly harm?: string;
}

/** All that one command did on the board. */
export interface Volley {
  readonly strikes: readonly Strike[];
  readonly area?: PlacedArea;
}

export function volleyOf(lines: readonly LogLine[], here: ReadonlyMap<string, TokenView>): Volley {
  const strikes = new Map<string, Strike>();
  for (const { actor, target: id, parts } of lines.toSorted((a, b) => a.order - b.order)) {
    const target = here.get(id ?? "");
    const results = parts.filter((part) => part.kind === "result");
    const result = results.find(({ tone }) => tone !== "plain");
    if (!target || !result || result.tone === "plain") continue;
    const harm = results.find((part) => part !== result && /^\d/.test(part.text))?.text;
    strikes.set(target.id, { actor: here.get(actor ?? ""), target, tone: result.tone, text: result.text, harm });
  }
  return { strikes: [...strikes.values()], area: lines.find(({ area, actor }) => area && here.has(actor ?? ""))?.area };
}

export function onVolley(client: TableClient, listener: (volley: Volley) => void): () => void {
  return client.records.subscribe((changes) => {
    // A view that is being filled, or swapped for another seat's, brings old lines.
    if (changes.some((change) => change.collection === "you" && change.before?.id !== change.after?.id)) return;
    const volley = volleyOf(linesAddedBy(changes), client.onBoard("tokens"));
    if (volley.area || volley.strikes.length > 0) listener(volley);
  });
}
