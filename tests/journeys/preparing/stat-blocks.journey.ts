import { DRAKE, OGRE } from "../../../src/formats/stat-blocks/blocks.testkit";
import {
  boardReady,
  button,
  clickMap,
  dropFile,
  expect,
  hoverMap,
  logOf,
  onHost,
  openAsGm,
  PHONE,
  square,
  test,
  tokensOf,
} from "../harness";
import { audit } from "../harness/audit";

test("from a new table, a pasted ogre is fighting in under ten gestures", async ({ server, newPerson }) => {
  const gm = await openAsGm(
    await newPerson({ permissions: ["clipboard-read", "clipboard-write"] }),
    (await server.makeTable()).gmUrl,
  );
  const dialog = gm.getByRole("dialog");
  await button(gm, "Add token").waitFor();
  await gm.evaluate((text) => navigator.clipboard.writeText(text), OGRE);
  await gm.evaluate(() => {
    window.gestures = 0;
    addEventListener("pointerdown", () => window.gestures++, true);
    addEventListener("keydown", ({ key }) => ["Control", "Meta"].includes(key) || window.gestures++, true);
  });

  // Beside the middle of the screen, where the hero will arrive.
  await hoverMap(gm, [14, 8]);
  await gm.keyboard.press("ControlOrMeta+v");
  await expect(dialog).toContainText("AC 11, 59 hit points, speed 40. Tree Trunk +6 for 2d8+4.");
  await expect(dialog).toContainText("This table plays Ultramicrolite20");
  await expect(button(dialog, "Switch to d20 and add to the map")).toBeFocused();
  await gm.keyboard.press("Enter");
  await expect(tokensOf(gm)).toContainText("Ogre");

  await button(gm, "Add token").click();
  await button(dialog, "Brannoch").click();
  await button(dialog, "Add").click();
  await expect(tokensOf(gm)).toContainText("Brannoch");
  await button(gm, "Start encounter").click();
  const current = gm.getByRole("list", { name: "Turn order" }).locator("[aria-current=true]");
  if (!(await current.textContent())?.includes("Ogre")) await button(gm, "End turn").click();
  await expect(gm.getByRole("region", { name: "Ogre's actions" })).toContainText("Hit points 59 of 59");
  await clickMap(gm, square(15, 7));
  await button(gm.getByRole("region", { name: "Action", exact: true }), "Attack").click();
  await expect(logOf(gm)).toContainText(/Ogre.*Tree Trunk/);
  expect(await gm.evaluate(() => window.gestures)).toBeLessThan(10);
});

test("a table made from a scenario plays its game, and takes a book and a line on a phone", async ({
  server,
  newPerson,
}) => {
  const gm = await newPerson(PHONE);
  const dialog = gm.getByRole("dialog");
  const tokens = [{ id: "Rat", at: [1, 1], side: "monsters", readyMade: "sewer-rat" }];
  const scenario = { game: "d20", rules: { diagonals: "two" }, grid: { kind: "square", columns: 9, rows: 9 }, tokens };
  await gm.goto(onHost(server.hostUrl));
  await button(gm, "New table").tap();
  await dialog
    .locator("input[type=file]")
    .setInputFiles({ name: "den.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(scenario)) });
  await button(gm, "Make the table").tap();
  await boardReady(gm);
  await button(dialog, "Done").tap();

  await dropFile(gm, "book.md", Array.from({ length: 300 }, (_, at) => DRAKE.replace("Kiln", `Kiln ${at}`)).join("\n"));
  await expect(button(dialog, "Add 300 to the library")).toBeVisible();
  await button(dialog, "Add 300 to the library").tap();
  await dialog.getByRole("searchbox", { name: "Start from" }).fill("drake 299");
  await expect(dialog.getByRole("button", { name: /^Kiln / })).toHaveText(["Kiln 299 Drake"]);
  await expect(button(dialog, "Kiln 299 Drake")).toBeInViewport();

  await button(dialog, "Paste stat blocks").tap();
  await dialog.getByRole("textbox").fill("Orc: AC 14, HD 2, HP 9, #At 1, Dam 1d8, Mv 40'");
  await expect(dialog).toContainText("AC 14, 9 hit points");
  await audit(gm, "Stat blocks", "[role=dialog]");
  await button(dialog, "Add to the map").tap();
  await expect(gm.getByRole("region", { name: "Orc's actions" })).toContainText("9 of 9");
});
