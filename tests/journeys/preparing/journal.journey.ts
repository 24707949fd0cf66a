import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import sharp from "sharp";
import { button, expect, joinAs, logOf, openAsGm, PHONE, say, test } from "../harness";
import { audit } from "../harness/audit";

const INN = {
  grid: { kind: "square", columns: 10, rows: 8, feet: 5 },
  tokens: [{ id: "k", name: "Knight", at: [1, 3], side: "party" }],
  notes: [{ at: [5.5, 4.5], text: "Cellar\nThe third step gives way." }],
};

const LETTER = `## At dusk
> Come to the **mill**, and bring nobody.

The stair to the [[Cellar]] does 2d6+1 harm. <b>Run</b> ![a map](https://example.invalid/map.png)`;

const windowOf = (page: Page) => page.getByRole("region", { name: "Page", exact: true });
const editorOf = (page: Page) => page.getByRole("textbox", { name: "Page text" });

test("a GM prepares a handout, shows it, and writes in it with a player who is offline", async ({
  server,
  newPerson,
}) => {
  const { gmUrl, playerUrl } = await server.makeTable(INN);
  const gm = await openAsGm(await newPerson(), gmUrl);
  const ada = await joinAs(await newPerson(PHONE), playerUrl, "Ada", "Knight");
  const complaints: string[] = [];
  for (const page of [gm, ada]) {
    page.on("console", (message) => /Content.Security/.test(message.text()) && complaints.push(message.text()));
  }

  await test.step("the GM writes a page with a picture, a link and a roll", async () => {
    await gm.getByRole("tab", { name: "Journal" }).click();
    await button(gm, "New page").click();
    await gm.getByRole("textbox", { name: "Title" }).fill("The miller's letter");
    await editorOf(gm).waitFor();
    await gm.keyboard.press("Enter");
    await gm.keyboard.insertText(LETTER);
    const buffer = await sharp({ create: { width: 300, height: 90, channels: 3, background: "teal" } })
      .png()
      .toBuffer();
    await windowOf(gm).locator("input[type=file]").setInputFiles({ name: "seal.png", mimeType: "image/png", buffer });
    await expect(editorOf(gm)).toContainText("![](picture:");
    await audit(gm, "Writing a page", ".page-window, .panel");
    await button(gm, "Done").click();
    await button(gm, "2d6+1").click();
    await expect(logOf(gm)).toContainText("2d6+1");
    await audit(gm, "Reading a page", ".page-window");
    await button(gm, "Cellar").click();
    await expect(windowOf(gm)).toContainText("The third step gives way.");
    await button(gm, "Back").click();
  });

  await test.step("shown to a player, it holds nothing of the GM's other pages, and can be opened again", async () => {
    await button(gm, "Show").click();
    await gm.getByRole("menuitem", { name: "Show to Ada" }).click();
    await expect(windowOf(ada).locator("img")).toHaveJSProperty("naturalWidth", 300);
    await expect(windowOf(ada)).toContainText("The stair to the Cellar does 2d6+1 harm. <b>Run</b> a map");
    await expect(button(ada, /^(Cellar|Edit)$/)).toHaveCount(0);
    await expect(logOf(ada)).not.toContainText("2d6+1");
    await audit(ada, "A handout", ".page-window");
    await button(gm, "Stop showing").click();
    await expect(windowOf(ada)).toBeHidden();
    await button(ada, "Unfold the panel").click();
    await ada.getByRole("tab", { name: "Journal" }).click();
    await expect(ada.getByRole("navigation", { name: "Pages" }).getByRole("listitem")).toHaveCount(1);
    await audit(ada, "The journal", ".panel");
    await button(ada, /^The miller's letter/).click();
  });

  await test.step("both write in it, one of them offline", async () => {
    await button(gm, /^Share/).click();
    await gm.getByRole("radiogroup", { name: "Ada" }).getByRole("radio", { name: "Write" }).click();
    await audit(gm, "Sharing a page", ".scrim");
    await button(gm, "Close").click();
    for (const page of [gm, ada]) await button(page, "Edit").click();
    await editorOf(ada).press("ControlOrMeta+End");
    await ada.keyboard.type("Live.");
    await expect(editorOf(gm)).toContainText("Live.");
    await audit(ada, "Writing a page", ".page-window");

    await ada.context().setOffline(true);
    await expect(ada.getByText("Offline.").first()).toBeAttached();
    await ada.keyboard.type(" Ada was here.");
    await editorOf(gm).press("ControlOrMeta+Home");
    await gm.keyboard.type("See [[Cel");
    await gm.getByRole("option", { name: "Cellar" }).click();
    await gm.keyboard.press("Enter");
    await expect(editorOf(gm)).not.toContainText("Ada was here.");
    await ada.context().setOffline(false);
    for (const page of [gm, ada])
      await expect(editorOf(page)).toContainText(/^See \[\[Cellar\]\].*Live\. Ada was here\.$/);
    await editorOf(gm).press("ControlOrMeta+z");
    await expect(editorOf(ada)).not.toContainText("See [[Cellar]]");
    await expect(editorOf(ada)).toContainText("Ada was here.");
    for (const page of [gm, ada]) await button(page, "Close the page").click();
  });

  await test.step("the palette finds a page by its words", async () => {
    await gm.keyboard.press("ControlOrMeta+k");
    await gm.getByRole("combobox").fill("third step");
    await expect(gm.getByRole("menuitem")).toHaveText([/^Cellar/]);
    await audit(gm, "Finding a page", ".scrim");
    await gm.getByRole("menuitem").click();
    await expect(windowOf(gm)).toContainText("The third step gives way.");
  });

  await test.step("a whisper isn't lost under later lines, and the log can be searched and saved", async () => {
    await button(ada, "Fold the panel").click();
    for (const text of ["/w Ada Trust nobody", "Night falls."]) await say(gm, text);
    await expect(logOf(ada)).toContainText("Night falls.");
    await audit(ada, "An unseen whisper", ".panel");
    await button(ada, "New whisper from GM").click();
    await expect(logOf(ada).getByText("Trust nobody")).toBeInViewport();
    await button(ada, "Search the log").click();
    await ada.getByRole("textbox", { name: "Search the log" }).fill("trust");
    await expect(logOf(ada)).not.toContainText("Searching");
    await expect(logOf(ada).locator(".line")).toHaveText([/Trust nobody/]);
    await audit(ada, "Searching the log", ".panel");
    const download = ada.waitForEvent("download");
    await button(ada, "Save these lines as Markdown").click();
    expect(await readFile(await (await download).path(), "utf8")).toMatch(/\*\*GM\*\*: Trust nobody\n$/);
  });

  await test.step("a log that is scrolled up stays put, and counts what has come", async () => {
    await say(ada, "Once upon a time. ".repeat(60));
    await expect(logOf(gm)).toContainText("Once upon");
    await logOf(gm).getByText("Ada joined").scrollIntoViewIfNeeded();
    await say(ada, "The end.");
    await expect(logOf(gm)).toContainText("The end.");
    await expect(logOf(gm).getByText("Ada joined")).toBeInViewport();
    await audit(gm, "A new line", ".panel");
    await button(gm, "1 new line").click();
    await expect(logOf(gm).getByText("The end.")).toBeInViewport();
  });
  expect(complaints).toEqual([]);
});
