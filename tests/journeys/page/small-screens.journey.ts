import type { Page } from "@playwright/test";
import { expect, PHONE, pickTool, test, tokensOf } from "../harness";
import { takeSeat } from "../harness/seat";

const MELEE = {
  grid: { kind: "square", columns: 24, rows: 16, feet: 5 },
  tokens: [
    ...["Wren", "Brannoch", "Ilse", "Tam"].map((id, i) => ({ id, at: [10, 6 + i], side: "party", readyMade: "wren" })),
    ...Array.from({ length: 10 }, (_, i) => ({
      id: `Goblin ${i + 1}`,
      at: [11 + (i % 3), 6 + Math.floor(i / 3)],
      side: "monsters",
    })),
  ],
};

/** The share of the window in which a press reaches the map. */
function mapShare(page: Page): Promise<number> {
  return page.evaluate(() => {
    const map = document.querySelector(".map");
    let [reached, tried] = [0, 0];
    for (let x = 4; x < innerWidth; x += 8) {
      for (let y = 3; y < innerHeight; y += 6, tried++) if (map?.contains(document.elementFromPoint(x, y))) reached++;
    }
    return reached / tried;
  });
}

/** With the action bar, and with an attack's card in its place. */
async function keepsShare(page: Page, share: number): Promise<void> {
  expect(await mapShare(page)).toBeGreaterThanOrEqual(share);
  await page.getByRole("application").press("t");
  const card = page.getByRole("region", { name: "Action", exact: true });
  await card.getByRole("button", { name: /→ Goblin/ }).click();
  await page.getByRole("menuitem", { name: "Unarmed" }).click();
  await expect(card).toContainText("Unarmed → Goblin");
  await expect.poll(() => mapShare(page)).toBeGreaterThanOrEqual(share);
  await card.getByRole("button", { name: "Cancel" }).click();
}

test("in a crowded fight the map keeps most of any screen", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(MELEE);
  const gm = await takeSeat(gmUrl);
  const ann = await takeSeat(playerUrl, "Ann");
  const tokens = [...gm.link.records.all("tokens").values()];
  const [wren, goblin] = ["Wren", "Goblin 1"].map((wanted) => tokens.find(({ name }) => name === wanted));
  await ann.run({ type: "claim-character", character: wren.id });
  await gm.run({ type: "start-encounter", scene: wren.scene });
  const turnTo = async (id) => {
    while (gm.link.records.get("encounters", wren.scene)?.turn !== id)
      await gm.run({ type: "next-turn", scene: wren.scene });
  };
  await turnTo(wren.id);
  const seated = async (options) => {
    const page = await newPerson(options);
    await page.goto(ann.url);
    await page.getByRole("region", { name: "Wren's actions" }).waitFor();
    return page;
  };

  await test.step("on a desktop, with the list of tokens cut between rows", async () => {
    const desk = await seated({ viewport: { width: 1280, height: 800 } });
    await keepsShare(desk, 0.7);
    const [room, row] = await tokensOf(desk).evaluate((list) => [
      list.parentElement?.clientHeight ?? 0,
      list.querySelector("[role=listitem]")?.clientHeight ?? 0,
    ]);
    expect(room).toBeLessThan(14 * row);
    expect(room % row).toBe(0);
    await desk.close();
  });

  const page = await newPerson(PHONE);
  await page.goto(gm.url);
  await test.step("with the GM's options open", async () => {
    await page.getByRole("list", { name: "Turn order" }).getByRole("button", { name: /^Wren/ }).click();
    await page.getByRole("region", { name: "Wren's actions" }).waitFor();
    await page.getByRole("application").press("t");
    await page.getByRole("button", { name: "Options" }).click();
    await page.getByRole("spinbutton", { name: "Add to roll" }).waitFor();
    await expect.poll(() => mapShare(page)).toBeGreaterThanOrEqual(0.65);
    await page.setViewportSize({ width: 640, height: 360 });
    await expect.poll(() => mapShare(page)).toBeGreaterThanOrEqual(0.55);
    await page.getByRole("button", { name: "Cancel" }).click();
  });

  await test.step("with a monster's proposed turn", async () => {
    await turnTo(goblin.id);
    await page.getByRole("region", { name: "Goblin 1's actions" }).waitFor();
    await page.getByRole("button", { name: "Accept" }).waitFor();
    await expect.poll(() => mapShare(page)).toBeGreaterThanOrEqual(0.55);
    await page.close();
    await turnTo(wren.id);
  });

  const phone = await seated(PHONE);
  await test.step("on a phone, either way up", async () => {
    await keepsShare(phone, 0.65);
    await phone.setViewportSize({ width: 640, height: 360 });
    await keepsShare(phone, 0.55);
  });

  await test.step("a planned move hides no roll that the table waits for", async () => {
    await phone.getByRole("application").press("ArrowLeft");
    await phone.getByRole("region", { name: "Planned move" }).waitFor();
    await gm.run({ type: "call-check", characters: [wren.id], action: "check", choices: {} });
    await phone.getByRole("region", { name: "Called check" }).getByRole("button", { name: "Roll" }).click();
    await phone.getByRole("button", { name: "Cancel the move" }).click();
  });

  await test.step("the rest is in the menus, which need no connection", async () => {
    await phone.getByRole("button", { name: "Menu", exact: true }).click();
    await phone.getByRole("menuitem", { name: "New character" }).click();
    await phone
      .getByRole("dialog", { name: /character/ })
      .getByRole("button", { name: "Close" })
      .click();
    await phone.reload();
    await phone.getByRole("button", { name: "More tools" }).waitFor();
    await phone.context().setOffline(true);
    await pickTool(phone, "Ruler");
    await expect(phone.getByRole("button", { name: "Ruler" })).toHaveAttribute("aria-pressed", "true");
  });
  for (const { link } of [gm, ann]) link.close();
});
