import { button, expect, joinAs, logOf, openAsGm, test } from "../harness";

const fighter = (name: string, at: number[], side: string, initiative: number, attack: object, more = {}) => ({
  id: name,
  at,
  side,
  sheet: { max_hp: 14, ac: 12, initiative, attacks: [{ bonus: 4, damage: "1d4", ...attack }], ...more },
});

const AMBUSH = {
  game: "d20",
  grid: { kind: "square", columns: 14, rows: 7, feet: 5 },
  walls: [{ from: [10, 0], to: [10, 7], kind: "fence" }],
  tokens: [
    fighter("Slinger", [8, 2], "monsters", 40, { name: "Sling", reach: 0, range: 90 }),
    fighter("Brute", [6, 5], "monsters", 20, { name: "Club" }, { traits: [{ name: "Wary", text: "Afraid of fire" }] }),
    fighter("Wren", [2, 3], "party", 0, { name: "Bow", damage: "1d10+3", reach: 0, range: 90 }, { max_hp: 24 }),
    fighter("Pell", [1, 5], "party", -20, { name: "Knife" }, { max_hp: 20 }),
  ],
};

test("a fight is tried, and then its monsters play themselves", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(AMBUSH);
  const gm = await openAsGm(await newPerson(), gmUrl);
  const player = await joinAs(await newPerson(), playerUrl, "Ada", "Wren");
  const [trial, proposal, bar] = ["Try this fight", "Proposed turn", "Encounter"].map((name) =>
    gm.getByRole("region", { name }),
  );

  await test.step("the trial can be cancelled, and runs again on a change", async () => {
    // With its script held back, the worker can't finish first.
    await gm.route(/worker[^/]*\.js$/, () => {}, { times: 1 });
    await button(gm, "Try this fight").click();
    await button(gm, "Cancel").click();
    await expect(trial.getByRole("status")).toHaveText("0 fights: too few to tell");
    await gm.unrouteAll();
    await button(gm, "Run again").click();
    await expect(trial).toContainText(/The party wins >?\d+%/, { timeout: 60_000 });
    await expect(trial.getByRole("table", { name: "Each hero's risk" })).toContainText("Wren");
    await expect(trial).toContainText("Left out: 1");
    await expect(logOf(gm)).not.toContainText("Initiative");
    await button(gm, "Start encounter").click();
    await expect(proposal).toContainText("Behind the fence, then shoots");
    await Promise.all([
      gm.waitForEvent("worker"),
      proposal.getByRole("combobox", { name: "Temper" }).selectOption("Guard"),
    ]);
    await trial.getByRole("button", { name: "Close" }).click();
    await expect(proposal).toContainText("Shoots");
    await proposal.getByRole("combobox", { name: "Temper" }).selectOption("Skirmish");
    await expect(proposal).toContainText("Behind the fence");
  });

  await test.step("they play until a player's turn, and are undone in one step", async () => {
    await button(gm, "Play the monsters").click();
    await expect(player).toHaveTitle(/Your turn/, { timeout: 20_000 });
    await expect(logOf(player)).toContainText(/Slinger → .*Brute → /s);
    await expect(player.getByRole("region", { name: "Proposed turn" })).toHaveCount(0);
    await expect(proposal).toHaveCount(0);
    await gm.keyboard.press("ControlOrMeta+z");
    await expect(bar).toContainText("Slinger's turn");
    await expect(logOf(player).getByRole("deletion")).toContainText(["Slinger →", "Brute →"]);
  });

  await test.step("a touch stops them, and one key plays one turn", async () => {
    await gm.keyboard.press("Shift+Y");
    await expect(button(gm, "Stop")).toBeVisible();
    await gm.keyboard.press("Escape");
    await expect(button(gm, "Accept")).toBeVisible();
    // On a slow machine, the first turn may have ended before the touch.
    if ((await bar.textContent())?.includes("Slinger's turn")) await gm.keyboard.press("y");
    await expect(bar).toContainText("Brute's turn");
    await expect(button(gm, "Accept")).toBeVisible();
  });

  await test.step("it is handed the hero of a player who has gone", async () => {
    await player.close();
    await button(gm, "End turn").click();
    await button(gm, "Play Wren for them").click();
    await button(gm, "Accept").click();
    await expect(logOf(gm)).toContainText("Wren →");
  });
});
