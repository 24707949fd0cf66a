import { refusingFaults } from "../../../formats/fault";
import { findBridges } from "../../../formats/walls/gaps";
import { along } from "../../../formats/walls/segments";
import type { Ground } from "../../../map/ground";
import { isRefusal } from "../../../map/refusal";
import type { Wall } from "../../../map/scene";
import { newId } from "../../../sync/new-id";
import type { Mark } from "../../marks";
import type { Bench } from "../craft";

/** Half a space or more is a way through that the GM meant. */
const WIDEST_GAP = 0.45;
const RING_RADIUS = 0.4;

const found = new WeakMap<Ground, { version: number; gaps: Wall[] }>();

/** The places where sight would leak between walls that nearly meet, each as the wall that would close it. */
export function gapsOn({ client, ground, scene }: Bench): readonly Wall[] {
  const version = client.records.version("walls");
  const known = found.get(ground);
  if (known?.version === version) return known.gaps;
  const walls = [...client.records.on("walls", scene).values()].filter(({ kind }) => kind !== "fence");
  const bridges = refusingFaults(() => findBridges(walls, WIDEST_GAP));
  const gaps = isRefusal(bridges) ? [] : bridges.filter(({ kind }) => kind === "wall" || kind === "curtain");
  found.set(ground, { version, gaps });
  return gaps;
}

export function gapMarks(bench: Bench): Mark[] {
  return gapsOn(bench).flatMap((gap): Mark[] => [
    { kind: "circle", at: along(gap, 0.5), radius: RING_RADIUS, ink: "bad" },
    { kind: "line", points: [gap.from, gap.to], ink: "bad", width: 4 },
  ]);
}

export function closeGaps({ client, scene }: Bench, gaps: readonly Wall[]): void {
  client.editLayout(gaps.map((gap) => ({ collection: "walls", id: newId(), after: { ...gap, scene } })));
}
