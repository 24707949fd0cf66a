import { without } from "../../collections";
import { type Prop, propName } from "../../map/props/prop";
import type { Drawing } from "../../map/scene";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import { isPlayerCharacter } from "../../tokens/sides";
import { NO_CHARACTER, NO_SCENE } from "../commands/handler";
import { gameOf } from "../game";
import { type Character, FRESH_BUDGET, type Seat } from "../records/play";
import { baseName } from "../records/profiles";
import { sightSchemas } from "../sight/records";
import { type Table, type TableRecords, tableSchemas } from "../table";
import { type Bundle, type BundledRecord, type Source, stringsIn } from "./bundle";

type Collection = keyof TableRecords;

/** The table's own, a fight in progress, and what its party has seen. The GM's brushing of fog is prep, and travels. */
const STAYING: ReadonlySet<string> = new Set([
  ...(["settings", "seats", "library", "encounters", "prompts", "revelations"] satisfies Collection[]),
  ...Object.keys(sightSchemas).filter((name) => name !== "brushed"),
]);

/** A new collection travels unless it is listed above: by its `scene`, or else when such a record names it. */
export const TRAVELLING = Object.keys(tableSchemas).filter((name) => !STAYING.has(name)) as Collection[];

/** Stands for whoever brings the bundle in. */
const NO_SEAT = "nobody";

/** A record without what ties it to this table's people and turn. */
const UNTIED: { readonly [Name in Collection]?: (record: TableRecords[Name]) => TableRecords[Name] } = {
  scenes: (scene) => ({ ...scene, order: 0 }),
  characters: (character) => ({ ...without(character, "seat"), hero: isPlayerCharacter(character) }),
  pages: (page) => ({ ...without(page, "owner", "shown"), everyone: "none", seats: {} }),
  tokens: (token) => ({ ...without(token, "nextRoll", "nextDefences", "newcomer", "trail"), budget: FRESH_BUDGET }),
};

export function untied(collection: string, record: object, seat = NO_SEAT): object {
  const loose = (UNTIED[collection as Collection] as ((record: object) => object) | undefined)?.(record) ?? record;
  return "seat" in loose ? { ...loose, seat } : loose;
}

/** The characters that players play stay with their players, and so does whatever names one, such as its aura. */
function sceneRecords(table: Table, scene: string, drawings: ReadonlyMap<string, Drawing>): BundledRecord[] {
  const placed = [
    ...TRAVELLING.flatMap((name) => Array.from(table.on(name, scene), ([id, record]) => [name, id, record] as const)),
    ...Array.from(drawings, ([id, drawing]) => ["drawings", id, drawing] as const),
  ].filter(([, , record]) => ![...stringsIn(record)].some((text) => table.played.has(text)));
  const named = stringsIn(placed.map(([, , record]) => record));
  const loose = TRAVELLING.flatMap((name) =>
    [...table.all(name)]
      .filter(([id, record]) => (name === "scenes" ? id === scene : named.has(id) && !("scene" in record)))
      .map(([id, record]) => [name, id, record] as const),
  );
  return [...loose, ...placed].map(([name, id, record]) => [name, id, untied(name, record)]);
}

export function characterBundle(character: Character, game: string): Bundle {
  const kind = isPlayerCharacter(character) ? "character" : "monster";
  return { kind, name: character.name, game, records: [["characters", character.id, untied("characters", character)]] };
}

export function propBundle(name: string, prop: Prop): Bundle {
  const loose = { ...without(prop, "locked", "hidden", "layer"), scene: "nowhere", at: [0, 0] };
  return { kind: "prop", name, game: "", records: [["props", "prop-of-a-bundle", loose]] };
}

export function gameBundle({ id, name }: { id: string; name: string }, gameFile: string): Bundle {
  return { kind: "game", name, game: id, records: [], gameFile };
}

/** A player can pack only a character of their own, which their view holds whole. `drawings` are the scene's shared ones. */
export function pack(
  table: Table,
  seat: Seat,
  { from, id }: Source,
  drawings: ReadonlyMap<string, Drawing> = new Map(),
): Bundle | Refusal {
  const { game, gameFile } = table.settings;
  const gm = seat.role === "gm";
  if (from === "characters") {
    const character = table.get("characters", id);
    return character && (gm || character.seat === seat.id) ? characterBundle(character, game) : NO_CHARACTER;
  }
  if (from === "props") {
    const prop = gm && table.get("props", id);
    return prop ? propBundle(propName(prop), prop) : refuse("not-found", "That prop isn't there any more.");
  }
  if (from === "game") {
    return gm && gameFile?.text
      ? gameBundle(gameOf(table), gameFile.text)
      : refuse("not-found", "This table's game isn't a file.");
  }
  const scene = gm && table.get("scenes", id);
  return scene ? { kind: "scene", name: scene.name, game, records: sceneRecords(table, id, drawings) } : NO_SCENE;
}

/** As `pack`, but that "Goblin 3", however the fight has gone for it, is kept as a fresh "Goblin". */
export const packForLibrary: typeof pack = (table, seat, source, drawings) => {
  const bundle = pack(table, seat, source, drawings);
  const monster = table.get("characters", source.id);
  if (isRefusal(bundle) || bundle.kind !== "monster" || !monster) return bundle;
  const sheet = gameOf(table).unhurt(monster.sheet);
  return characterBundle({ ...monster, name: baseName(monster.name), conditions: [], down: false, sheet }, bundle.game);
};
