import equal from "fast-deep-equal";
import type { Terrain } from "../map/scene";
import type { Space } from "../map/units";
import { placeOfTerrain, terrainId } from "../table/records/layout";
import type { Write } from "../table/records/records";
import type { ViewRecords, ViewWrite } from "../table/view/records";

const SIDE = 8;
const BARE = ".";
const FIRST_LETTER = "0".charCodeAt(0);

type Paint = Omit<Terrain, "at">;

/** A square of spaces, keyed as its first one is. `spaces` has a letter for each, row by row, that counts into `paints`. */
interface TerrainBlock {
  readonly paints: readonly Paint[];
  readonly spaces: string;
}

/** A view as its document holds it. Yjs spends 330 bytes on a record, which for each space and seat would be gigabytes. */
export type DocumentWrite = Write<Omit<ViewRecords, "terrain"> & { terrain: TerrainBlock }>;

function paintIn(block: TerrainBlock | undefined, index: number): Paint | undefined {
  return block && block.spaces[index] !== BARE
    ? block.paints[block.spaces.charCodeAt(index) - FIRST_LETTER]
    : undefined;
}

function spacesOf(block: TerrainBlock | undefined): (Paint | undefined)[] {
  const spaces: (Paint | undefined)[] = [];
  for (let i = 0; i < SIDE * SIDE; i++) spaces.push(paintIn(block, i));
  return spaces;
}

function blockOf(spaces: readonly (Paint | undefined)[]): TerrainBlock | undefined {
  const paints: Paint[] = [];
  const letters = spaces.map((paint) => {
    if (!paint) return BARE;
    const known = paints.findIndex((other) => equal(other, paint));
    return String.fromCharCode(FIRST_LETTER + (known < 0 ? paints.push(paint) - 1 : known));
  });
  return paints.length > 0 ? { paints, spaces: letters.join("") } : undefined;
}

/** The same writes, with those of terrain made into the blocks that are `held`. */
export function inBlocks(
  writes: readonly ViewWrite[],
  held: (id: string) => unknown = () => undefined,
): DocumentWrite[] {
  const blocks = new Map<string, (Paint | undefined)[]>();
  const others: DocumentWrite[] = [];
  for (const write of writes) {
    if (write.collection !== "terrain") {
      others.push(write);
      continue;
    }
    const { scene, at } = write.after ?? placeOfTerrain(write.id);
    const [left, top] = at.map((along) => Math.floor(along / SIDE) * SIDE);
    const id = terrainId(scene, [left, top]);
    const spaces = blocks.get(id) ?? spacesOf(held(id) as TerrainBlock | undefined);
    blocks.set(id, spaces);
    const { scene: _scene, at: _at, ...paint } = write.after ?? {};
    spaces[(at[1] - top) * SIDE + at[0] - left] = write.after && paint;
  }
  for (const [id, spaces] of blocks) others.push({ collection: "terrain", id, after: blockOf(spaces) });
  return others;
}

/** Turns blocks back into the spaces that differ from those of the block before. */
export class TerrainSpaces {
  private readonly held = new Map<string, TerrainBlock | undefined>();

  add(write: DocumentWrite, writes: ViewWrite[]): void {
    if (write.collection !== "terrain") return void writes.push(write);
    const { scene, at: first } = placeOfTerrain(write.id);
    const before = this.held.get(write.id);
    this.held.set(write.id, write.after);
    for (let i = 0; i < SIDE * SIDE; i++) {
      const paint = paintIn(write.after, i);
      if (equal(paintIn(before, i), paint)) continue;
      const at: Space = [first[0] + (i % SIDE), first[1] + Math.floor(i / SIDE)];
      writes.push({ collection: "terrain", id: terrainId(scene, at), after: paint && { scene, at, ...paint } });
    }
  }
}
