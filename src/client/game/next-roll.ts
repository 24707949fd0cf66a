import { isRefusal } from "../../refusal";
import { GM_MODIFIER } from "../../rules/rolls";
import type { NextRoll, TargetOverrides } from "../../table/records/play";
import type { TokenView } from "../../table/view/records";
import type { TableClient } from "../table-client";
import { acting, dropAction } from "./acting";

/** All that this person may know of what the GM has set for a token's next roll, on both of its sides. */
export function nextRollOf(
  client: TableClient,
  token: TokenView,
): (NextRoll & { perTarget?: TargetOverrides[] }) | undefined {
  const defences = [...client.records.on("tokens", token.scene).values()].flatMap(({ id, nextDefences = [] }) =>
    nextDefences.filter(({ by }) => by === token.id).map((defence) => ({ ...defence, target: id })),
  );
  if (defences.length === 0) return token.nextRoll;
  const perTarget = defences.map(({ target, overrides }) => ({ target, overrides }));
  return { choices: {}, overrides: {}, ...token.nextRoll, action: defences[0].action, perTarget };
}

/** Leaves the action that the GM has set up for the token's player to roll. */
export async function leaveToPlayer(client: TableClient): Promise<void> {
  const current = acting(client);
  if (!current || isRefusal(current.aimed)) return;
  const { action, choices, overrides } = current.aimed.intent;
  const perTarget = current.aimed.targets.map(({ token, overrides }) => ({ target: token.id, overrides }));
  const roll = { token: current.token.id, action, choices, overrides, perTarget };
  if ((await client.run({ type: "set-next-roll", ...roll })).ok) dropAction(client);
}

/** Sets the GM's own modifier, which any roll takes, and keeps the rest. */
export function setOwnModifier(client: TableClient, token: TokenView, value: number): void {
  const next = nextRollOf(client, token) ?? { choices: {}, overrides: {} };
  const { [GM_MODIFIER]: _, ...others } = next.overrides;
  const overrides = value === 0 ? others : { ...others, [GM_MODIFIER]: value };
  void client.run({ type: "set-next-roll", token: token.id, ...next, overrides });
}

export function clearNextRoll(client: TableClient, token: TokenView): void {
  void client.run({ type: "set-next-roll", token: token.id, choices: {}, overrides: {} });
}
