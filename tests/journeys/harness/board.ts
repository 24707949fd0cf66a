import type { Page } from "@playwright/test";
import type { Point } from "../../../src/map/units";

/** The centre of a space on a square grid. */
export function square(column: number, row: number): Point {
  return [column + 0.5, row + 0.5];
}

export async function boardReady(page: Page): Promise<void> {
  await page.locator('[data-testid="board"][data-camera]').waitFor();
}

/** Where a point of the map is in the window, once the camera has come to rest. */
export async function onScreen(page: Page, [x, y]: Point): Promise<[number, number]> {
  await boardReady(page);
  const camera = await page.getByTestId("board").evaluate(async (board) => {
    let last: string | undefined;
    while (last !== board.dataset.camera) {
      last = board.dataset.camera;
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    }
    return last ?? "";
  });
  const [left, top, scale] = camera.split(" ").map(Number);
  return [left + x * scale, top + y * scale];
}

export async function clickMap(
  page: Page,
  point: Point,
  options?: Parameters<Page["mouse"]["click"]>[2],
): Promise<void> {
  await page.mouse.click(...(await onScreen(page, point)), options);
}

export async function tapMap(page: Page, point: Point): Promise<void> {
  await page.touchscreen.tap(...(await onScreen(page, point)));
}

export async function hoverMap(page: Page, point: Point): Promise<void> {
  await page.mouse.move(...(await onScreen(page, point)));
}

/** A real mouse drag through the points. `whileHeld` runs before the button is let go. */
export async function dragMap(page: Page, points: Point[], whileHeld?: () => Promise<unknown>): Promise<void> {
  const stops = await Promise.all(points.map((point) => onScreen(page, point)));
  await page.mouse.move(...stops[0]);
  // The first move is sent with the press, so that a slow machine can't turn the drag into a long press.
  await Promise.all([page.mouse.down(), page.mouse.move(...stops[1], { steps: 1 })]);
  for (const stop of stops.slice(2)) await page.mouse.move(...stop, { steps: 2 });
  await whileHeld?.();
  await page.mouse.up();
}

export async function dropFile(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const data = new DataTransfer();
      data.items.add(new File([text], name));
      return data;
    },
    [name, text],
  );
  await page.getByTestId("board").dispatchEvent("drop", { dataTransfer });
}
