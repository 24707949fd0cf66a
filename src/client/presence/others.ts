import equal from "fast-deep-equal";
import type { Presence } from "../../table/presence";
import { tokenCentre } from "../../tokens/footprint";
import type { Ink, Mark } from "../marks";
import { rulerMarks } from "../measuring/ruler";
import { stopAll, type TableClient } from "../table-client";

function marksOf(client: TableClient, seatId: string, { scene, ruler = [], drag }: Presence): Mark[] {
  const grid = client.ground?.grid;
  const seat = client.records.get("seats", seatId);
  if (!grid || !seat || scene !== client.scene?.id) return [];
  const ink = seat.color as Ink;
  const marks = rulerMarks(grid, ruler, ink, seat.name);
  const token = drag && client.records.get("tokens", drag.token);
  if (!drag || !token) return marks;
  const route = drag.path.map((at) => tokenCentre(grid, { at, size: token.size }));
  return [...marks, { kind: "line", points: route, ink }, { kind: "ghost", token: token.id, at: drag.at }];
}

/** Keeps other people's rulers and drags drawn. A cursor that moves draws nothing here. */
export function showOthers(client: TableClient): () => void {
  const draw = (): void => {
    const marks = [...client.link.others.getState()].flatMap(([seat, presence]) => marksOf(client, seat, presence));
    if (!equal(marks, client.marks.getState().others ?? [])) client.mark("others", marks);
  };
  draw();
  return stopAll(client.link.others.subscribe(draw), client.ui.subscribe(draw), () => client.mark("others", []));
}
