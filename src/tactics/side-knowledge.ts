import type { Scene } from "../map/scene";
import type { Character } from "../table/records/play";
import { type SightRecords, sightingsOf } from "../table/sight/records";
import type { Knowledge } from "../table/verdicts/knowledge";
import type { TokenView } from "../table/view/records";
import { NEUTRAL } from "../tokens/piece";

/** What one side knows: the map, its own tokens, those that it sees, and where it last saw the rest. */
export interface SideKnowledge extends Knowledge {
  readonly dark: boolean;
  readonly lost: readonly Pick<TokenView, "at" | "elevation" | "size" | "name">[];
}

/** The table, or a GM's view of it. */
export interface Source {
  get(collection: "sightings", id: string): SightRecords["sightings"] | undefined;
  get(collection: "characters", id: string): Character | undefined;
  get(collection: "scenes", id: string): Scene | undefined;
}

export function sideSees(source: Source, { scene, side }: TokenView, other: string): boolean {
  return (source.get("sightings", scene)?.list ?? []).some(
    (each) => each.inSight && each.token === other && each.side === side,
  );
}

type Settings = Knowledge["settings"];

/** Whatever the table lets people get away with, a chosen turn keeps to the rules. */
function enforcing(settings: Settings): Settings {
  const { options } = settings;
  return options.enforcement === "enforce"
    ? settings
    : { ...settings, options: { ...options, enforcement: "enforce" } };
}

/** Cuts what a GM knows down to what one side does, as if a player played it. */
export function sideKnowledgeOf(whole: Knowledge, source: Source, { scene, side }: TokenView): SideKnowledge {
  const sightings = sightingsOf(source.get("sightings", scene)?.list ?? [], side);
  const tokens: TokenView[] = [];
  const lost: SideKnowledge["lost"][number][] = [];
  for (const token of whole.tokens) {
    const sighting = token.side === side ? undefined : sightings.get(token.id);
    if (token.side === side || sighting?.inSight) tokens.push(token);
    else if (sighting && token.side !== NEUTRAL) {
      lost.push({ at: sighting.at, elevation: sighting.elevation, size: token.size, name: token.name });
    }
  }
  return {
    gm: false,
    settings: enforcing(whole.settings),
    game: whole.game,
    ground: whole.ground,
    encounter: whole.encounter,
    tokens,
    lost,
    dark: source.get("scenes", scene)?.lighting === "dark",
    character(id) {
      return tokens.some((token) => token.id === id) ? whole.character(id) : undefined;
    },
  };
}
