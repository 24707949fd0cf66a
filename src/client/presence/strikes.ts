import type { TokenView } from "../../table/view/records";
import type { TableClient } from "../table-client";

/** A roll that has just hit or missed a token on the board. */
export interface Strike {
  readonly actor?: TokenView;
  readonly target: TokenView;
  readonly tone: "hit" | "miss";
  readonly text: string;
}

export function onStrike(client: TableClient, listener: (strike: Strike) => void): () => void {
  return client.records.subscribe((changes) => {
    // A view that is being filled, or swapped for another seat's, brings old lines.
    if (changes.some((change) => change.collection === "you" && change.before?.id !== change.after?.id)) return;
    const here = client.records.on("tokens", client.ui.getState().scene ?? "");
    const latest = new Map<string, Strike & { order: number }>();
    for (const { collection, before, after } of changes) {
      if (collection !== "log" || before || !after) continue;
      const target = here.get(after.target ?? "");
      const result = after.parts.find((part) => part.kind === "result" && part.tone !== "plain");
      if (!target || result?.kind !== "result" || result.tone === "plain") continue;
      if (after.order < (latest.get(target.id)?.order ?? 0)) continue;
      const { tone, text } = result;
      latest.set(target.id, { actor: here.get(after.actor ?? ""), target, tone, text, order: after.order });
    }
    for (const strike of latest.values()) listener(strike);
  });
}
