import sharp from "sharp";
import { button, expect, joinAs, logOf, onHost, say, test } from "../harness";

test("the host makes, reopens, exports, restores and deletes tables", async ({ server, newPerson }) => {
  const host = await newPerson();
  const rows = (name: string) =>
    host.getByRole("list", { name: "Your tables" }).getByRole("listitem").filter({ hasText: name });
  const fromMenu = async (name: string, item: string) => {
    await rows(name).first().getByRole("button", { name: /^More/ }).click();
    await host.getByRole("menuitem", { name: item }).click();
  };
  const openFile = async (file) => {
    await button(host, "Open a file").waitFor();
    await host.locator(".starts input[type=file]").setInputFiles(file);
  };

  await test.step("a file that can't be read names the cause", async () => {
    await host.goto(onHost(server.hostUrl));
    await openFile({ name: "cave.mp4", mimeType: "video/mp4", buffer: Buffer.from("\0\0\0 ftypisom") });
    expect(host.url()).not.toContain(server.hostKey);
    await button(host, "Make the table").click();
    await expect(host.getByRole("alert")).toContainText("a video");
    await button(host, "Close").click();
    await openFile({ name: "cave.json", mimeType: "application/json", buffer: Buffer.from('{"grid": {"kind": "sq') });
    await button(host, "Make the table").click();
    await expect(host.getByRole("dialog", { name: "New table" }).getByRole("alert")).toContainText("JSON");
    await button(host, "Close").click();
  });

  const buffer = await sharp({ create: { width: 350, height: 200, channels: 3, background: "#687" } })
    .png()
    .toBuffer();

  await test.step("a picture that is cut short leaves no table", async () => {
    await openFile({ name: "torn.png", mimeType: "image/png", buffer: buffer.subarray(0, buffer.length / 2) });
    await button(host, "Make the table").click();
    await expect(host.getByRole("alert").filter({ hasText: "No table was made" })).toContainText(/torn.png.*cut short/);
    await expect(rows("torn")).toHaveCount(0);
  });

  await test.step("a picture, giving its columns", async () => {
    await openFile({ name: "moor.png", mimeType: "image/png", buffer });
    await host.getByRole("textbox", { name: "Name" }).fill("The <b>moor</b>");
    await host.getByRole("checkbox", { name: "Find the grid" }).uncheck();
    await host.getByRole("spinbutton", { name: "Columns" }).fill("7");
    await button(host, "Make the table").click();
    await expect(host.getByRole("dialog", { name: "Map imported" })).toContainText("7 by 4 spaces");
    await button(host, "Done").click();
    await host.getByRole("tab", { name: "Scenes" }).click();
    await expect(host.getByRole("list", { name: "Scenes" }).getByRole("listitem")).toHaveText([/7 × 4.*Players here/]);
    await expect(host.getByRole("heading", { level: 1 })).toHaveText("The <b>moor</b>");
    await say(host, "Mist rises");
    await expect(logOf(host)).toContainText("Mist rises");
  });

  await test.step("the GM's key leaves the address, which still opens the GM's seat", async () => {
    const bookmark = host.url();
    expect(bookmark).not.toContain("key=");
    await button(host, "Invite").click();
    const invitation = await host.getByRole("textbox", { name: "Player link" }).inputValue();
    await host.goto("about:blank");
    await joinAs(host, invitation, "Me, testing");
    await button(host, "Just watch").click();
    await host.goto("about:blank");
    await host.goto(bookmark);
    await expect(button(host, "Invite")).toBeVisible();
  });

  await test.step("an export opens as a new table", async () => {
    await host.goto(server.origin);
    const [download] = await Promise.all([host.waitForEvent("download"), fromMenu("moor", "Export")]);
    expect(download.suggestedFilename()).toMatch(/\.sightline$/);
    await openFile(await download.path());
    await button(host, "Make the table").click();
    await expect(logOf(host)).toContainText("Mist rises");
  });

  await test.step("a snapshot is restored beside its table", async () => {
    await host.goto(server.origin);
    await fromMenu("moor", "Snapshots");
    await button(host, "Take a snapshot now").click();
    await host
      .getByRole("button", { name: /^Restore/ })
      .first()
      .click();
    await expect(logOf(host)).toContainText("Mist rises");
    await host.goto(server.origin);
    await expect(rows("moor")).toHaveCount(3);
  });

  await test.step("a table is deleted, and another opens in a browser that has forgotten it", async () => {
    await fromMenu("moor", "Delete");
    await button(host, "Delete the table").click();
    await expect(rows("moor")).toHaveCount(2);
    await host.evaluate(() => localStorage.clear());
    await rows("moor").last().getByRole("button", { name: /^Open/ }).click();
    await expect(button(host, "Invite")).toBeVisible();
  });
});
