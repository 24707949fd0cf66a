import { type Grid, spacesWithin } from "../../map/grid";
import { formatSpaces } from "../../map/scale";
import { distinctSpaces, type Point, type Space } from "../../map/units";
import type { Knowledge } from "../../table/verdicts/knowledge";
import { usedBy } from "../../table/verdicts/moves";
import type { TokenView } from "../../table/view/records";
import { rateOf } from "../../tokens/budget";
import { BANDS, bandRange } from "../../tokens/distance";
import { footprint, tokenCentre } from "../../tokens/footprint";
import { rulerReach } from "../../tokens/ruler-reach";
import { freeToStop } from "../../tokens/standing";
import type { Mark } from "../marks";
import type { TableClient } from "../table-client";
import type { shotsAtTarget } from "./aiming/shots";
import { Planner } from "./moving/planner";

/** Cool, to stand out from paper and from the route drawn over it. */
const REACH = "#2f8fff";

/** The shots worth moving for, best first. Each has a pattern of its own, so that colour isn't needed. */
const SHADES = [
  { shot: "clear", ink: "good", pattern: "fill" },
  { shot: "partial", ink: "warn", pattern: "hatch" },
] as const;

export type Shading = (typeof SHADES)[number]["shot"];

/** The spaces that a token covers from any of these places. */
function covered(grid: Grid, size: number, places: readonly Space[]): Space[] {
  return distinctSpaces(places.flatMap((at) => footprint(grid, { at, size })));
}

/**
 * Where a token can go this turn (or on its next). With a target, that is only outlined, and the spaces with the best
 * shot are shaded, if it beats the one that the token has.
 */
export function reachMarks(
  client: TableClient,
  known: Knowledge,
  token: TokenView,
  shotFrom: ReturnType<typeof shotsAtTarget>,
): { marks: Mark[]; shading?: Shading } {
  const { ground, encounter } = known;
  const { grid } = ground;
  if (token.down) return { marks: [] };
  // Where the rate doesn't bind now, a fill would only hide the map and its light.
  const filled = encounter?.turn === token.id && !shotFrom;
  const passable = (): Space[] => new Planner(client, known, token).reach();
  const isFree = freeToStop(grid, token, known.tokens);
  const passed = grid.gridless ? undefined : passable();
  const reach: Mark = passed
    ? {
        kind: "spaces",
        spaces: covered(grid, token.size, passed.filter(isFree)),
        // Or each token on the way would stand in a box.
        within: covered(grid, token.size, passed),
        ink: REACH,
        pattern: filled ? "fill" : "outline",
      }
    : {
        kind: "polygon",
        points: rulerReach(ground, token, rateOf(grid, token), usedBy(known, token)),
        ink: REACH,
        filled,
      };
  const shotHere = shotFrom?.(token.at);
  if (!shotFrom || shotHere === "clear") return { marks: [reach] };

  const shots = (passed ?? passable()).filter(isFree).map((at) => ({ at, shot: shotFrom(at) }));
  const best = SHADES.find((shade) => shots.some(({ shot }) => shot === shade.shot));
  if (!best || best.shot === shotHere) return { marks: [reach] };
  const spaces = covered(
    grid,
    token.size,
    shots.flatMap(({ at, shot }) => (shot === best.shot ? [at] : [])),
  );
  return { marks: [reach, { kind: "spaces", spaces, ink: best.ink, pattern: best.pattern }], shading: best.shot };
}

/** The edge of each range band round a token, with its name. */
export function bandMarks({ ground: { grid }, settings }: Knowledge, token: TokenView): Mark[] {
  const centre = tokenCentre(grid, token);
  const own = footprint(grid, token);
  return BANDS.flatMap((band): Mark[] => {
    const range = bandRange(grid, band, settings.options.bandsIn);
    const label = (at: Point): Mark => ({ kind: "label", at, text: `${band} ${formatSpaces(range)}`, ink: "muted" });
    if (grid.gridless) {
      // It reaches any token whose circle comes inside this one.
      const radius = range - 1 + token.size / 2;
      return [{ kind: "circle", at: centre, radius, ink: "accent" }, label([centre[0], centre[1] - radius])];
    }
    const spaces = spacesWithin(grid, token.at, range + token.size).filter((space) =>
      own.some((mine) => grid.distance(mine, space) <= range),
    );
    // The map may cut a band short, so it is named on the side where it reaches furthest.
    const offAxis = ([x, y]: Point): number => Math.min(Math.abs(x - centre[0]), Math.abs(y - centre[1]));
    const edge = spaces.filter((space) => own.every((mine) => grid.distance(mine, space) >= range)).map(grid.centre);
    const named = edge.sort((a, b) => offAxis(a) - offAxis(b)).slice(0, 1);
    return [{ kind: "spaces", spaces, ink: "accent", pattern: "outline" }, ...named.map(label)];
  });
}
