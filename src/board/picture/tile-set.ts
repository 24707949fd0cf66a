import { type Box, meet, shareArea } from "../../map/box";
import type { Picture } from "../../map/scene";
import { type Tile, tileBox, tileName, tilesIn, topLevel } from "../../map/tiles";
import { clamp } from "../../numbers";
import { NONE_SHOWN } from "../../table/sight/fog/tiles";

/** A tile on the board. */
export interface Drawn {
  place(box: Box, visible: boolean): void;
  free(): void;
}

/** `stamp` is that of the fog through which the server cut it. A tile that is all hidden has nothing drawn. */
export interface Loaded {
  readonly stamp: string;
  readonly drawn?: Drawn;
}

export interface TileSource {
  stampOf(picture: Picture, tile: Tile): string;
  /** Rejects if it is to be tried again later. */
  load(picture: Picture, tile: Tile, signal: AbortSignal): Promise<Loaded>;
  /** Told after every change; `complete` once every tile in view is sharp and up to date. */
  changed(state: { readonly complete: boolean; readonly held: number; readonly redraw: boolean }): void;
}

interface Entry {
  readonly tile: Tile;
  /** What it should be; worked out again when the fog near it changes. */
  stamp?: string;
  loaded?: Loaded;
  loading?: AbortController;
  resting?: ReturnType<typeof setTimeout>;
  failures: number;
}

/** More than a browser sends at once, so that a busy page never leaves the network idle. */
const AT_ONCE = 24;
/** While tiles are on their way, those this many levels up stand in for them. */
const COARSER = 3;
const RETRY_MS = 300;
const LONGEST_RETRY_MS = 2_000;
/** A tile may be magnified by a quarter before the next level is fetched. */
const LEVEL_BIAS = 0.33;

/** Decides which tiles of one picture to hold. What is on screen stays there until something better has come. */
export class TileSet {
  private readonly entries = new Map<string, Entry>();
  private view?: Box;
  private level = 0;
  private loading = 0;

  constructor(
    private picture: Picture,
    private readonly source: TileSource,
  ) {}

  /** `density` is device pixels to a space. */
  look(picture: Picture, view: Box, density: number): void {
    if (picture !== this.picture) for (const entry of this.entries.values()) entry.stamp = undefined;
    this.picture = picture;
    this.view = view;
    const level = Math.floor(Math.log2(picture.pixels / density) + LEVEL_BIAS);
    this.level = clamp(level, 0, topLevel(picture));
    this.update(false);
  }

  /** Without `boxes`, the fog may have changed anywhere. */
  fogChanged(boxes?: readonly Box[]): void {
    for (const entry of this.entries.values()) {
      const box = tileBox(this.picture, entry.tile);
      if (!boxes || boxes.some((changed) => meet(changed, box))) entry.stamp = undefined;
    }
    this.update(false);
  }

  free(): void {
    this.view = undefined;
    for (const entry of this.entries.values()) this.drop(entry);
  }

  private update(redraw: boolean): void {
    const { picture, view, level } = this;
    if (!view) return;
    const inView = (at: number): Entry[] => tilesIn(picture, at, view).map((tile) => this.entryOf(tile));
    const sharp = inView(level);
    const coarse = level < topLevel(picture) ? inView(Math.min(topLevel(picture), level + COARSER)) : [];
    const gaps = sharp.filter((entry) => !entry.loaded && this.stampOf(entry) !== NONE_SHOWN);
    const gapBoxes = gaps.map(({ tile }) => tileBox(picture, tile));
    const fillsGap = ({ tile }: Entry): boolean => gapBoxes.some((gap) => shareArea(gap, tileBox(picture, tile)));

    const covered = sharp.filter((entry) => entry.loaded && this.stampOf(entry) === NONE_SHOWN);
    for (const entry of covered) this.unload(entry);

    let held = 0;
    for (const entry of this.entries.values()) {
      const box = tileBox(picture, entry.tile);
      const visible = shareArea(box, view) && (entry.tile.level === level || fillsGap(entry));
      if (!visible && !coarse.includes(entry)) this.drop(entry);
      entry.loaded?.drawn?.place(box, visible);
      if (entry.loaded?.drawn) held++;
    }

    const isStale = (entry: Entry): boolean => this.stampOf(entry) !== (entry.loaded?.stamp ?? NONE_SHOWN);
    const fromMiddle = ({ tile }: Entry): number => apart(tileBox(picture, tile), view);
    const stale = sharp.filter(isStale).sort((a, b) => fromMiddle(a) - fromMiddle(b));
    for (const entry of [...coarse.filter((stand) => !stand.loaded && fillsGap(stand)), ...stale]) {
      if (this.loading < AT_ONCE && !entry.loading && !entry.resting) void this.load(entry);
    }
    this.source.changed({ complete: stale.length === 0, held, redraw: redraw || covered.length > 0 });
  }

  private entryOf(tile: Tile): Entry {
    const entry = this.entries.get(tileName(tile)) ?? { tile, failures: 0 };
    this.entries.set(tileName(tile), entry);
    return entry;
  }

  private stampOf(entry: Entry): string {
    entry.stamp ??= this.source.stampOf(this.picture, entry.tile);
    return entry.stamp;
  }

  private async load(entry: Entry): Promise<void> {
    const asked = this.stampOf(entry);
    entry.loading = new AbortController();
    this.loading++;
    const loaded = await this.source.load(this.picture, entry.tile, entry.loading.signal).catch(() => undefined);
    entry.loading = undefined;
    this.loading--;
    if (this.entries.get(tileName(entry.tile)) !== entry) {
      loaded?.drawn?.free();
      return this.update(false);
    }
    if (loaded) {
      this.unload(entry);
      entry.loaded = loaded;
    }
    // A stamp that wasn't asked for means that the server is ahead of this browser, which will soon catch up.
    entry.failures = loaded?.stamp === asked ? 0 : entry.failures + 1;
    if (!loaded || (entry.failures > 0 && this.stampOf(entry) === asked)) this.rest(entry);
    this.update(loaded !== undefined);
  }

  private rest(entry: Entry): void {
    const wake = (): void => {
      entry.resting = undefined;
      this.update(false);
    };
    entry.resting = setTimeout(wake, Math.min(LONGEST_RETRY_MS, RETRY_MS * entry.failures));
  }

  private unload(entry: Entry): void {
    entry.loaded?.drawn?.free();
    entry.loaded = undefined;
  }

  private drop(entry: Entry): void {
    this.unload(entry);
    entry.loading?.abort();
    clearTimeout(entry.resting);
    this.entries.delete(tileName(entry.tile));
  }
}

function apart(a: Box, b: Box): number {
  return Math.hypot(a.left + a.right - b.left - b.right, a.top + a.bottom - b.top - b.bottom);
}
