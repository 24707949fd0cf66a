import { refusingFaults } from "../../../formats/checking";
import { findBridges } from "../../../formats/walls/gaps";
import type { Ground } from "../../../map/ground";
import type { Wall } from "../../../map/scene";
import { along } from "../../../map/segments";
import { canOpen } from "../../../map/walls";
import { isRefusal } from "../../../refusal";
import type { Mark } from "../../marks";
import type { EditedScene } from "../edit-mode";
import { addWall, cutAway } from "./build";

/** What is wrong with a scene's walls in ways that are hard to see. */
export interface Flaws {
  /** Where sight would leak between walls that nearly meet, each as the wall that would close it. */
  readonly gaps: readonly Wall[];
  /** Doors and windows with a wall under them, as when one is moved there, or two GMs cut one wall at once. */
  readonly blocked: readonly Wall[];
}

/** Half a space or more is a way through that the GM meant. */
const WIDEST_GAP = 0.45;
const RING_RADIUS = 0.4;

const found = new WeakMap<Ground, Flaws & { version: number }>();

const isPlain = ({ kind }: Wall): boolean => kind === "wall";

export function flawsOn(edited: EditedScene): Flaws {
  const { client, ground, scene } = edited;
  const version = client.records.version("walls");
  const known = found.get(ground);
  if (known?.version === version) return known;
  const walls = [...client.records.on("walls", scene).values()].filter(({ kind }) => kind !== "fence");
  const bridges = refusingFaults(() => findBridges(walls, WIDEST_GAP));
  const flaws = {
    version,
    gaps: isRefusal(bridges) ? [] : bridges.filter(({ kind }) => kind === "wall" || kind === "curtain"),
    blocked: walls.filter((wall) => canOpen(wall) && cutAway(edited, [wall], isPlain).length > 0),
  };
  found.set(ground, flaws);
  return flaws;
}

export function flawMarks(edited: EditedScene): Mark[] {
  const { gaps, blocked } = flawsOn(edited);
  return [...gaps, ...blocked].flatMap((flaw): Mark[] => [
    { kind: "circle", at: along(flaw, 0.5), radius: RING_RADIUS, ink: "bad" },
    { kind: "line", points: [flaw.from, flaw.to], ink: "bad", width: 4 },
  ]);
}

/** Closes the gaps, and cuts the doors and windows free. */
export function mend(edited: EditedScene, flaws: readonly Wall[]): void {
  edited.client.editLayout([
    ...flaws.filter((flaw) => !canOpen(flaw)).map((gap) => addWall(edited.scene, gap)),
    ...cutAway(edited, flaws.filter(canOpen), isPlain),
  ]);
}
