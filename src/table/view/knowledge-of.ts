import { gameOf } from "../game";
import type { Seat } from "../records/play";
import type { Table } from "../table";
import type { Knowledge } from "../verdicts/knowledge";
import { ALLOW_LIST, tokensInView, viewerOf } from "./allow-list";
import { tokensOn } from "./token-view";

/** What `knowledgeIn` would make of this seat's view, without building the view. */
export function knowledgeOf(table: Table, seat: Seat, scene: string): Knowledge | undefined {
  const viewer = viewerOf(table, seat);
  const ground = viewer.gm ? table.ground(scene) : table.seenGround(scene);
  if (!ground) return undefined;
  return {
    gm: viewer.gm,
    settings: table.settings,
    game: gameOf(table),
    ground,
    tokens: viewer.gm
      ? tokensOn(table, scene)
      : [...tokensInView(viewer, scene)].flatMap((id) => ALLOW_LIST.tokens.show(viewer, id) ?? []),
    encounter: ALLOW_LIST.encounters.show(viewer, scene),
    character(id) {
      return ALLOW_LIST.characters.show(viewer, id);
    },
  };
}
