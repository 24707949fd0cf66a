import type { Page } from "@playwright/test";
import { boardReady, button, clickMap, expect, onHost, PHONE, pickTool, say, square, test, tokensOf } from "../harness";
import { audit } from "../harness/audit";

/** Audits the dialog on top, once it has its content, and closes it. */
async function auditDialog(page: Page, name: string, { inner }: { inner?: () => Promise<unknown> } = {}) {
  const dialog = page.getByRole("dialog", { name });
  await expect(dialog).toBeVisible();
  // On a phone, a dialog that focuses a field stays clear until the keyboard is up.
  await expect(page.locator(".scrim").last()).toHaveCSS("opacity", "1");
  await expect(dialog.locator(".spinner")).toHaveCount(0);
  await audit(page, name, ".scrim:not([inert], [inert] *)");
  await inner?.();
  await dialog.getByRole("button", { name: "Close", exact: true }).click();
  await expect(dialog).toBeHidden();
}

async function command(page: Page, label: string) {
  await page.locator(".map").press("Control+k");
  await page.getByRole("menuitem", { name: label, exact: true }).click();
}

async function pick(page: Page, name: string) {
  await tokensOf(page)
    .getByRole("button", { name: new RegExp(`^${name}`) })
    .first()
    .press("Enter");
  // A keyboard unfolds a phone's panel, and the choice folds it again.
  await expect(button(page, `${name}: menu`)).toBeVisible();
}

const GM_DIALOGS = [
  ["Seats", "Seats"],
  ["Use another device", "Use another device"],
  ["Table settings", "Table settings"],
  ["Export and snapshots", "Export and snapshots"],
  ["Keys and gestures", "Keys and gestures"],
  ["Change the turn order", "Turn order"],
  ["Add token", "Add token"],
  ["Edit token", "Edit token"],
  ["Call for a check", "Call for a check"],
  ["Show a picture", "picture"],
  ["New scene or map…", "New scene"],
  ["Change the grid…", "Change the grid"],
  ["Reset the fog", "Reset the fog"],
  ["View as a player", "View as a player"],
];
const TOOLS = ["Ruler", "Area template", "Draw", "Walls", "Terrain", "Props", "Zones", "Lights", "Fog and lighting"];

for (const [size, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`every page and dialog passes axe on a ${size}`, async ({ server, newPerson }) => {
    const [gm, player] = [await newPerson(options), await newPerson(options)];
    const links = {};

    await test.step("the pages before a table", async () => {
      const { gmUrl } = await server.makeTable();
      await player.goto(server.origin);
      await expect(player.getByRole("heading", { name: "You need a link" })).toBeVisible();
      await audit(player, "Visitor");
      await player.goto(`${gmUrl}wrong`);
      await expect(player.getByRole("alert")).toContainText("Ask the GM");
      await audit(player, "Wrong link");

      await gm.goto(onHost(server.hostUrl));
      await button(gm, "New table").waitFor();
      await audit(gm, "Host");
      await button(gm, "New table").click();
      await auditDialog(gm, "New table");
      await button(gm, "Credits").click();
      await auditDialog(gm, "Credits");
      await button(gm, /^More for/)
        .first()
        .click();
      await gm.getByRole("menuitem", { name: "Delete" }).click();
      await auditDialog(gm, "Delete");
      await button(gm, "Play the sample skirmish").click();
      await boardReady(gm);
    });

    await test.step("a player's arrival", async () => {
      await command(gm, "Invite people");
      await auditDialog(gm, "Invite to the table", {
        async inner() {
          for (const kind of ["Player", "Display"]) {
            await gm.getByRole("radio", { name: kind }).check();
            links[kind] = await gm.getByRole("textbox", { name: `${kind} link` }).inputValue();
          }
        },
      });
      await player.goto("about:blank");
      await player.goto(links.Player);
      await player.getByRole("textbox", { name: "Your name" }).fill("Ada");
      await audit(player, "Join");
      await button(player, "Join").click();
      await button(player, "New character").waitFor();
      await audit(player, "Choose a character");
      await button(player, "New character").click();
      await auditDialog(player, "character");
      await button(player, "Play as Wren").click();
    });

    await test.step("a player's table", async () => {
      await button(gm, "Start encounter").click();
      await say(player, "/gmroll 2d20kh1+3 Stealth");
      await tokensOf(player)
        .getByRole("button", { name: /^Goblin/ })
        .first()
        .press("Enter");
      await button(player, "Attack").waitFor();
      await audit(player, "Aiming");
      await button(player, "Cancel").click();
      await button(player, "Dice tray").click();
      await player.locator(".dice-tray").waitFor();
      await audit(player, "Dice tray", ".dice-tray");
      await button(player, "Dice tray").click();
      await button(player, /^(Fold|Unfold) the panel/).click();
      await audit(player, "The panel the other way");
    });

    await test.step("the GM's table, menus and dialogs", async () => {
      await pick(gm, "Wren");
      await button(gm, "Select and move").hover();
      await expect(gm.getByRole("tooltip")).toHaveText("Select and moveV");
      await audit(gm, "GM");
      await button(gm, "Menu").click();
      await gm.getByRole("menu").waitFor();
      await audit(gm, "Menu", ".popover");
      await gm.getByRole("menuitem", { name: "Find anything" }).click();
      await auditDialog(gm, "Find anything");
      await command(gm, "Open the sheet");
      await button(gm, "Close the sheet").waitFor();
      await audit(gm, "Sheet", ".sheet-card");
      await button(gm.locator(".sheet-card"), "Edit").click();
      await auditDialog(gm, "Edit Wren");
      await button(gm, "Close the sheet").click();
      for (const [label, title] of GM_DIALOGS) {
        await command(gm, label);
        await auditDialog(gm, title);
      }
    });

    await test.step("the GM's tools and panels", async () => {
      for (const tool of TOOLS) {
        await pickTool(gm, tool);
        await gm.locator(".top-slot .bar:not(.fresh-roll)").first().waitFor();
        await audit(gm, tool, ".top-slot");
      }
      await command(gm, "Pin notes");
      await clickMap(gm, square(8, 8));
      await gm.getByRole("textbox", { name: "Page text" }).waitFor();
      await audit(gm, "New note", ".page-window");
      await button(gm, "Close the page").click();
      await pickTool(gm, "Draw");
      await gm.getByRole("radio", { name: "Text" }).check();
      await button(gm, "Show the whole map").click();
      await clickMap(gm, square(8, 8));
      await auditDialog(gm, "Write on the map");
      await pickTool(gm, "Zones");
      await button(gm, "New zone").click();
      await auditDialog(gm, "New zone");
      await button(gm, "Select and move").click();

      const scenario = { grid: { kind: "hex-flat", columns: 4, rows: 4, feet: 5 } };
      await command(gm, "New scene or map…");
      await gm
        .getByRole("dialog")
        .locator("input[type=file]")
        .setInputFiles({
          name: "cave.json",
          mimeType: "application/json",
          buffer: Buffer.from(JSON.stringify(scenario)),
        });
      await button(gm, "Done").waitFor();
      await audit(gm, "Import summary", ".scrim");
      await button(gm, "Done").click();

      if (size === "phone") await button(gm, "Unfold the panel").click();
      for (const tab of ["Scenes", "Journal"]) {
        await gm.getByRole("tab", { name: tab }).click();
        await audit(gm, `${tab} panel`, ".panel");
      }
    });

    await test.step("the display", async () => {
      await player.goto("about:blank");
      await player.goto(links.Display);
      await button(player, "One-inch grid").press("Enter");
      await auditDialog(player, "One-inch grid");
      await audit(player, "Display");
    });
  });
}
