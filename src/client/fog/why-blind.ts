import { readOutlines } from "../../los/sight/outline-text";
import { lengthBetween } from "../../map/plane";
import { tokenCentre } from "../../tokens/footprint";
import { seesForPlayers } from "../../tokens/sides";
import type { TableClient } from "../table-client";

/** With no light, a token's sight ends within this many spaces of its edge. */
const ARMS_LENGTH = 1.3;

/** Why a player sees little or nothing of the scene, if that is so. */
export function whyBlind(client: TableClient): string | undefined {
  const { records, scene, ground, you } = client;
  if (!you || client.isGm) return undefined;
  if (!scene || !ground) return "The GM hasn't put a map on the table yet.";

  const mine = [...records.all("characters").values()].filter(({ seat }) => seat === you.id);
  if (mine.length > 0 && mine.every(({ id }) => !records.get("tokens", id))) {
    return `${mine[0].name} isn't on the map now. The GM will place them.`;
  }

  const start = records.get("sceneStates", scene.id)?.fog;
  const nothingShown = start !== "uncovered" && records.on("fog", scene.id).size === 0;
  if (nothingShown && start === "covered") return "The GM has covered this map, and will reveal it as you go.";

  const party = client.tokens.filter(seesForPlayers);
  if (party.length === 0) {
    if (!nothingShown) return undefined;
    return you.role === "display"
      ? "The map shows once the GM puts a character on it."
      : "You see through your party's eyes, and none of it is on this map. Take a character, or ask the GM to place one.";
  }

  const corners = [...records.on("sight", scene.id).values()].flatMap(({ outlines }) => readOutlines(outlines).flat());
  if (corners.length === 0) return start === "covered" ? undefined : "The GM has hidden the ground round the party.";
  const withinReach = corners.every((corner) =>
    party.some((token) => lengthBetween(tokenCentre(ground.grid, token), corner) <= token.size * 0.75 + ARMS_LENGTH),
  );
  const unlit = scene.lighting === "dark" && !party.some(({ id }) => records.get("lights", id));
  if (!withinReach || !unlit) return undefined;
  return you.role === "display"
    ? "It is dark, and the party has no light."
    : "It is dark, so you see only what is next to you. Light a torch on your token.";
}
