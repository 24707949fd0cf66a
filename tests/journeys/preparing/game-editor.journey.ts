import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { boardReady, button, dropFile, expect, joinAs, logOf, onHost, openAsGm, test, tokensOf } from "../harness";

const DUEL = `format: 1
id: duel
name: Duel
sheet:
  Body: { might: 2, hp: { track: 12 } }
heroes: { Ada: { sheet: { might: 3 } } }
monsters: { Orc: {} }
actions:
  strike:
    range: long
    roll: { Die: d20, Might: might }
    results:
      Hit: { when: total >= needs, do: [{ harm: 1 }] }
      Miss:
    let:
      needs: 12`;

const fileOn = (page: Page) => page.getByRole("textbox", { name: "Game file" });
const trialOn = (page: Page) => page.getByRole("status", { name: "Trial" });
const asFile = (text: string) => ({ name: "duel.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });

async function openEditor(page: Page) {
  await button(page, "Menu").click();
  await page.getByRole("menuitem", { name: "Edit the game's rules" }).click();
}

async function append(page: Page, text: string) {
  await fileOn(page).press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

test("a house rule is edited mid-fight", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable({
    grid: { kind: "square", columns: 8, rows: 6, feet: 5 },
    tokens: [
      { id: "a", name: "Ada", at: [1, 2], side: "party" },
      { id: "o", name: "Orc", at: [4, 2], side: "monsters" },
    ],
  });
  const gm = await openAsGm(await newPerson(), gmUrl);
  const player = await joinAs(await newPerson(), playerUrl, "Mira", "Ada");

  await test.step("a dropped file is tried, and then played", async () => {
    await dropFile(gm, "duel.yaml", DUEL.replaceAll("\n", "\r\n"));
    await expect(trialOn(gm)).toContainText(/\+3 Might.*60%/);
    await gm.getByRole("region", { name: "Trial sheet" }).getByLabel("Might", { exact: true }).fill("5");
    await gm.keyboard.press("Tab");
    await expect(trialOn(gm)).toContainText(/\+5 Might.*70%/);
    await button(gm, "Save to the table").click();
    await button(gm, "Change the game").click();
    await expect(logOf(player)).toContainText("changed the game to Duel");
    await button(gm, "Close").click();
    await button(gm, "Start encounter").click();
  });

  await test.step("a fault is named and saves nothing, and the draft outlives Escape and a reload", async () => {
    await openEditor(gm);
    await fileOn(gm).fill(DUEL.replace("Orc: {}", "Orc: { icon: orc-haed }"));
    await expect(gm.getByRole("list", { name: "Faults" })).toContainText(/Line 7: .*orc-haed/);
    await fileOn(gm).fill(DUEL);
    await append(gm, " - migth");
    await expect(gm.getByRole("list", { name: "Faults" })).toContainText(/Line 16: .*migth/);
    await gm.keyboard.press("ControlOrMeta+s");
    await gm.keyboard.press("Escape");
    await expect(fileOn(gm)).toBeHidden();
    await gm.reload();
    await boardReady(gm);
    await openEditor(gm);
    await expect(fileOn(gm)).toContainText("12 - migth");
    await expect(logOf(player)).not.toContainText("changed the rules");
    await fileOn(gm).press("ControlOrMeta+End");
    await gm.keyboard.press("Backspace");
    await gm.keyboard.press("Backspace");
    await gm.keyboard.type("ht");
    await expect(trialOn(gm)).toContainText("75%");
  });

  await test.step("another GM's change is saved over only when asked", async () => {
    const other = await openAsGm(await newPerson(), gmUrl);
    await openEditor(other);
    await append(other, " + 1");
    await other.keyboard.press("ControlOrMeta+s");
    await expect(gm.getByText("has changed since you began")).toBeVisible();
    await button(gm, "Save to the table").click();
    await button(gm, "Save over it").click();
    await expect(fileOn(other)).toContainText("12 - might");
  });

  await test.step("the fight goes on under the new rule, and the file downloads", async () => {
    await button(gm, "More for the file").click();
    const [download] = await Promise.all([
      gm.waitForEvent("download"),
      gm.getByRole("menuitem", { name: "Download" }).click(),
    ]);
    expect(await readFile(await download.path(), "utf8")).toBe(`${DUEL} - might`);
    await button(gm, "Close").click();
    await expect(player.getByRole("list", { name: "Turn order" }).getByRole("listitem")).toHaveCount(2);
    await tokensOf(gm).getByRole("button", { name: "Actions for Ada" }).click();
    await gm.getByRole("menuitem", { name: "Select", exact: true }).click();
    await tokensOf(gm).getByRole("button", { name: "Actions for Orc" }).click();
    await gm.getByRole("menuitem", { name: /^Aim at/ }).click();
    await expect(gm.getByRole("region", { name: "Action", exact: true })).toContainText("65%");
  });
});

test("a game file on the host's page starts a table, unless it has a fault", async ({ server, newPerson }) => {
  const host = await newPerson();
  await host.goto(onHost(server.hostUrl));
  const picker = host.locator(".starts input[type=file]");
  await picker.setInputFiles(asFile(DUEL.replace("range:", "rnage:")));
  await button(host, "Make the table").click();
  await expect(host.getByRole("alert")).toContainText('Line 10: "rnage" means nothing here.');
  await button(host, "Close").click();
  const misspelt = DUEL.replace("Orc: {}", "Orc: { icon: orc-haed }");
  await picker.setInputFiles(asFile(misspelt));
  await button(host, "Make the table").click();
  await expect(host.getByRole("alert")).toContainText('Line 7: No icon is called "orc-haed".');
  await button(host, "Close").click();
  await picker.setInputFiles(asFile(DUEL));
  await button(host, "Make the table").click();
  await expect(logOf(host)).toContainText("changed the game to Duel");

  await test.step("a save waits for the icons' names", async () => {
    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    await host.route("**/icons/names.json", (route) => held.then(() => route.continue()));
    await host.reload();
    await openEditor(host);
    await fileOn(host).fill(misspelt);
    await button(host, "Save to the table").click();
    release();
    await expect(host.getByRole("alert")).toContainText('Line 7: No icon is called "orc-haed".');
    await expect(logOf(host)).not.toContainText("changed the rules");
  });
});
