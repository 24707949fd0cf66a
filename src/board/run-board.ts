import { type Application, Ticker } from "pixi.js";
import { stopAll } from "../client/table-client";
import { runCamera } from "./camera/control";
import { listenToPointer } from "./input/listen";
import { runOverlay } from "./overlay/overlay";
import type { Surface } from "./surface";

/** Phones have three or four device pixels to a CSS pixel; past two, the cost shows and the gain doesn't. */
const MOST_RESOLUTION = 2;
/** A browser that means to give a lost context back has done so by then. */
const RESTORE_WAIT_MS = 2_000;

interface ContextEvents {
  setLost(lost: boolean): void;
  replace(): void;
}

export function tuneRenderer(app: Application): void {
  // A shader that picks among fewer textures is much quicker on weak and software GPUs.
  app.renderer.limits.maxBatchableTextures = Math.min(app.renderer.limits.maxBatchableTextures, 4);
  // It would wake sixty times a second on an idle table. So layers free their own textures.
  Ticker.system.stop();
}

function followSize(board: Surface, signal: AbortSignal): void {
  const resize = (): void => {
    const { clientWidth, clientHeight } = board.element;
    if (clientWidth === 0 || clientHeight === 0) return;
    board.app.renderer.resize(clientWidth, clientHeight, Math.min(devicePixelRatio, MOST_RESOLUTION));
    const { left, top } = board.element.getBoundingClientRect();
    board.corner = [left, top];
    board.lens.resize(clientWidth, clientHeight);
  };
  const followDensity = (): void => {
    resize();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, {
      once: true,
      signal,
    });
  };
  followDensity();
  const observer = new ResizeObserver(() => {
    if (board.element.clientWidth !== board.lens.width || board.element.clientHeight !== board.lens.height) resize();
  });
  observer.observe(board.element);
  signal.addEventListener("abort", () => observer.disconnect());
}

function survive(board: Surface, events: ContextEvents, signal: AbortSignal): void {
  let lost = false;
  let timer: number | undefined;
  const wait = (): void => {
    clearTimeout(timer);
    if (lost && !document.hidden) timer = window.setTimeout(events.replace, RESTORE_WAIT_MS);
  };
  const follow = (event: Event): void => {
    if (event.type !== "visibilitychange") lost = event.type === "webglcontextlost";
    events.setLost(lost);
    wait();
    // A locked phone may also have dropped the canvases that textures are made from.
    if (event.type === "webglcontextrestored") board.restore();
    else board.invalidate();
  };
  board.app.canvas.addEventListener("webglcontextlost", follow, { signal });
  board.app.canvas.addEventListener("webglcontextrestored", follow, { signal });
  document.addEventListener("visibilitychange", follow, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
}

/** Ties a surface to its window, its pointer and its client. Returns a function that unties it. */
export function runBoard(board: Surface, events: ContextEvents): () => void {
  const running = new AbortController();
  followSize(board, running.signal);
  survive(board, events, running.signal);
  listenToPointer(board, running.signal);
  const followFonts = (): void => {
    board.textures.edition++;
    board.refresh();
  };
  document.fonts.addEventListener("loadingdone", followFonts, { signal: running.signal });
  const stop = stopAll(runCamera(board), runOverlay(board));
  board.start();
  return stopAll(
    () => running.abort(),
    stop,
    () => board.stop(),
  );
}
