import { isPlayerCharacter } from "../../../tokens/sides";
import type { Character } from "../../records/play";
import { baseName, numberedName } from "../../records/profiles";
import type { Table } from "../../table";

/** The GM's own number is left off: it counts copies that the party may not have met. */
function kindOf({ name, alias }: Character): string {
  return alias?.trim() || baseName(name);
}

export function nameForPlayers(table: Table, character: Character): string {
  return isPlayerCharacter(character) ? character.name : (table.get("met", character.id)?.name ?? kindOf(character));
}

/** Numbers the monsters in sight that are new to the party, or that the GM has renamed. */
export function meet(table: Table, scene: string, inSight: Iterable<string>): void {
  const met = table.on("met", scene);
  // A monster that an undo brings back may find its number given to another, which keeps it.
  const holders = new Map(Array.from(met, ([id, { name }]) => [name, id] as const).reverse());
  const strangers: Character[] = [];
  for (const id of inSight) {
    const character = table.get("characters", id);
    if (!character || isPlayerCharacter(character)) continue;
    const known = met.get(id);
    if (known?.kind !== kindOf(character) || holders.get(known.name) !== id) strangers.push(character);
  }
  if (strangers.length === 0) return;
  for (const { id } of strangers) table.set("met", id, undefined);
  const taken = new Set(Array.from(table.on("met", scene).values(), ({ name }) => name));
  // In the GM's order, so that a group met all at once has the same numbers for everybody.
  strangers.sort((a, b) => a.name.length - b.name.length || (a.name < b.name ? -1 : Number(a.name > b.name)));
  for (const stranger of strangers) {
    const kind = kindOf(stranger);
    const name = numberedName(kind, taken);
    taken.add(name);
    table.set("met", stranger.id, { scene, kind, name });
  }
}
