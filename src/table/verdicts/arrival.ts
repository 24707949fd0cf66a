import type { Grid } from "../../map/grid";
import type { Space } from "../../map/units";
import { seesForPlayers } from "../../tokens/sides";
import { titleOf } from "../pages/markup";
import type { PageSource } from "../pages/page";
import type { LayoutRecords } from "../records/layout";
import type { SceneState } from "../records/play";
import type { TokenView } from "../view/records";

/** The table, or a GM's records. */
interface Source {
  on(collection: "notes", scene: string): ReadonlyMap<string, LayoutRecords["notes"]>;
  on(collection: "walls", scene: string): ReadonlyMap<string, unknown>;
  get(collection: "sceneStates", id: string): SceneState | undefined;
}

export function middleSpace({ columns, rows }: Grid): Space {
  return [Math.floor(columns / 2), Math.floor(rows / 2)];
}

/** Whether a hero who is put down anywhere might see, for good, a room that the players were to find. */
export function hasRoomsToFind(source: Source, scene: string): boolean {
  return source.get("sceneStates", scene)?.fog === "sight" && source.on("walls", scene).size > 0;
}

/** Where a hero joins the party, given the scene's tokens: beside it, or else at a note called "Entrance". */
export function meetingSpace(
  source: Source & PageSource,
  scene: string,
  grid: Grid,
  tokens: readonly TokenView[],
): Space | undefined {
  const party = tokens.filter((token) => seesForPlayers(token) && !token.hidden);
  const member = party.find(({ seat }) => seat !== undefined) ?? party.at(0);
  const entrance = [...source.on("notes", scene).values()].find(
    ({ page }) => titleOf(source, page).toLowerCase() === "entrance",
  );
  return member?.at ?? (entrance && grid.spaceAt(entrance.at));
}
