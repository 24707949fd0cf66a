import type { Page } from "@playwright/test";
import {
  button,
  clickMap,
  dragMap,
  expect,
  joinAs,
  logOf,
  openAsGm,
  PHONE,
  pickTool,
  square,
  tapMap,
  test,
  tokensOf,
} from "../harness";

const grid = { kind: "square", columns: 8, rows: 5, feet: 5 };
const HALL = {
  name: "Hall",
  grid,
  tokens: [
    { id: "a", name: "Archer", at: [1, 2], side: "party" },
    { id: "b", name: "Brute", at: [6, 0], side: "monsters" },
  ],
};
const LOFT = { name: "Loft", grid, tokens: [{ id: "c", name: "Crow", at: [6, 3], side: "monsters" }] };

const encounterOf = (page: Page) => page.getByRole("region", { name: "Encounter" });

test("a GM builds stairs and a trap, and one fight is played on two floors", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable({ ...HALL, game: "d20" });
  const gm = await openAsGm(await newPerson(), gmUrl);
  const player = await joinAs(await newPerson(PHONE), playerUrl, "Ada", "Archer");

  await test.step("a second floor, with a trap on it", async () => {
    await gm.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "loft.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, JSON.stringify(LOFT));
    await button(gm, "Done").click();
    await pickTool(gm, "Zones");
    await button(gm, "New zone").click();
    const form = gm.getByRole("dialog", { name: "New zone" });
    await form.getByRole("textbox", { name: "Name" }).fill("Rotten boards");
    await form.getByLabel("The players read").fill("The floor gives way.");
    await form.getByLabel("On entry").selectOption("Saving throw");
    await form.getByLabel("DC", { exact: true }).fill("40");
    await form.getByLabel("On a failure: add an effect").selectOption("Harm");
    await form.getByRole("textbox", { name: "Harm" }).fill("1d4");
    await form.getByLabel("On a failure: add an effect").selectOption("Condition");
    await gm.keyboard.type("Dusty");
    await form.getByLabel("On a success: add an effect").selectOption("Half the harm of a failure");
    await form.getByLabel("Fires only once").check();
    await form.getByLabel("Then shows itself").check();
    await button(gm, "Make and paint it").click();
    await dragMap(gm, [square(3, 1), square(3, 4)]);
  });

  await test.step("stairs between the floors", async () => {
    await pickTool(gm, "Stairs");
    await clickMap(gm, square(2, 3));
    await gm.getByLabel("Scene of the other end").selectOption("Hall");
    await clickMap(gm, square(2, 2));
    await expect(gm.getByLabel("Way", { exact: true })).toHaveValue("both");
    await pickTool(gm, "Stairs");
  });

  await test.step("the archer goes up in the middle of a fight", async () => {
    await button(gm, "Start encounter").click();
    const first = await gm.getByRole("list", { name: "Turn order" }).locator("[aria-current=true]").textContent();
    if (first?.includes("Brute")) await button(gm, "End turn").click();
    await expect(player).toHaveTitle(/Your turn/);
    await tapMap(player, square(2, 2));
    await button(player, "Move").tap();
    await expect(tokensOf(gm)).toContainText("on Stairs");
    await button(player, "Take Stairs").tap();
    await expect(encounterOf(player)).toContainText("Move 4");
    await expect(logOf(gm)).toContainText("Archer takes Stairs to Loft");
    await expect(tokensOf(gm)).toContainText("Crow");
  });

  await test.step("the trap stops her, and then shows itself", async () => {
    await tapMap(player, square(4, 3));
    await button(player, "Move").tap();
    await button(player, "Roll").tap();
    await expect(logOf(gm)).toContainText(/floor gives way.*Dexterity save.*1d4.*is Dusty.*Rotten boards is revealed/s);
    await expect(tokensOf(gm).getByRole("listitem").filter({ hasText: "in Rotten boards" })).toContainText(
      "column 4, row 4",
    );
  });

  await test.step("the crow joins with an aura, and the GM's board follows the one order", async () => {
    await pickTool(gm, "Area template");
    await gm.getByLabel("Size").selectOption("5 ft");
    await gm.getByLabel("Follows the token").check();
    await clickMap(gm, square(6, 3));
    await pickTool(gm, "Area template");
    await dragMap(gm, [square(6, 3), square(6, 2)]);
    await button(gm, "Crow: menu").click();
    await gm.getByRole("menuitem", { name: "Add to the turn order" }).click();
    await expect(gm.getByRole("list", { name: "Turn order" }).getByRole("listitem")).toHaveCount(3);
    await expect(tokensOf(gm)).toContainText("aura: 5 ft radius");
    await clickMap(gm, square(7, 1), { button: "right" });
    await gm.getByRole("menuitem", { name: "Remove this template" }).click();
    await expect(tokensOf(gm)).not.toContainText("aura");

    await button(player, "End turn").tap();
    await expect(encounterOf(gm)).toContainText(/(Crow|Brute)'s turn/);
    if ((await encounterOf(gm).textContent())?.includes("Crow's turn")) await button(gm, "End turn").click();
    await expect(encounterOf(gm)).toContainText("Brute's turn");
    await expect(tokensOf(gm)).toContainText("Brute");
    await expect(encounterOf(player)).toContainText("The GM's turn");
  });
});
