import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect } from "./.";

const PHONE_WIDTH = 360;
const LEAST_TARGET = 44;

/** Controls that a finger would miss, and anything that sticks out of the window with no way to scroll to it. */
function touchFaults([scope, least]: [string, number]): string[] {
  const controls = "button, select, textarea, input, summary, [role=menuitem]";
  const scrolls = (element: Element | null): boolean =>
    element !== null &&
    ((element.matches(".rail, .turn-order, .action-attacks, .stamps") &&
      getComputedStyle(element).overflowX === "auto") ||
      scrolls(element.parentElement));
  return [...document.querySelectorAll(`:is(${scope}) :is(${controls})`)].flatMap((control) => {
    const { width, height, left, right } = (control.closest("label") ?? control).getBoundingClientRect();
    const name = control.getAttribute("aria-label") ?? (control.textContent || control.outerHTML.slice(0, 80));
    // React Aria gives screen readers buttons of one pixel.
    if (width <= 1 || control.parentElement.offsetWidth <= 1) return [];
    if (Math.min(width, height) < least - 0.5) return [`${name} is ${Math.round(width)} by ${Math.round(height)}`];
    return (left < 0 || right > innerWidth + 0.5) && !scrolls(control) ? [`${name} is off the screen`] : [];
  });
}

/** Checks what is on the screen now. With SCREENSHOTS set to a folder, it saves a picture there too. */
export async function audit(page: Page, name: string, scope = "body"): Promise<void> {
  const width = page.viewportSize()?.width;
  // Loading axe into the page again is most of what a check costs.
  const axeSource = (await page.evaluate(() => "axe" in window)) ? ";" : undefined;
  const { violations } = await new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .include(scope)
    .analyze();
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
    );
  if (width === PHONE_WIDTH) faults.push(...(await page.evaluate(touchFaults, [scope, LEAST_TARGET])));
  if ((await page.locator("[role=log]").count()) > 1) faults.push("There is more than one log region");
  expect.soft(faults, `${name} at ${width} px`).toEqual([]);
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${width}-${name.replaceAll(/\W+/g, "-")}.png` });
}
