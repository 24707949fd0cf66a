import AxeBuilder from "@axe-core/playwright";
import { CRYPT, paintCrypt } from "../../../src/tracing/tracing.testkit";
import { clickMap, dragMap, expect, joinAs, openAsGm, pickTool, square, test, tokensOf } from "../harness";

test("a GM draws three walls, the rest are found, and a hero sees only as far as they allow", async ({
  server,
  newPerson,
}) => {
  const { gmUrl, playerUrl } = await server.makeTable(await paintCrypt());
  const gm = await openAsGm(await newPerson(), gmUrl);
  const press = (name: string) => gm.getByRole("button", { name, exact: true }).click();
  const proposal = gm.getByRole("region", { name: "Proposal" });

  await test.step("the walls are proposed, and accepted with their door", async () => {
    await pickTool(gm, "Walls");
    for (const { from, to } of CRYPT.examples) await dragMap(gm, [from, to]);
    await press("Find the rest");
    await expect(proposal).toContainText("0 doors, 4 rooms closed", { timeout: 60_000 });
    const { violations } = await new AxeBuilder({ page: gm }).include(".bar").analyze();
    expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
    await clickMap(gm, [7, 2.5]);
    await expect(proposal).toContainText("1 door, 4 rooms closed");
    await press("Accept");
    await expect(proposal).toBeHidden();
    await pickTool(gm, "Walls");
    await press("Reveal by sight");
  });

  await test.step("nothing shows through them, until the door is opened", async () => {
    for (const [name, at] of [
      ["Wren", square(2, 4)],
      ["Cellar rat", square(9, 2)],
      ["Goblin", square(9, 7)],
    ]) {
      await press("Add token");
      await gm.getByRole("dialog").getByRole("button", { name, exact: true }).click();
      await press("Place by clicking");
      await expect(gm.getByRole("dialog")).toBeHidden();
      await clickMap(gm, at);
      await expect(tokensOf(gm)).toContainText(name);
      await press("Done");
    }
    const player = await joinAs(await newPerson(), playerUrl, "Mira", "Wren");
    await dragMap(player, [square(2, 4), square(4, 4), square(6, 2)]);
    await expect(tokensOf(player)).toContainText("Wren");
    await expect(tokensOf(player)).not.toContainText("Cellar rat");
    await clickMap(player, [7, 2.5]);
    await expect(tokensOf(player)).toContainText("Cellar rat");
    await expect(tokensOf(player)).not.toContainText("Goblin");
  });
});
