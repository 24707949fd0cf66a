import type { Page } from "@playwright/test";
import sharp from "sharp";
import {
  button,
  clickMap,
  dragMap,
  expect,
  joinAs,
  logOf,
  onScreen,
  openAsGm,
  pickTool,
  square,
  test,
  tokensOf,
} from "../harness";

const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const rowOf = (page: Page, name: string) => tokensOf(page).getByRole("listitem").filter({ hasText: name });

async function dropAt(page: Page, at: [number, number], name: string, bytes: Buffer): Promise<void> {
  await page.evaluate(
    ({ name, text, screen: [clientX, clientY] }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
      document.body.dispatchEvent(
        new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer, clientX, clientY }),
      );
    },
    { name, text: bytes.toString("base64"), screen: await onScreen(page, at) },
  );
}

const cutOut = (shape: string) =>
  sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">${shape}</svg>`))
    .png()
    .toBuffer();

test("a GM builds a roadside ambush on a blank grid, and it is played", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable();
  const [gm, player] = await Promise.all([newPerson().then((page) => openAsGm(page, gmUrl)), newPerson()]);

  await test.step("grass, a road, a stream and a ledge", async () => {
    await pickTool(gm, "Terrain");
    await choose(gm, "Grass");
    await choose(gm, "Fill");
    await clickMap(gm, square(5, 10));
    await choose(gm, "Brush");
    await gm.getByRole("combobox", { name: "Brush size" }).selectOption("3");
    await choose(gm, "Road");
    await dragMap(gm, [square(1, 13), square(14, 12), square(29, 10)]);
    await choose(gm, "Height");
    await dragMap(gm, [square(9, 7), square(17, 7), square(15, 5), square(11, 5)]);
    await choose(gm, "Water");
    await gm.getByRole("combobox", { name: "Brush size" }).selectOption("1");
    await dragMap(gm, [square(22, 4), square(24, 9), square(22, 18)]);
  });

  await test.step("stamps, and dropped pictures of a cart and an archer", async () => {
    await pickTool(gm, "Props");
    for (const [stamp, at] of [
      ["Tree", square(5, 8)],
      ["Boulder", [19, 15]],
      ["Chest", square(21, 16)],
    ] as const) {
      await choose(gm, stamp);
      await clickMap(gm, at);
    }
    await button(gm, "Hide from players").click();

    const cart = await cutOut('<rect y="60" width="400" height="280" rx="30" fill="#8a5a2b"/>');
    await dropAt(gm, [11, 11], "cart.png", cart.subarray(0, 200));
    await button(gm, /^A prop/).click();
    await expect(gm.getByText(/cart\.png: .*(damaged|cut short)/).first()).toBeVisible();
    await dropAt(gm, [11, 11], "cart.png", cart);
    await expect(button(gm, /^A prop/)).toBeFocused();
    await gm.keyboard.press("Enter");
    await expect(gm.getByRole("spinbutton", { name: "Width in feet" })).toHaveValue("10");
    await gm.getByRole("checkbox", { name: "Cover" }).check();
    await gm.getByRole("checkbox", { name: "Blocks the way" }).check();
    await dragMap(gm, [
      [11, 11],
      [12, 11],
      [13, 11],
    ]);
    await pickTool(gm, "Props");

    await dropAt(gm, square(12, 8), "archer.png", await cutOut('<circle cx="200" cy="200" r="200" fill="#4a7a3a"/>'));
    await expect(button(gm, /^A token/)).toBeFocused();
    await gm.keyboard.press("Enter");
    await expect(rowOf(gm, "Archer")).toContainText("on ground 10 ft high");
    await button(gm, "Add token").click();
    await gm.getByRole("dialog").getByRole("button", { name: "Wren", exact: true }).click();
    await button(gm, "Place by clicking").click();
    await expect(gm.getByRole("dialog")).toBeHidden();
    await clickMap(gm, square(9, 12));
    await expect(rowOf(gm, "Wren")).toBeVisible();
    await button(gm, "Done").click();
  });

  await test.step("the player shelters by the cart, climbs the ledge, and the archer falls", async () => {
    await joinAs(player, playerUrl, "Mira", "Wren");
    await expect(rowOf(player, "Archer")).toContainText(/no cover.*on ground 10 ft high/);
    await dragMap(player, [square(9, 12), square(12, 12)]);
    await expect(rowOf(player, "Wren")).toContainText("by the cart");
    await expect(rowOf(player, "Archer")).toContainText("in cover");
    await clickMap(player, square(12, 8));
    await player.getByRole("button", { name: "Attack", exact: true }).click();
    await expect(logOf(gm)).toContainText("Wren → Archer");
    await dragMap(player, [square(12, 12), square(10, 8)]);
    await expect(logOf(gm)).toContainText("Wren moves 6 spaces, climbing up 10 ft");

    await gm.keyboard.press("Escape");
    await clickMap(gm, square(12, 8), { button: "right" });
    await gm.getByRole("menuitem", { name: "Fall off the ledge" }).click();
    await expect(logOf(player)).toContainText(/Archer.*Fall/);
    await expect(rowOf(player, "Archer")).not.toContainText("high");
  });
});
