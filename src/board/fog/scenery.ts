import equal from "fast-deep-equal";
import { setIfUndefined } from "lib0/map";
import type { TableClient } from "../../client/table-client";
import { FOG_TOOL } from "../../client/tool";
import { readOutlines } from "../../los/sight/outline-text";
import { sightFrom } from "../../los/sight/sweep";
import { outlinesOf } from "../../los/sight/trace";
import { type Box, boxAround, boxOfPoints, grown, mapBox, meet, overlap } from "../../map/box";
import type { Ground } from "../../map/ground";
import { lengthBetween, pointAlong } from "../../map/plane";
import { bodyOf, boxOfProp, type GivenLight, lightOf, type Prop } from "../../map/props/prop";
import type { Light, Scene } from "../../map/scene";
import type { Point } from "../../map/units";
import { shownCells, startsUncovered } from "../../table/sight/fog/shown";
import { torchOf } from "../../table/sight/vision/figures";
import { tokenCentre } from "../../tokens/footprint";
import { seesForPlayers } from "../../tokens/sides";
import { encloses, type Ring } from "../ground/rings";
import { type Mood, moodFor, TORCH } from "./moods";

export type Outline = readonly Point[];

export interface Glow extends Light {
  readonly outline: Outline;
  readonly torch?: boolean;
}

/** All that the fog is drawn from, within one box of the map. */
export interface Scenery {
  readonly gm: boolean;
  readonly mood: Mood;
  readonly map: Box;
  /** How far past its edge seen ground is cleared, in spaces. */
  readonly pastEdge: number;
  readonly shown: readonly Outline[];
  readonly inSight: readonly Outline[];
  /** A prop that blocks sight hides the ground under it, but not itself. */
  readonly shownProps: readonly Outline[];
  readonly propsInSight: readonly Outline[];
  readonly darkness: readonly Outline[];
  readonly glows: readonly Glow[];
  /** Round each of the party's tokens, as far as it sees without light. */
  readonly senses: readonly Glow[];
}

/** Enough to show a wall, and none of the floor behind it. A picture's walls are thicker than drawn ones. */
const PAST_EDGE = { picture: 0.12, paper: 0.04 };

/** How far light is drawn onto a wall, so that its art is lit with the floor. */
const ONTO_WALL = 0.15;

function lightsOn(client: TableClient, scene: Scene, ground: Ground): Light[] {
  const { records } = client;
  // A player is sent each torch in sight as a light; a GM has the tokens themselves.
  const placed = [...records.on("lights", scene.id).values()].map((light) =>
    light.torch ? { color: TORCH, ...light } : light,
  );
  const torches = (client.isGm ? client.tokens : []).flatMap((token) => {
    const { torch, torchColor: color = TORCH } = records.get("characters", token.id) ?? {};
    return torch && (!token.hidden || token.seat)
      ? [{ ...torchOf(ground.grid, { ...token, torch }), color, torch: true }]
      : [];
  });
  const fires = [...records.on("props", scene.id)].flatMap(([id, prop]) => lightOf(id, prop) ?? []);
  return [...placed, ...fires, ...torches].filter(
    (light: Light) => !light.off && (light.color || scene.lighting !== "lit"),
  );
}

function sensesOn(client: TableClient, scene: Scene, ground: Ground): Light[] {
  const party =
    scene.lighting === "dark"
      ? client.tokens.filter((token) => seesForPlayers(token) && (!token.hidden || token.seat))
      : [];
  return party.map((token) => ({
    at: tokenCentre(ground.grid, token),
    radius: Math.max(1, client.records.get("characters", token.id)?.darkvision ?? 0) + token.size,
  }));
}

function glowOf(ground: Ground, light: GivenLight): Glow {
  const { corners } = sightFrom(ground.obstaclesTo(light), light.at, mapBox(ground.grid), light.radius);
  const outline = corners.map((corner) =>
    pointAlong(light.at, corner, 1 + ONTO_WALL / lengthBetween(light.at, corner)),
  );
  return { ...light, outline };
}

/** Those that were last drawn, and the walls as they then were. A step changes one or two. */
const swept = new WeakMap<Ground, { readonly version: number; readonly glows: ReadonlyMap<string, Glow> }>();

function glowsOn(ground: Ground, lights: readonly GivenLight[]): Glow[] {
  const last = swept.get(ground);
  const { version } = ground.obstacles;
  const glows = new Map<string, Glow>();
  swept.set(ground, { version, glows });
  return lights.map((light) => {
    const key = JSON.stringify(light);
    return setIfUndefined(glows, key, () => {
      const known = last?.glows.get(key);
      const glow = known && last?.version === version ? known : glowOf(ground, light);
      // The same object, so that it isn't painted again.
      return known && equal(known.outline, glow.outline) ? known : glow;
    });
  });
}

function ringOf(points: Outline): Ring {
  return { points, box: boxOfPoints(points) };
}

/** The outlines of the props that stand at the edge of this ground, or of all if none is given. */
function bodiesAt(ground: readonly Outline[] | undefined, props: readonly Prop[]): Outline[] {
  const rings = props.length > 0 ? ground?.map(ringOf) : [];
  const borders = (prop: Prop): boolean =>
    !rings || bodyOf(prop, ONTO_WALL).some((corner) => rings.some((ring) => encloses(ring, corner)));
  return props.filter(borders).map((prop) => bodyOf(prop));
}

function ringsOf({ outlines }: { readonly outlines: string }): Ring[] {
  return readOutlines(outlines).map(ringOf);
}

export function sceneryIn(client: TableClient, scene: Scene, ground: Ground, box: Box): Scenery {
  const { records, isGm: gm } = client;
  const shown = outlinesOf(shownCells(records, scene.id, grown(overlap(box, mapBox(ground.grid)), 1)));
  const opaque = [...records.on("props", scene.id).values()].filter(
    (prop) => prop.blocksSight && !prop.hidden && meet(box, boxOfProp(prop)),
  );
  const sights = [...records.on("sight", scene.id).keys()];
  const rings = sights.flatMap((id) => records.derived("sight", id, ringsOf) ?? []);
  const near = rings.filter((ring) => meet(ring.box, grown(box, 1))).map(({ points }) => points);
  // With nobody there to see, nothing is dimmed for being out of sight.
  const inSight = sights.length > 0 ? near : shown;
  const terrain = gm ? [] : [...records.on("terrain", scene.id).values()];
  const begun = records.on("fog", scene.id).size > 0 || startsUncovered(records, scene.id);
  const task = client.ui.getState().tool === FOG_TOOL ? "brushing" : begun ? "playing" : "preparing";
  const isNear = ({ at, radius }: Light): boolean => meet(box, boxAround(at, radius));
  return {
    gm,
    mood: moodFor(scene.lighting, gm ? task : undefined),
    map: mapBox(ground.grid),
    pastEdge: scene.picture ? PAST_EDGE.picture : PAST_EDGE.paper,
    shown,
    inSight,
    shownProps: bodiesAt(gm ? shown : undefined, opaque),
    propsInSight: bodiesAt(inSight, opaque),
    darkness: terrain.filter(({ kind }) => kind === "darkness").map(({ at }) => ground.grid.corners(at)),
    glows: glowsOn(ground, lightsOn(client, scene, ground).filter(isNear)),
    senses: sensesOn(client, scene, ground)
      .filter(isNear)
      .map((sense) => glowOf(ground, sense)),
  };
}
