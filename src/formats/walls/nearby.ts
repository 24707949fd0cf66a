import Flatbush from "flatbush";
import { boxBetween, grown } from "../../map/box";
import type { Segment } from "../../map/segments";
import { Fault } from "../checking";
import { MAP_FILE_LIMITS } from "../map-file";

/** Finds the items whose bounds come within `reach` of a segment's. */
export type Nearby<Item> = (segment: Segment, reach: number) => Item[];

/** Walls piled by the thousand on one spot would make every search long, so the searches share a budget. */
export function indexSegments<Item extends Segment>(items: readonly Item[]): Nearby<Item> {
  if (items.length === 0) return () => [];
  const index = new Flatbush(items.length);
  for (const item of items) index.add(...bounds(item, 0));
  index.finish();
  let pairs = 0;
  return (segment, reach) => {
    const found = index.search(...bounds(segment, reach));
    pairs += found.length;
    if (pairs > MAP_FILE_LIMITS.wallPairs) {
      throw new Fault("This map's walls are too tangled: thousands of them lie across one another.", "over-limit");
    }
    return found.map((i) => items[i]);
  };
}

function bounds({ from, to }: Segment, margin: number): [number, number, number, number] {
  const { left, top, right, bottom } = grown(boxBetween(from, to), margin);
  return [left, top, right, bottom];
}
