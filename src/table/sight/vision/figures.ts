import type { Grid } from "../../../map/grid";
import type { Light } from "../../../map/scene";
import type { Point } from "../../../map/units";
import { footprint, type Stand, tokenCentre } from "../../../tokens/footprint";
import { PARTY } from "../../../tokens/piece";
import type { Character, Token } from "../../play";
import type { Table } from "../../table";

/** A hidden token is never seen, and is no figure at all unless a player plays it. */
export interface Figure extends Stand {
  readonly id: string;
  readonly torch: number;
  readonly darkvision: number;
  readonly party: boolean;
  readonly hidden: boolean;
}

export function figureOf(table: Table, token: Token | undefined): Figure | undefined {
  const character = token && table.get("characters", token.id);
  if (!token || !character || (token.hidden && character.seat === undefined)) return undefined;
  const { size, torch, darkvision } = character;
  return { id: token.id, at: token.at, size, torch, darkvision, party: isParty(character), hidden: token.hidden };
}

const rosters = new WeakMap<Table, Set<string>>();

/** The characters that see or shed light, kept up as they change, so that a move needn't read every monster. */
function rosterOf(table: Table): ReadonlySet<string> {
  const known = rosters.get(table);
  if (known) return known;
  const roster = new Set<string>();
  const file = (id: string, character: Character | undefined): void => {
    if (character && (isParty(character) || character.torch > 0)) roster.add(id);
    else roster.delete(id);
  };
  for (const [id, character] of table.all("characters")) file(id, character);
  table.watch((change) => change.collection === "characters" && file(change.id, change.after));
  rosters.set(table, roster);
  return roster;
}

/** The party's tokens and the torch-bearers on a scene, by id. */
export function seersAndBearers(table: Table, scene: string): Figure[] {
  const tokens = table.on("tokens", scene);
  return [...rosterOf(table)]
    .flatMap((id) => figureOf(table, tokens.get(id)) ?? [])
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Where a token sees from and is seen at: the centres of its outer spaces, or points round its circle. */
export function standpoints(grid: Grid, stand: Stand): Point[] {
  const centre = tokenCentre(grid, stand);
  if (stand.size === 1) return [centre];
  if (grid.gridless) {
    return grid.directions.map(([x, y]) => {
      const scale = (stand.size - 1) / 2 / Math.hypot(x, y);
      return [centre[0] + x * scale, centre[1] + y * scale];
    });
  }
  const spaces = footprint(grid, stand);
  const own = new Set(spaces.map(String));
  return spaces
    .filter((space) => grid.directions.some((_, direction) => !own.has(String(grid.step(space, direction)))))
    .map(grid.centre);
}

/** Whether a character, or its token, sees for the players. */
export function isParty({ side, seat }: { readonly side: string; readonly seat?: string }): boolean {
  return side === PARTY || seat !== undefined;
}

/** A torch is held at a token's centre, and lights its radius beyond the token's own edge. */
export function torchOf(grid: Grid, bearer: Stand & { readonly torch: number }): Light {
  return { at: tokenCentre(grid, bearer), radius: bearer.torch + bearer.size / 2 };
}
