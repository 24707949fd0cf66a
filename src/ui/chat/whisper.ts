import type { TableClient } from "../../client/table-client";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import { type Addressee, readWhisper, type Whisper } from "../../table/chat/address";
import { parseChat } from "../../table/chat/parse";
import { isWhisper } from "../../table/chat/reading";

const WHISPER = /^(\/w(?:hisper)?\s+)(.*)$/is;
const REPLY = /^\s*\/reply(?:\s+|$)/i;

/** The ways to finish the name in a whisper that is being typed. One that starts another name gets a colon. */
export function completeWhisper(text: string, names: readonly string[]): { name: string; text: string }[] {
  const [, command, begun] = WHISPER.exec(text) ?? [];
  if (command === undefined) return [];
  const starts = (long: string, short: string): boolean => long.toLowerCase().startsWith(short.toLowerCase());
  return [...new Set(names)]
    .filter((name) => starts(name, begun))
    .map((name) => {
      const unclear = names.some((other) => starts(other, `${name} `) || starts(name, `${other} `));
      return { name, text: `${command}${name}${unclear ? ":" : ""} ` };
    });
}

/** The seat behind the latest whisper that this person can see. */
export function lastWhisperer({ records, you }: TableClient): string | undefined {
  const heard = [...records.all("log").values()].filter((line) => isWhisper(line) && line.seat !== you?.id);
  return heard.sort((a, b) => a.order - b.order).at(-1)?.seat;
}

/** Whom a line goes to, if it is a whisper. A `/reply` is for the seat `answering`. */
export function whisperIn(
  text: string,
  names: readonly Addressee[],
  sender: string,
  answering: string | undefined,
): Whisper | Refusal | undefined {
  if (REPLY.test(text)) {
    if (!answering) return refuse("no-whisper", "There is no recent whisper to answer. Use /w and a name.");
    return { to: { gm: false, seats: [answering] }, message: text.replace(REPLY, "") };
  }
  const said = parseChat(text);
  return !isRefusal(said) && said.kind === "whisper" ? readWhisper(said.text, names, sender) : undefined;
}
