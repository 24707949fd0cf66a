import { describeArea, templateCovers } from "../../client/measuring/templates";
import { waysOnFrom } from "../../client/play/stairs";
import type { TableClient } from "../../client/table-client";
import { boxAround, holds } from "../../map/box";
import type { Ground } from "../../map/ground";
import { compass, distanceToSegment, samePoint } from "../../map/plane";
import { bodyHolds, bodyOf, type Prop, propName } from "../../map/props/prop";
import { formatLength, formatSpaces } from "../../map/scale";
import type { TerrainKind } from "../../map/scene";
import type { TableOptions } from "../../table/records/play";
import type { TokenView } from "../../table/view/records";
import { attackLine } from "../../tokens/attack";
import { bandRange, tokenDistance } from "../../tokens/distance";
import { footprint, heightUnder, tokenCentre } from "../../tokens/footprint";
import { slows } from "../../tokens/steps";
import { counted } from "../../words";
import { countText } from "../game/wording";

const SHOTS = { clear: "no cover", partial: "in cover", blocked: "no shot", "out-of-range": "out of range" };

/** Such as "4 spaces north-east". */
export function bearing(ground: Ground, from: TokenView, to: TokenView): string {
  const { grid } = ground;
  const spaces = counted(Number(formatSpaces(tokenDistance(ground, from, to))), "space");
  const overhead = from.at[0] === to.at[0] && from.at[1] === to.at[1] && from.elevation !== to.elevation;
  return `${spaces} ${overhead ? (to.elevation > from.elevation ? "above" : "below") : compass(tokenCentre(grid, from), tokenCentre(grid, to))}`;
}

export function cover(
  ground: Ground,
  from: TokenView,
  to: TokenView,
  others: readonly TokenView[],
  bandsIn?: TableOptions["bandsIn"],
): string {
  return SHOTS[attackLine(ground, from, to, others, bandRange(ground.grid, "long", bandsIn)).result];
}

const IN_TERRAIN: Readonly<Record<TerrainKind, string>> = {
  rubble: "in rubble",
  growth: "in growth",
  darkness: "in darkness",
  other: "on difficult ground",
  water: "in water",
};

/** How high the ground under a token is, what slows it there, and the props at hand that give cover. */
export function footing(ground: Ground, token: TokenView, props: Iterable<Prop>): string[] {
  const { grid } = ground;
  const height = heightUnder(ground, token);
  const length = formatLength(grid, Math.abs(height) * grid.feet);
  const centre = tokenCentre(grid, token);
  const spaces = grid.gridless ? [grid.spaceAt(centre)] : footprint(grid, token);
  const kinds = spaces.flatMap((space) => ground.terrainAt(space) ?? []).filter((kind) => slows(kind, token.flying));
  const reach = token.size / 2 + 0.25;
  const isAtHand = (prop: Prop): boolean =>
    holds(boxAround(prop.at, prop.size[0] + prop.size[1] + reach), centre) &&
    (bodyHolds(prop, centre) ||
      bodyOf(prop).some((from, i, all) => distanceToSegment(centre, from, all[(i + 1) % all.length]) <= reach));
  const shelters = [...props].filter((prop) => !prop.hidden && (prop.cover || prop.blocksSight) && isAtHand(prop));
  const words = [
    ...(height === 0 ? [] : [height > 0 ? `on ground ${length} high` : `on ground ${length} deep`]),
    ...kinds.map((kind) => IN_TERRAIN[kind]),
    ...shelters.map((prop) => `by the ${propName(prop).toLowerCase()}`),
  ];
  return [...new Set(words)];
}

/** The ground, stairs, zones and auras that a token stands on or in, as far as this seat knows of them. */
export function surroundings(client: TableClient, token: TokenView): string[] {
  const { records, ground } = client;
  if (!ground) return [];
  const spaces = footprint(ground.grid, token);
  const zones = [...records.on("zones", token.scene).values()].filter((zone) =>
    zone.spaces.some((space) => spaces.some((own) => samePoint(own, space))),
  );
  const auras = [...records.on("templates", token.scene).values()].flatMap((template) => {
    const bearer = records.get("tokens", template.token ?? "");
    if (bearer?.id === token.id) return `aura: ${describeArea(ground.grid, template)}`;
    return bearer && spaces.some((space) => templateCovers(client, template, space)) ? `in ${bearer.name}'s aura` : [];
  });
  return [
    ...footing(ground, token, records.on("props", token.scene).values()),
    ...waysOnFrom(client, token).map(({ end }) => `on ${end.name}`),
    ...zones.map(({ name }) => `in ${name}`),
    ...auras,
  ];
}

/** Each track that has taken something. */
export function harm(token: TokenView): string[] {
  return token.tracks.filter((track) => track.taken > 0).map((track) => `${track.label} ${countText(track)}`);
}

/** All else that the board shows on a token, in words. */
export function states(token: TokenView): string[] {
  const words = [
    token.knownAs !== undefined && `Players: ${token.knownAs}`,
    token.down && "Down",
    token.hidden && "Hidden",
    ...token.conditions.map(({ name, rounds }) => (rounds ? `${name}, ${counted(rounds, "round")}` : name)),
    token.elevation !== 0 && `Height ${token.elevation}`,
  ];
  return [...new Set(words.filter((word) => word !== false))];
}
