import { CELLS_PER_SPACE, Cells, type Frame } from "../../../los/sight/cells";
import { type Box, grown } from "../../../map/box";
import type { Chunk } from "../records";

const CHUNK_CELLS = 64;
const CHUNK_SPACES = CHUNK_CELLS / CELLS_PER_SPACE;

function chunkId(scene: string, column: number, row: number): string {
  return `${scene}_${column}_${row}`;
}

function frameOf(column: number, row: number): Frame {
  const wordsAcross = CHUNK_CELLS / 32;
  return { firstWord: column * wordsAcross, firstRow: row * CHUNK_CELLS, wordsAcross, rows: CHUNK_CELLS };
}

/** The ids of the chunks that hold any of the box, and that are `wanted`. */
export function chunksIn(scene: string, box: Box, wanted?: (frame: Frame) => boolean): string[] {
  const ids: string[] = [];
  for (let row = Math.max(0, Math.floor(box.top / CHUNK_SPACES)); row * CHUNK_SPACES < box.bottom; row++) {
    for (let column = Math.max(0, Math.floor(box.left / CHUNK_SPACES)); column * CHUNK_SPACES < box.right; column++) {
      if (!wanted || wanted(frameOf(column, row))) ids.push(chunkId(scene, column, row));
    }
  }
  return ids;
}

export function chunkAt(scene: string, x: number, y: number): string {
  return chunkId(scene, Math.floor(x / CHUNK_CELLS), Math.floor(y / CHUNK_CELLS));
}

export function emptyChunk(id: string): Cells {
  const rowAt = id.lastIndexOf("_");
  const column = Number(id.slice(id.lastIndexOf("_", rowAt - 1) + 1, rowAt));
  const { firstWord, firstRow, wordsAcross, rows } = frameOf(column, Number(id.slice(rowAt + 1)));
  return new Cells(firstWord, firstRow, wordsAcross, rows);
}

/** With a space to spare on every side. */
export function boxOfChunk(id: string): Box {
  return grown(emptyChunk(id).box, 1);
}

export function cellsOf(chunk: Chunk, id: string): Cells {
  return emptyChunk(id).read(chunk.cells);
}

export function chunkOf(scene: string, cells: Cells): Chunk {
  return { scene, cells: cells.toText() };
}
