import { without } from "../../collections";
import type { Space } from "../../map/units";
import type { CommandOf } from "../../table/commands/schema";
import type { Profile } from "../../table/records/play";
import { hasRoomsToFind, meetingSpace } from "../../table/verdicts/arrival";
import type { TokenView } from "../../table/view/records";
import { anchorAt } from "../../tokens/footprint";
import { seesForPlayers } from "../../tokens/sides";
import type { TableClient } from "../table-client";

export type NewToken = CommandOf<"add-tokens">["tokens"][number];

/** All that a new token needs to be like this one, but for its place. */
export function copyOf(
  { records }: TableClient,
  { id, hidden, elevation }: TokenView,
): (Omit<NewToken, "at"> & { profile: Profile })[] {
  const character = records.get("characters", id);
  return character ? [{ profile: without(character, "id", "seat"), hidden, elevation }] : [];
}

/** Adds tokens to the scene on the board, and selects them. */
export async function addTokens(client: TableClient, tokens: NewToken[]): Promise<void> {
  const scene = client.scene?.id;
  if (scene === undefined) return;
  const reply = await client.run({ type: "add-tokens", scene, tokens });
  if (reply.ok && reply.ids && client.scene?.id === scene) client.select(reply.ids);
}

/** Where a new token goes if the GM hasn't pointed: mid-screen, unless it would explore a dungeon from there. */
export function usualSpace(client: TableClient, profile: Profile): Space | undefined {
  const { scene, ground, records } = client;
  if (!scene || !ground) return undefined;
  if (seesForPlayers(profile) && hasRoomsToFind(records, scene.id)) {
    return meetingSpace(records, scene.id, ground.grid, client.tokens);
  }
  return anchorAt(ground.grid, profile.size, client.viewCentre);
}
