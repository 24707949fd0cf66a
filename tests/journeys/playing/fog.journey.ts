import type { Page } from "@playwright/test";
import sharp from "sharp";
import {
  boardReady,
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

const [WEST, EAST, CELLAR] = [square(5, 4), square(12, 4), square(12, 8)];

const SCENARIO = {
  grid: { kind: "square", columns: 15, rows: 10, feet: 5 },
  walls: [
    { from: [8, 0], to: [8, 2] },
    { from: [8, 3], to: [8, 10] },
    { from: [8, 7], to: [15, 7] },
  ],
  tokens: [
    { id: "Wren", at: [7, 6], side: "party" },
    { id: "Rat", at: [5, 6], side: "monsters" },
  ],
};

/** How the paper looks at each of these points. */
async function ground(page: Page, ...points): Promise<string[]> {
  const places = await Promise.all(points.map((point) => onScreen(page, point)));
  const { data, info } = await sharp(await page.screenshot())
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return places.map(([x, y]) => {
    const grey = data[Math.round(y) * info.width + Math.round(x)];
    return grey < 30 ? "black" : grey < 140 ? "dimmed" : "clear";
  });
}

test("a GM covers, brushes and resets the fog, and a player's screen follows", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(SCENARIO);
  const gm = await openAsGm(await newPerson(), gmUrl);
  const player = await joinAs(await newPerson(), playerUrl, "Mira", "Wren");
  const playerSees = (...looks) => expect.poll(() => ground(player, WEST, EAST, CELLAR)).toEqual(looks);
  const press = (name: string) => gm.getByRole("button", { name, exact: true }).click();
  const choose = (name: string) => gm.getByRole("radio", { name, exact: true }).click();
  const reset = async (start: string) => {
    await press("Reset the fog");
    await choose(start);
    await press("Reset");
  };
  await player.keyboard.press("0");

  await test.step("a covered scene says so to both", async () => {
    await playerSees("clear", "dimmed", "dimmed");
    await pickTool(gm, "Fog and lighting");
    await reset("Covered");
    await expect(player.getByText("The GM has covered this map")).toBeVisible();
    await expect(tokensOf(player)).not.toContainText("Rat");
    await playerSees("black", "black", "black");
  });

  await test.step("brush, rectangle and room reveal and hide, and undo takes a stroke back", async () => {
    await dragMap(gm, [WEST, square(5, 5), square(5, 6)]);
    await expect(tokensOf(player)).toContainText("Rat");
    await choose("Room");
    await clickMap(gm, square(9, 8));
    await playerSees("clear", "black", "dimmed");
    await choose("Hide");
    await choose("Rectangle");
    await dragMap(gm, [
      [3, 3],
      [5, 5],
      [7, 8],
    ]);
    await expect(tokensOf(player)).not.toContainText("Rat");
    await press("Undo");
    await expect(tokensOf(player)).toContainText("Rat");
  });

  await test.step("the GM views as the player, and comes back to reveal it all", async () => {
    await press("View as a player");
    await press("View as Mira");
    await expect(gm.getByText("Viewing as Mira")).toBeVisible();
    await expect.poll(() => ground(gm, WEST, EAST)).toEqual(["clear", "black"]);
    await press("Back to my view");
    await gm.getByRole("button", { name: "Build the map" }).waitFor();
    await pickTool(gm, "Fog and lighting");
    await press("Reveal all");
    await playerSees("clear", "dimmed", "dimmed");
  });

  await test.step("explored ground outlasts a reload, and a reset clears it", async () => {
    await reset("By sight");
    await playerSees("clear", "black", "black");
    await dragMap(player, [square(7, 6), square(7, 4), square(7, 2)]);
    await expect(logOf(gm)).toContainText("Wren moves 4 spaces");
    await player.getByRole("button", { name: "Undo" }).click();
    await expect(logOf(gm)).toContainText("Mira undid a move");
    await player.reload();
    await boardReady(player);
    await player.keyboard.press("0");
    await playerSees("clear", "dimmed", "black");
    await reset("By sight");
    await playerSees("clear", "black", "black");
  });

  await test.step("in the dark, the player is told what is wrong", async () => {
    await choose("Dark");
    await expect(player.getByText("It is dark")).toBeVisible();
    await expect(tokensOf(player)).not.toContainText("Rat");
  });
});
