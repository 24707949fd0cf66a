import { type Grid, spacesWithin } from "../../map/grid";
import { formatSpaces } from "../../map/scale";
import type { Point, Space } from "../../map/units";
import type { Knowledge } from "../../table/verdicts/knowledge";
import { usedBy } from "../../table/verdicts/moves";
import type { TokenView } from "../../table/view/records";
import type { AttackLine } from "../../tokens/attack";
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

/** Best first. Each has a pattern of its own, so that colour isn't needed to tell them apart. */
const SHADES = [
  { results: ["clear"], ink: "good", pattern: "fill" },
  { results: ["partial"], ink: "warn", pattern: "hatch" },
  { results: ["blocked", "out-of-range"], ink: "muted", pattern: "dots" },
] as const;

/** The spaces that a token covers from any of these places, less those already in `taken`, which it adds to. */
function covered(grid: Grid, size: number, places: readonly Space[], taken = new Set<number>()): Space[] {
  return places
    .flatMap((at) => footprint(grid, { at, size }))
    .filter(([column, row]) => {
      const key = row * grid.columns + column;
      return !taken.has(key) && taken.add(key);
    });
}

/** Where a token can go this turn (or on its next), shaded by `shotFrom` if there is a target. */
export function reachMarks(
  client: TableClient,
  known: Knowledge,
  token: TokenView,
  shotFrom: ReturnType<typeof shotsAtTarget>,
): Mark[] {
  const { ground, encounter } = known;
  const { grid } = ground;
  if (token.down) return [];
  // Where the rate doesn't bind now, a fill would only hide the map and its light.
  const binds = encounter?.turn === token.id;
  if (grid.gridless && !shotFrom) {
    const points = rulerReach(ground, token, rateOf(grid, token), usedBy(known, token));
    return [{ kind: "polygon", points, ink: REACH, filled: binds }];
  }

  const places = new Planner(client, known, token).reach().filter(freeToStop(grid, token, known.tokens));
  const pattern = binds ? "fill" : "outline";
  if (!shotFrom) return [{ kind: "spaces", spaces: covered(grid, token.size, places), ink: REACH, pattern }];
  const shots = places.map((at) => shotFrom(at));
  const taken = new Set<number>();
  return SHADES.map(({ results, ink, pattern }): Mark => {
    const wanted: readonly AttackLine["result"][] = results;
    const shaded = places.filter((_, index) => wanted.includes(shots[index]));
    return { kind: "spaces", spaces: covered(grid, token.size, shaded, taken), ink, pattern };
  });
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
