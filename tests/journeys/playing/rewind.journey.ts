import { button, dragMap, expect, joinAs, logOf, openAsGm, square, test, tokensOf } from "../harness";

const DUEL = {
  grid: { kind: "square", columns: 8, rows: 5, feet: 5 },
  tokens: [
    { id: "a", name: "Archer", at: [1, 2], side: "party" },
    { id: "b", name: "Brute", at: [5, 2], side: "monsters" },
  ],
};

test("a mistake is played on through a round's end, rewound and redone", async ({ server, newPerson }) => {
  const { gmUrl, playerUrl } = await server.makeTable(DUEL);
  const gm = await openAsGm(await newPerson(), gmUrl);
  const player = await joinAs(await newPerson(), playerUrl, "Ada", "Archer");
  const bar = player.getByRole("region", { name: "Encounter" });
  const struck = logOf(player).getByRole("deletion");
  const dialog = gm.getByRole("dialog", { name: "Rewind play?" });
  await button(gm, "Start encounter").click();
  const first = await gm.getByRole("list", { name: "Turn order" }).locator("[aria-current=true]").textContent();
  if (first?.includes("Brute")) await button(gm, "End turn").click();
  await expect(player).toHaveTitle(/Your turn/);

  await dragMap(player, [square(1, 2), square(4, 2)]);
  await button(player, "Actions for Brute").click();
  await player.getByRole("menuitem", { name: "Attack Brute" }).click();
  await expect(logOf(gm)).toContainText("Archer → Brute");
  await button(player, "End turn").click();
  await expect(gm.getByRole("region", { name: "Encounter" })).toContainText("Brute's turn");
  await button(gm, "End turn").click();
  await expect(bar).toContainText("Round 2");

  await test.step("the move's undo offers the rewind, and lists it", async () => {
    await button(gm, "Undo: Archer moves 3 spaces").click();
    await expect(dialog.getByRole("listitem")).toHaveText([
      /A move/,
      /Archer → Brute/,
      /end of a turn/,
      /end of a turn/,
    ]);
    await button(gm, "Rewind").click();
    await expect(bar).toContainText("Round 1");
    await expect(bar).toContainText("Move 6 · 1 action");
    await expect(tokensOf(player)).toContainText("4 spaces east");
    await expect(struck).toContainText(["Archer moves 3 spaces", "Archer → Brute", "Round 2"]);
  });

  await test.step("it is redone, and play is rewound to a line", async () => {
    await button(gm, /^Redo what was taken back/).click();
    await expect(bar).toContainText("Round 2");
    await expect(struck).toHaveCount(0);
    await button(gm, "Rewind to: Archer moves 3 spaces").click();
    await button(gm, "Rewind").click();
    await expect(bar).toContainText("Move 3 · 1 action");
  });
});
