import type { Choices } from "../../rules/fields";
import type { ActionSpec, Track } from "../../rules/game";
import type { LogLine } from "../../table/log";
import type { TableClient } from "../table-client";
import { rulesOf } from "./acting";

export type HealthChange = "harm" | "heal";

/** The selected tokens that this seat plays. */
export function ownSelection(client: TableClient): string[] {
  return client.selected.filter((token) => client.controls(token)).map(({ id }) => id);
}

/** The game's way to harm or heal, if this seat may use it on the selection. */
export function healthSpec(client: TableClient, kind: HealthChange): ActionSpec | undefined {
  const rules = ownSelection(client).length > 0 ? rulesOf(client) : undefined;
  return rules?.game.checks(rules.options).find(({ id, gmOnly }) => id === kind && (client.isGm || !gmOnly));
}

/** A leading minus means harm and a plus healing, of all that follows: `-2d6+3` harms by 2d6+3. */
export function readAmount(typed: string): { kind?: HealthChange; amount: string } {
  const [, sign, amount] = /^([-−–+]?)\s*(.*)$/s.exec(typed.trim()) ?? ["", "", ""];
  return { kind: sign ? (sign === "+" ? "heal" : "harm") : undefined, amount };
}

export async function changeSelected(
  client: TableClient,
  kind: HealthChange,
  amount: string,
  choices?: Choices,
): Promise<boolean> {
  return (await client.run({ type: "change-health", characters: ownSelection(client), kind, amount, choices })).ok;
}

/** `12` writes over a bar, and `-7` or `+3` changes it. On the main one, those are harm and healing by the game's rules. */
export async function typeOnTrack(
  client: TableClient,
  character: string,
  { key, main }: NonNullable<Track["field"]>,
  typed: string,
): Promise<boolean> {
  const { kind, amount } = readAmount(typed);
  if (kind && main) return (await client.run({ type: "change-health", characters: [character], kind, amount })).ok;
  if (!/^\d{1,9}$/.test(amount)) {
    client.toast("Type a whole number, or a change such as -7 or +3.", "bad");
    return false;
  }
  const value = kind === "harm" ? -Number(amount) : Number(amount);
  return (await client.run({ type: "change-track", character, track: key, value, relative: kind !== undefined })).ok;
}

/** The total of a roll that no rule has already applied. */
export function totalToApply({ kind, parts, struck }: LogLine): number | undefined {
  const judged = parts.some((part) => part.kind === "result");
  const total = parts.findLast((part) => part.kind === "total")?.value ?? 0;
  return !struck && (kind === "roll" || (kind === "action" && !judged)) && total >= 1 ? Math.floor(total) : undefined;
}
