import { expect, joinAs, LAN_HOST, logOf, onHost, openAsGm, say, test, tokensOf } from "../harness";

const MARKUP = `<img src=x onerror="alert(1)">`;

test("over plain HTTP, text stays text, nothing breaks the policy, and a page outlives its server", async ({
  server,
  newPerson,
}) => {
  const { gmUrl, playerUrl } = await server.makeTable({
    grid: { kind: "square", columns: 6, rows: 4, feet: 5 },
    tokens: [{ id: "a", name: MARKUP, at: [1, 1], side: "party" }],
  });
  const [gm, player] = [await newPerson(), await newPerson()];
  const violations: string[] = [];
  for (const page of [gm, player]) {
    await page.exposeFunction("violated", (what: string) => violations.push(what));
    await page.addInitScript(
      "addEventListener('securitypolicyviolation', (e) => violated(e.violatedDirective + e.sourceFile))",
    );
  }
  await openAsGm(gm, onHost(gmUrl, LAN_HOST));
  await joinAs(player, onHost(playerUrl, LAN_HOST), MARKUP, MARKUP);

  await server.stop("SIGTERM");
  await expect(player.getByText("Offline.")).toBeVisible();
  await say(player, `said ${MARKUP}`);
  await expect(player.getByText("1 action will be sent when it is back.")).toBeVisible();
  await server.start();

  for (const page of [gm, player]) {
    await expect(logOf(page).getByText(`said ${MARKUP}`)).toHaveCount(1);
    await expect(tokensOf(page)).toContainText(MARKUP);
    await expect(page.locator("img[onerror]")).toHaveCount(0);
  }
  await expect(player.getByText("Offline.")).toBeHidden();
  expect(violations).toEqual([]);
});

test("a player whose browser forgot her is let back into her seat, and can give her character back", async ({
  server,
  newPerson,
}) => {
  const { gmUrl, playerUrl } = await server.makeTable({
    grid: { kind: "square", columns: 6, rows: 4, feet: 5 },
    tokens: [{ id: "a", name: "Wren", at: [1, 1], side: "party" }],
  });
  const gm = await openAsGm(await newPerson(), gmUrl);
  await (await joinAs(await newPerson(), playerUrl, "Ana", "Wren")).close();
  await expect(gm.getByRole("button", { name: /^Who is here/ })).not.toHaveAccessibleName(/Ana/);

  const ana = await newPerson();
  await ana.goto(playerUrl);
  await expect(ana.getByRole("button", { name: "I'm Ana" })).toBeVisible();
  await joinAs(ana, playerUrl, "ana");
  await gm.getByRole("button", { name: "Let in Ana" }).click();
  await ana.getByRole("button", { name: /^Who is here: Ana,/ }).click();
  await ana.getByRole("button", { name: "Give back Wren" }).click();
  await expect(ana.getByRole("heading", { name: "Your characters" })).toBeHidden();
  await ana.keyboard.press("Escape");
  await expect(ana.getByRole("button", { name: "Play as Wren" })).toBeVisible();
});

test("a browser that is too old is told what it needs", async ({ server, newPerson }) => {
  const page = await newPerson();
  await page.addInitScript("delete Array.prototype.toSorted");
  await page.goto((await server.makeTable()).playerUrl);
  await expect(page.getByRole("alert")).toContainText("too old");
});
