import { button, clickMap, expect, joinAs, logOf, openAsGm, pickTool, say, test } from "../harness";

const HALL = {
  grid: { kind: "square", columns: 10, rows: 8, feet: 5 },
  walls: [{ from: [5, 3], to: [5, 4], kind: "door" }],
  tokens: [{ id: "a", name: "Archer", at: [1, 2], side: "party" }],
};

test("keys, fields and the chat box do what they say", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(HALL);
  const gm = await openAsGm(await newPerson(), gmUrl);
  const ada = await newPerson();
  await ada.route("**/NewCharacterDialog-*.js", (route) => route.abort());
  await ada.route("**/*.js", (route) => (route.request().method() === "HEAD" ? route.abort() : route.fallback()));
  await joinAs(ada, playerUrl, "Ada");

  await test.step("a dialog that couldn't be fetched opens once it can", async () => {
    await button(ada, "New character").click();
    await expect(ada.getByText("That couldn't be opened.").first()).toBeVisible();
    await ada.unrouteAll();
    await button(ada, "New character").click();
    await button(ada, "Close").click();
    await button(ada, "Play as Archer").click();
  });

  await test.step("a reply goes to the whisper that it was begun for", async () => {
    await say(gm, "/w Ada trust nobody");
    await expect(logOf(ada)).toContainText("trust nobody");
    const chat = ada.getByRole("textbox", { name: "Chat" });
    await chat.fill("/reply not even Bo?");
    const bo = await joinAs(await newPerson(), playerUrl, "Bo");
    await say(bo, "/w Ada hello");
    await expect(logOf(ada)).toContainText("hello");
    await expect(ada.locator(".chat-note")).toHaveText("Whisper to GM");
    await chat.press("Enter");
    await expect(logOf(gm)).toContainText("not even Bo?");
    await say(ada, "/r 1d8[fire] + 3d6>4 + 2dF");
    await expect(logOf(bo)).toContainText("counting dice above 4");
    await expect(logOf(bo)).not.toContainText("not even Bo?");
    await bo.close();
    await chat.press("Escape");
  });

  await test.step("a check is called and rolled by key", async () => {
    await gm.locator(".map").press("Shift+K");
    await button(gm, "Ask them to roll").click();
    const card = ada.getByRole("heading", { name: "The GM asks Archer" });
    await expect(card).toBeVisible();
    await ada.keyboard.press("k");
    await expect(card).toBeHidden();
  });

  await test.step("a door becomes a window from its own menu", async () => {
    await clickMap(gm, [5, 3.5], { button: "right" });
    await gm.getByRole("menuitem", { name: "Make it a window" }).click();
    await gm.locator(".map").press("Shift+O");
    await expect(gm.getByRole("combobox", { name: "Kind" }).locator(":checked")).toHaveText("Window");
  });

  await test.step("a typed radius is one step to undo", async () => {
    await pickTool(gm, "Lights");
    await clickMap(gm, [3.5, 5.5]);
    const radius = gm.getByRole("spinbutton", { name: "Radius in feet" });
    await radius.clear();
    await radius.pressSequentially("355\n");
    await gm.locator(".map").press("Control+z");
    await expect(radius).toHaveValue("20");
  });
});
