import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { FOUNDRY_SCENE, filled, near, opened, painted, twoRooms } from "../../../server/pictures/pictures.testkit";
import { button, dragMap, expect, onScreen, openAsGm, test } from "../harness";

const sharpPicture = (page) => page.locator('[data-picture="sharp"]').waitFor({ timeout: 150_000 });

async function command(page, name) {
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("dialog").locator("input").fill(name);
  await page.keyboard.press("Enter");
}

/** As a drop, or a paste, from the desktop. */
function give(page, how, name, bytes) {
  return page.evaluate(
    ([how, name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))], name));
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(how === "drop" ? new DragEvent(how, init) : new ClipboardEvent(how, init));
    },
    [how, name, Buffer.from(bytes).toString("base64")],
  );
}

async function coloursAt(page, points) {
  const places = await Promise.all(points.map((point) => onScreen(page, point)));
  const { at } = await opened(await page.screenshot());
  return places.map((place) => at(...place));
}

async function expectAccessible(page, selector) {
  const { violations } = await new AxeBuilder({ page }).include(selector).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
}

test("a GM drops, pastes and picks maps, aligns a grid and exports a scene", async ({ server, newPerson }) => {
  const gm = await openAsGm(await newPerson(), (await server.makeTable()).gmUrl);
  const dialog = gm.getByRole("dialog");
  const onLine = (at) => (at + 35) % 47.5 < 1.5;
  const art = await painted(1000, 500, (x, y) => (onLine(x) || onLine(y) ? [60, 50, 40] : [190, 170, 130]))
    .jpeg()
    .toBuffer();

  await gm.getByRole("tab", { name: "Scenes" }).waitFor();
  await command(gm, "New scene");
  const picker = gm.waitForEvent("filechooser");
  await button(gm, "Choose a map").click();
  await (await picker).setFiles({ name: "rooms.txt", mimeType: "text/plain", buffer: Buffer.from(twoRooms(art)) });
  await expect(dialog).toContainText(/Universal VTT.*10 by 5 spaces.*2 walls.*1 door/);
  await button(gm, "Done").click();

  await give(gm, "drop", "broken.dd2vtt", twoRooms(art).slice(0, 400));
  await expect(dialog.getByRole("alert")).toContainText("cut short");
  await give(gm, "drop", "crypt.json", FOUNDRY_SCENE);
  await expect(dialog).toContainText("Look for crypt art.png");
  await give(gm, "drop", "crypt art.png", art);
  await expect(dialog).toContainText(/Crypt.*Foundry scene.*100 pixels/);
  await button(gm, "Done").click();

  await give(gm, "paste", "image.png", art);
  await gm.getByRole("button", { name: /^A map/ }).click();
  await expect(dialog).toContainText(/Found a printed grid: squares of 47\.[45]/);
  await button(gm, "Align the grid").click();
  const size = gm.getByRole("spinbutton", { name: "Pixels a space" });
  await expect(size).toHaveValue(/^47\.[45]/);
  await expectAccessible(gm, ".tool-options");
  // The grid's first lines are 13.25 pixels in, and the sizing handle starts three spaces on from the corner.
  const corner = await Promise.all(
    ["across", "down"].map((axis) => gm.getByRole("spinbutton", { name: `Corner ${axis}` }).inputValue()),
  );
  const handle = (spaces) => corner.map((pixel) => Math.round((Number(pixel) - 13.25) / 47.5) + spaces);
  await dragMap(gm, [handle(3), handle(6)]);
  await expect(size).toHaveValue(/^9[3-6]/);
  await size.fill("100");
  await button(gm, "Apply").click();
  await expect(size).toBeHidden();

  const download = gm.waitForEvent("download");
  await command(gm, "Universal VTT");
  await expect(dialog).toContainText(/Whoever opens it sees.*It leaves out/);
  await button(gm, "Export").click();
  const { resolution } = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  expect(resolution).toMatchObject({ pixels_per_grid: 100, map_origin: { x: 0, y: 0 }, map_size: { x: 10, y: 5 } });
});

test("the host's page imports a scene with its picture, which is then replaced", async ({ server, newPerson }) => {
  const gm = await newPerson();
  const dialog = gm.getByRole("dialog");
  const plain = (width, height) => filled(width, height, "#687").png().toBuffer();
  await gm.goto(server.hostUrl);
  await gm.locator(".starts input[type=file]").setInputFiles([
    { name: "crypt.json", mimeType: "application/json", buffer: Buffer.from(FOUNDRY_SCENE) },
    { name: "crypt art.png", mimeType: "image/png", buffer: await plain(1000, 500) },
  ]);
  await button(gm, "Make the table").click();
  await expect(dialog).toContainText(/Crypt.*Foundry scene.*100 pixels/);
  await button(gm, "Done").click();

  await gm.getByRole("tab", { name: "Scenes" }).click();
  await button(gm, "More for Crypt").click();
  await gm.getByRole("menuitem", { name: "Replace the picture" }).click();
  await button(gm, "Choose the picture").waitFor();
  await give(gm, "drop", "wider.png", await plain(1400, 1400));
  await expect(dialog).toContainText("The grid is a guess");
  await button(gm, "Choose the grid").click();
  await button(gm, "20 × 20").click();
  await button(gm, "Apply").click();
  await expect(gm.getByRole("list", { name: "Scenes" }).getByRole("listitem")).toHaveText([/Crypt.*20 × 20/]);
});

test("an AVIF too large for the server's decoder is decoded by the GM's browser", async ({ server, newPerson }) => {
  const [red, blue] = ["#c82828", "#2828c8"];
  const half = { input: { create: { width: 3000, height: 4200, channels: 3, background: blue } }, left: 3000, top: 0 };
  const buffer = await filled(6000, 4200, red)
    .composite([half])
    .removeAlpha()
    .avif({ effort: 0, bitdepth: 10 })
    .toBuffer();
  await expect(server.makeTable(buffer)).rejects.toThrow(/26 megapixels.*at most 25/);
  const gm = await newPerson();
  const expectHalves = async () => {
    await sharpPicture(gm);
    const redder = async () =>
      (
        await coloursAt(gm, [
          [4.5, 7.5],
          [15.5, 7.5],
        ])
      ).map(([r, , b]) => r > b);
    await expect.poll(redder).toEqual([true, false]);
  };

  await gm.goto(server.hostUrl);
  await button(gm, "New table").click();
  await gm
    .getByRole("dialog")
    .locator("input[type=file]")
    .setInputFiles({ name: "Moor 20x14.avif", mimeType: "image/avif", buffer });
  await button(gm, "Make the table").click();
  await button(gm, "Done").click();
  await expectHalves();

  await gm.getByRole("tab", { name: "Scenes" }).waitFor();
  await give(gm, "drop", "Heath 20x14.avif", buffer);
  await gm.getByRole("button", { name: /^A map/ }).click();
  await expect(gm.getByRole("dialog")).toContainText(/Heath.*20 by 14 spaces.*300 pixels/);
  await button(gm, "Done").click();
  await expectHalves();
});

test("a picture of 9046 by 12050 draws to its corners where textures stop at 4096", async ({ server, newPerson }) => {
  const [width, height, pixels] = [9046, 12050, 9046 / 20];
  const inks = [
    [230, 30, 30],
    [30, 230, 30],
    [30, 30, 230],
    [230, 230, 30],
  ];
  const corners = [
    [0, 0],
    [19, 0],
    [0, 25],
    [19, 25],
  ];
  const side = Math.floor(pixels);
  const patches = corners.map(([column, row], i) => ({
    input: { create: { width: side, height: side, channels: 3, background: `rgb(${inks[i]})` } },
    left: Math.round(column * pixels),
    top: Math.round(row * pixels),
  }));
  const image = await filled(width, height, "#808080").composite(patches).jpeg({ optimiseCoding: false }).toBuffer();
  const resolution = { map_size: { x: 20, y: height / pixels }, pixels_per_grid: pixels };
  const { gmUrl } = await server.makeTable({ resolution, image: image.toString("base64") });

  const gm = await newPerson();
  await gm.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    const { getParameter, texImage2D } = prototype;
    prototype.getParameter = function (name) {
      window.gl = this;
      return name === this.MAX_TEXTURE_SIZE ? 4096 : getParameter.call(this, name);
    };
    prototype.texImage2D = function (...values) {
      const [wide, high] = values.length > 6 ? values.slice(3, 5) : [values[5].width, values[5].height];
      if (Math.max(wide, high) > 4096) throw new Error(`A texture of ${wide} by ${high}`);
      return texImage2D.apply(this, values);
    };
  });
  await openAsGm(gm, gmUrl);
  await sharpPicture(gm);

  // Each corner's colour fills its own space, and stops at the grid line.
  const inside = corners.flatMap(([column, row]) => [0.2, 0.8].map((share) => [column + share, row + share]));
  const beside = corners.map(([column, row]) => [column === 0 ? 1.2 : 18.8, row + 0.5]);
  const cornersDrawn = async () => {
    const colours = await coloursAt(gm, [...inside, ...beside]);
    const hue = (colour) => colour.slice(0, 3).map((value) => Number(value - Math.min(...colour.slice(0, 3)) > 60));
    const wanted = [...inks.flatMap((ink) => [hue(ink), hue(ink)]), ...beside.map(() => [0, 0, 0])];
    return colours.every((colour, i) => near(hue(colour), wanted[i], 0));
  };
  await expect.poll(cornersDrawn).toBe(true);
  expect(Number(await gm.getByTestId("board").getAttribute("data-tiles"))).toBeLessThan(10);

  await gm.evaluate(async () => {
    const [lose, { canvas }] = [window.gl.getExtension("WEBGL_lose_context"), window.gl];
    const after = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
    await Promise.all([after("webglcontextlost"), lose.loseContext()]);
    await Promise.all([after("webglcontextrestored"), lose.restoreContext()]);
  });
  await expect.poll(cornersDrawn).toBe(true);
});
