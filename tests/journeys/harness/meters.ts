import type { Page } from "@playwright/test";

export interface Counts {
  /** Animation frames in which WebGL drew. */
  frames: number;
  /** Commits by either React renderer. */
  commits: number;
  /** WebGL textures and buffers that have been made and not deleted. */
  gpuObjects: number;
}

/** Runs in the page, before its own scripts, and asks nothing of them. */
function count(): void {
  const counts = { frames: 0, commits: 0, gpuObjects: 0 };
  let lastFrame: unknown;
  const calls = WebGL2RenderingContext.prototype as unknown as Record<string, (...given: unknown[]) => unknown>;
  for (const name of ["clear", "createTexture", "createBuffer", "deleteTexture", "deleteBuffer"]) {
    const real = calls[name];
    calls[name] = function (...given) {
      if (name !== "clear") counts.gpuObjects += name.startsWith("create") ? 1 : -1;
      else if (lastFrame !== document.timeline.currentTime) {
        lastFrame = document.timeline.currentTime;
        counts.frames++;
      }
      return real.apply(this, given);
    };
  }
  const hook = {
    supportsFiber: true,
    inject() {
      return 1;
    },
    onCommitFiberRoot() {
      counts.commits++;
    },
  };
  Object.assign(window, { counts, __REACT_DEVTOOLS_GLOBAL_HOOK__: hook });
}

export async function addMeters(page: Page): Promise<Page> {
  await page.addInitScript(count);
  return page;
}

export function countsOf(page: Page): Promise<Counts> {
  return page.evaluate("counts");
}

/** The counts after so many animation frames. */
export function countsAfter(page: Page, frames: number): Promise<Counts> {
  return page.evaluate(`(async () => {
    for (let frame = 0; frame < ${frames}; frame++) await new Promise(requestAnimationFrame);
    return counts;
  })()`);
}

/** Waits until the page has drawn and rendered nothing for a good many frames. */
export async function atRest(page: Page): Promise<Counts> {
  for (let before = await countsOf(page); ; ) {
    const after = await countsAfter(page, 20);
    if (after.frames === before.frames && after.commits === before.commits) return after;
    before = after;
  }
}

/** The bytes, as sent, of the scripts that a watched page asked for before its map first showed. */
export async function scriptBytes(page: Page): Promise<number> {
  await momentOf(page);
  return page.evaluate(`performance
    .getEntriesByType("resource")
    .filter(({ name, startTime }) => name.endsWith(".js") && startTime < mapShown)
    .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)`);
}

/** Notes when an element first matches the selector. `momentOf` waits for that, and gives the page's time. */
export async function watchFor(page: Page, selector: string): Promise<void> {
  await page.addInitScript(`window.moment = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      window.mapShown ??= performance.now();
      if (!document.querySelector(${JSON.stringify(selector)})) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { subtree: true, attributes: true, attributeFilter: ["data-camera", "data-picture"] });
  })`);
}

export function momentOf(page: Page): Promise<number> {
  return page.evaluate("moment");
}
