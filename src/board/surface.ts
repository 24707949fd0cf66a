import type { Application, Container } from "pixi.js";
import type { TableClient } from "../client/table-client";
import type { Box } from "../map/box";
import type { Point } from "../map/units";
import { clearArea } from "./camera/control";
import { Lens, type View } from "./camera/lens";
import { TextureCache } from "./draw/texture-cache";

/** Returns true to be given another frame. */
type FrameListener = (now: number) => boolean | undefined;

/** A frame after a rest counts for this long. */
const FIRST_FRAME_MS = 16;

function listen<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** What the layers draw on. Their unit is one space. A frame is drawn only after `invalidate`. */
export class Surface {
  readonly lens: Lens = new Lens(
    () => this.refresh(),
    () => clearArea(this),
  );
  /** The container that the camera moves. No frame is drawn before it and its layers are there. */
  world?: Container;
  /** The board's top-left, in the window. */
  corner: Point = [0, 0];
  /** Where the words for hits and misses float, on the screen. */
  readonly results = new Map<HTMLElement, Box>();
  readonly textures = new TextureCache();
  private readonly viewListeners = new Set<(view: View) => void>();
  private readonly frameListeners = new Set<FrameListener>();
  private readonly restoreListeners = new Set<() => void>();
  private readonly calm = matchMedia("(prefers-reduced-motion: reduce)");
  private viewChanged = true;
  private request?: number;
  private lastFrame?: number;
  /** Changes made while listeners prepare a frame are in that frame, and need no other. */
  private preparing = false;
  private running = false;

  constructor(
    readonly client: TableClient,
    readonly app: Application,
    readonly element: HTMLElement,
  ) {}

  get view(): View {
    return this.lens.view;
  }

  /** Device pixels to a CSS pixel. */
  get resolution(): number {
    return this.app.renderer.resolution;
  }

  get reducedMotion(): boolean {
    return this.calm.matches;
  }

  /** The nearest point that lies on a whole device pixel, where text is sharp. */
  sharp([x, y]: Point): Point {
    const density = this.lens.pose.scale * this.resolution;
    return [Math.round(x * density) / density, Math.round(y * density) / density];
  }

  /** Asks for one frame. */
  readonly invalidate = (): void => {
    if (this.running && this.world && !this.preparing) this.request ??= requestAnimationFrame((now) => this.frame(now));
  };

  /** Runs before a frame in which the camera has moved or the window has changed. */
  onView(listener: (view: View) => void): () => void {
    return listen(this.viewListeners, listener);
  }

  /** Runs before every frame: the place to catch up with changes, once. */
  onFrame(listener: FrameListener): () => void {
    return listen(this.frameListeners, listener);
  }

  /** Runs when a lost WebGL context is back. Render textures, and textures whose source was closed, are blank. */
  onRestore(listener: () => void): () => void {
    return listen(this.restoreListeners, listener);
  }

  restore(): void {
    for (const listener of this.restoreListeners) listener();
    this.refresh();
  }

  /** Has every layer look again at what it shows. */
  refresh(): void {
    this.viewChanged = true;
    this.invalidate();
  }

  start(): void {
    this.running = true;
    this.refresh();
  }

  stop(): void {
    this.running = false;
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    this.request = undefined;
  }

  private frame(now: number): void {
    this.request = undefined;
    const elapsed = this.lastFrame === undefined ? FIRST_FRAME_MS : now - this.lastFrame;
    let again = false;
    this.preparing = true;
    try {
      again = this.lens.advance(elapsed);
      if (this.viewChanged) this.followLens();
      for (const listener of this.frameListeners) again = listener(now) === true || again;
    } finally {
      this.preparing = false;
    }
    this.textures.upload();
    this.app.render();
    this.textures.trim();
    if (again) this.invalidate();
    this.lastFrame = this.request === undefined ? undefined : now;
  }

  private followLens(): void {
    this.viewChanged = false;
    const { pose, view } = this.lens;
    // Whole device pixels keep tiles and text sharp.
    const whole = (length: number): number => Math.round(length * this.resolution) / this.resolution;
    this.world?.position.set(whole(pose.x), whole(pose.y));
    this.world?.scale.set(pose.scale);
    for (const listener of this.viewListeners) listener(view);
  }
}
