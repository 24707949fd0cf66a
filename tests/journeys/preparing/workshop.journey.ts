import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import sharp from "sharp";
import { WebSocket } from "ws";
import { joinTable } from "../../../src/client/connection/admission";
import { connect } from "../../../src/client/connection/connect";
import { described, line, uvtt } from "../../../src/formats/formats.testkit";
import { readAddress } from "../../../src/sync/addresses";
import {
  test as base,
  button,
  clickMap,
  dragMap,
  dropFile,
  expect,
  openAsGm,
  PHONE,
  pickTool,
  square,
  tapMap,
} from "../harness";

/** `saved(gmUrl)` reads what the server holds, as one more GM who only watches. */
const test = base.extend<{ saved(gmUrl: string): Promise<(collection: string) => object[]> }>({
  saved: async ({ server }, use) => {
    const links = [];
    await use(async (gmUrl) => {
      const { tableId, key } = readAddress(gmUrl);
      const arrival = { origin: server.origin, tableId, key };
      const link = connect({ ...arrival, key: await joinTable(arrival), WebSocket });
      links.push(link);
      return (collection) => [...link.records.all(collection).values()];
    });
    for (const link of links) link.close();
  },
});

const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const painted = (terrain) => terrain.map(({ kind, at }) => `${kind} ${at}`).sort();

test("a GM drops a map and prepares it", async ({ server, newPerson, saved }) => {
  const { gmUrl } = await server.makeTable();
  const [gm, all] = await Promise.all([newPerson().then((page) => openAsGm(page, gmUrl)), saved(gmUrl)]);
  const walls = () => described(all("walls"));

  await test.step("the map arrives with its wall, and a summary", async () => {
    const picture = sharp({ create: { width: 1120, height: 840, channels: 3, background: "#6b7a5a" } });
    const image = (await picture.png().toBuffer()).toString("base64");
    const map = uvtt({ line_of_sight: [line(12, 4, 12, 7), line(12, 7.3, 12, 10)], image }, [0, 0], [16, 12]);
    await expect(button(gm, "Build the map")).toBeVisible();
    await dropFile(gm, "Mill yard.dd2vtt", JSON.stringify(map));
    const summary = gm.getByRole("dialog", { name: "Map imported" });
    await expect(summary).toContainText("16 by 12 spaces");
    await expect(summary).toContainText("2 walls");
    await button(gm, "Done").click();
  });

  await test.step("its gap is pointed out and closed", async () => {
    await pickTool(gm, "Walls");
    await expect(gm.getByText("1 gap would leak sight")).toBeVisible();
    await button(gm, "Mend it").click();
    await expect.poll(walls).toContain("wall 12,7 12,7.3");
  });

  await test.step("a room, a chain, and a locked door cut with one drag", async () => {
    await choose(gm, "Room");
    await dragMap(gm, [
      [3.2, 4.1],
      [6.1, 6.9],
    ]);
    await choose(gm, "Line");
    for (const corner of [
      [6, 7],
      [9.1, 9.2],
      [12, 9],
    ])
      await clickMap(gm, corner);
    await gm.keyboard.press("Escape");
    await choose(gm, "Door");
    await dragMap(gm, [
      [6.1, 5],
      [5.9, 6],
    ]);
    await choose(gm, "Edit");
    await clickMap(gm, [6, 5.5]);
    await gm.getByRole("checkbox", { name: "Locked" }).check();
    await expect
      .poll(() => walls().filter((wall) => !wall.startsWith("wall 12")))
      .toEqual([
        "door 6,5 6,6 locked",
        "wall 3,4 3,7",
        "wall 3,4 6,4",
        "wall 3,7 6,7",
        "wall 6,4 6,5",
        "wall 6,6 6,7",
        "wall 6,7 9,9",
        "wall 9,9 12,9",
      ]);
    const { violations } = await new AxeBuilder({ page: gm }).include(".bar").analyze();
    expect(violations.map(({ id }) => id)).toEqual([]);
  });

  await test.step("terrain is filled and brushed, undone and redone", async () => {
    await gm.keyboard.press("b");
    await choose(gm, "Fill");
    await clickMap(gm, square(4, 5));
    await choose(gm, "Brush");
    await choose(gm, "Growth");
    await dragMap(gm, [square(8, 5), square(10, 5)]);
    await expect.poll(() => all("terrain").length).toBe(9 + 3);
    await gm.keyboard.press("ControlOrMeta+z");
    await expect.poll(() => all("terrain").length).toBe(9);
    for (let i = 0; i < 3; i++) await button(gm, "Undo").click();
    await expect.poll(walls).toContain("wall 6,4 6,7");
    expect(all("terrain")).toEqual([]);
    for (let i = 0; i < 4; i++) await button(gm, "Redo").click();
    await expect.poll(() => all("terrain").length).toBe(9 + 3);
    expect(walls()).toContain("door 6,5 6,6 locked");
  });

  await test.step("a zone, a light and a note", async () => {
    await pickTool(gm, "Zones");
    await button(gm, "New zone").click();
    await gm.getByRole("textbox", { name: "Name" }).fill("Mill race");
    await button(gm, "Make and paint it").click();
    await dragMap(gm, [square(8, 7), square(9, 7)]);
    await expect
      .poll(() => all("zones"))
      .toMatchObject([
        {
          name: "Mill race",
          spaces: [
            [8, 7],
            [9, 7],
          ],
        },
      ]);

    await pickTool(gm, "Lights");
    await clickMap(gm, square(4, 5));
    await gm.getByRole("tab", { name: "Journal" }).click();
    await button(gm, "Pin or move notes").click();
    await clickMap(gm, square(3, 9));
    await gm.getByRole("textbox", { name: "Page text" }).fill("The miller has the key.");
    await button(gm, "Done").click();
    await expect(gm.getByRole("navigation", { name: "Pages" })).toContainText("The miller has the key.");
    await expect.poll(() => all("notes").length).toBe(1);
  });

  await test.step("the scene exports as it was made", async () => {
    await gm.keyboard.press("ControlOrMeta+k");
    const download = gm.waitForEvent("download");
    await gm.getByRole("menuitem", { name: "Export scene as a scenario" }).click();
    await button(gm, "Export").click();
    const exported = JSON.parse(await readFile(await (await download).path(), "utf8"));
    expect(described(exported.walls)).toEqual(walls());
    expect(exported).toMatchObject({
      name: "Mill yard",
      lights: [{ at: [4.5, 5.5] }],
      notes: [{ at: [3.5, 9.5], text: "The miller has the key." }],
    });
  });
});

test("two GMs edit one map while one, on a phone, is offline", async ({ server, newPerson, saved }) => {
  const { gmUrl } = await server.makeTable({
    grid: { kind: "square", columns: 10, rows: 10, feet: 5 },
    walls: [{ from: [2, 5], to: [8, 5] }],
  });
  const all = await saved(gmUrl);
  const desk = await openAsGm(await newPerson(), gmUrl);
  const phone = await openAsGm(await newPerson(PHONE), gmUrl);
  await pickTool(desk, "Walls");
  await pickTool(phone, "Walls");

  await phone.context().setOffline(true);
  const offline = phone.getByText("Offline.");
  await expect(offline).toBeVisible();
  await phone.getByRole("radio", { name: "Door" }).tap();
  await tapMap(phone, [4.5, 5]);
  await phone.getByRole("radio", { name: "Line" }).tap();
  for (const corner of [
    [2, 5],
    [2, 8],
    [5, 8],
  ])
    await tapMap(phone, corner);
  await button(phone, "End chain").tap();
  await pickTool(phone, "Terrain");
  await tapMap(phone, square(3, 6));

  await dragMap(desk, [
    [8, 5],
    [8, 8],
  ]);
  await desk.keyboard.press("b");
  await choose(desk, "Growth");
  await clickMap(desk, square(6, 6));
  await expect.poll(() => painted(all("terrain"))).toEqual(["growth 6,6"]);
  expect(described(all("walls"))).toEqual(["wall 2,5 8,5", "wall 8,5 8,8"]);

  await phone.context().setOffline(false);
  await expect(offline).toBeHidden();
  await expect.poll(() => painted(all("terrain"))).toEqual(["growth 6,6", "rubble 3,6"]);
  const merged = ["door 4,5 5,5", "wall 2,5 2,8", "wall 2,5 4,5", "wall 2,8 5,8", "wall 5,5 8,5", "wall 8,5 8,8"];
  expect(described(all("walls"))).toEqual(merged);

  await test.step("each browser holds the other's walls", async () => {
    await desk.keyboard.press("w");
    await choose(desk, "Edit");
    await dragMap(desk, [
      [1, 4],
      [9, 9],
    ]);
    await expect(desk.getByRole("combobox", { name: "6 selected" })).toBeVisible();
    await pickTool(phone, "Walls");
    await phone.getByRole("radio", { name: "Edit" }).tap();
    await tapMap(phone, [8, 6.5]);
    await expect(phone.getByRole("combobox", { name: "1 selected" })).toBeVisible();
  });

  await test.step("undo takes back only one's own work", async () => {
    await button(desk, "Undo").click();
    await button(desk, "Undo").click();
    await expect.poll(() => described(all("walls"))).toEqual(merged.slice(0, -1));
    expect(painted(all("terrain"))).toEqual(["rubble 3,6"]);
  });
});
