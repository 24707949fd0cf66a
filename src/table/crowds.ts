import { sumBy } from "../numbers";
import { type Refusal, refuse } from "../refusal";
import { seesForPlayers } from "../tokens/sides";
import { TABLE_LIMITS } from "./limits";
import type { Character } from "./records/play";
import type { Table, TableChange } from "./table";

type Measure = (crowd: readonly Character[]) => number;

const spacesUnder: Measure = (crowd) => sumBy(crowd, ({ size }) => size ** 2);

const MEASURES: readonly [limit: keyof typeof TABLE_LIMITS.crowd, Measure, words: (most: number) => string][] = [
  ["spaces", spacesUnder, (most) => `A scene's tokens cover at most ${most} spaces in all.`],
  [
    "partySpaces",
    (crowd) => spacesUnder(crowd.filter(seesForPlayers)),
    (most) => `The party covers at most ${most} spaces of a scene.`,
  ],
  [
    "sides",
    (crowd) => new Set(crowd.map(({ side }) => side)).size,
    (most) => `A scene holds tokens of at most ${most} sides.`,
  ],
];

/** The scene whose crowd a change may add to. */
function sceneOfChange(table: Table, { collection, id, before, after }: TableChange): string | undefined {
  const isNews =
    collection === "tokens"
      ? before?.scene !== after?.scene
      : collection === "characters" &&
        (before?.size !== after?.size || before?.side !== after?.side || before?.seat !== after?.seat);
  return isNews ? table.get("tokens", id)?.scene : undefined;
}

/** As it would be without these changes. */
function crowdOn(table: Table, scene: string, changes: readonly TableChange[] = []): Character[] {
  const here = new Set(table.on("tokens", scene).keys());
  const earlier = new Map<string, Character | undefined>();
  for (const { collection, id, before } of changes.toReversed()) {
    if (collection === "characters") earlier.set(id, before);
    else if (collection === "tokens") here[before?.scene === scene ? "add" : "delete"](id);
  }
  return [...here].flatMap((id) => (earlier.has(id) ? earlier.get(id) : table.get("characters", id)) ?? []);
}

export function spacesUnderTokens(table: Table, scene: string): number {
  let spaces = 0;
  for (const id of table.on("tokens", scene).keys()) spaces += (table.get("characters", id)?.size ?? 1) ** 2;
  return spaces;
}

/**
 * Whether changes that are in place add to a crowd that is past its limit. It is asked before anybody looks round: a token
 * looks from each of its outer spaces, and each side remembers every other's tokens.
 */
export function passedCrowd(table: Table, changes: readonly TableChange[]): Refusal | undefined {
  for (const scene of new Set(changes.map((change) => sceneOfChange(table, change)))) {
    if (scene === undefined) continue;
    const crowd = crowdOn(table, scene);
    for (const [limit, measure, words] of MEASURES) {
      const [most, now] = [TABLE_LIMITS.crowd[limit], measure(crowd)];
      if (now > most && now > measure(crowdOn(table, scene, changes))) return refuse("limit", words(most));
    }
  }
  return undefined;
}
