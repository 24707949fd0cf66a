import type { Sighting } from "../table/sight/records";
import type { Knowledge } from "../table/verdicts/knowledge";
import type { TokenView } from "../table/view/records";
import { NEUTRAL } from "../tokens/piece";

/** What one side knows: the map, its own tokens, those that it sees, and where it last saw the rest. */
export interface Outlook extends Knowledge {
  readonly lost: readonly Pick<TokenView, "at" | "elevation" | "size" | "name">[];
}

type Settings = Knowledge["settings"];

const enforced = new WeakMap<Settings, Settings>();

/** Whatever the table lets people get away with, a chosen turn keeps to the rules. */
function enforcing(settings: Settings): Settings {
  if (settings.options.enforcement === "enforce") return settings;
  const strict = enforced.get(settings) ?? { ...settings, options: { ...settings.options, enforcement: "enforce" } };
  enforced.set(settings, strict);
  return strict;
}

/** Cuts what a GM knows down to what one side does, as if a player played it. */
export function outlookOf(whole: Knowledge, sightings: readonly Sighting[], side: string): Outlook {
  const tokens: TokenView[] = [];
  const lost: Outlook["lost"][number][] = [];
  for (const token of whole.tokens) {
    const sighting =
      token.side === side ? undefined : sightings.find((each) => each.token === token.id && each.side === side);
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
    character: (id) => (tokens.some((token) => token.id === id) ? whole.character(id) : undefined),
  };
}
