import { patched } from "../../../collections";
import type { Encounter } from "../../records/play";
import { audienceOn } from "../../seats";
import type { Table } from "../../table";
import type { RunningCommand } from "../handler";

// An encounter that spans scenes is kept under each of them, alike but for `scene`. So any question about one scene
// finds it, and each turn is a step of play on all of them. Write it only with `saveEncounter`.

/** This scene, and the others that its encounter spans. */
export function scenesInPlayWith(table: Table, scene: string): string[] {
  const id = table.get("encounters", scene)?.id;
  if (id === undefined || table.all("encounters").size === 1) return [scene];
  return [...table.all("encounters")].flatMap(([each, encounter]) => (encounter.id === id ? [each] : [])).sort();
}

export function saveEncounter({ table }: RunningCommand, encounter: Encounter): void {
  for (const scene of scenesInPlayWith(table, encounter.scene)) {
    table.set("encounters", scene, scene === encounter.scene ? encounter : patched(encounter, { scene }));
  }
}

/** Every token on the scenes of an encounter, in its order or not. */
export function tokensInPlay(table: Table, scene: string): string[] {
  const tokens: string[] = [];
  for (const each of scenesInPlayWith(table, scene)) for (const id of table.on("tokens", each).keys()) tokens.push(id);
  return tokens;
}

/** Tells all who are on the scenes of an encounter. */
export function announce({ table, log }: RunningCommand, scene: string, title: string): void {
  if (!log.isKept) return;
  const seats = scenesInPlayWith(table, scene).map((each) => audienceOn(table, each).seats);
  log.event(title, { gm: true, seats: seats.includes("all") ? "all" : seats.flat() });
}
