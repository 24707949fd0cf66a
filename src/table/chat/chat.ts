import { isRefusal, type Refusal, refuse } from "../../refusal";
import type { TypedRoll } from "../../rules/dice/formula";
import { rollFormula } from "../../rules/dice/roll";
import type { Part } from "../../rules/report";
import { type HandlerResult, type Handlers, overLimit, type RunningCommand } from "../commands/handler";
import { TABLE_LIMITS } from "../limits";
import { type Audience, EVERYONE, GM_ALONE } from "../log";
import type { Wording } from "../log-writer";
import { addressees, describeAddress, readWhisper, type Whisper } from "./address";
import { parseChat, readInlineRolls, type Utterance } from "./parse";

function titleOf({ formula, label }: TypedRoll): string {
  return label ? `${label}: ${formula}` : formula;
}

function rollInline({ context }: RunningCommand, text: string): Part[] | Refusal {
  const pieces = readInlineRolls(text);
  if (isRefusal(pieces)) return pieces;
  if (pieces.filter((piece) => typeof piece !== "string").length > TABLE_LIMITS.inlineRolls) {
    return overLimit(TABLE_LIMITS.inlineRolls, "rolls in one message");
  }
  const parts: Part[] = [];
  for (const piece of pieces) {
    if (typeof piece === "string") {
      parts.push({ kind: "text", text: piece });
      continue;
    }
    const rolled = rollFormula(piece, context.dice);
    if (isRefusal(rolled)) return rolled;
    parts.push({ kind: "text", text: `${titleOf(piece)}:` }, ...rolled.parts);
  }
  return parts;
}

function roll({ context, log, seat }: RunningCommand, said: Utterance & { kind: "roll" }): HandlerResult {
  const rolled = rollFormula(said, context.dice);
  if (isRefusal(rolled)) return rolled;
  const { privacy } = said;
  const wording: Wording = { kind: "roll", title: titleOf(said), parts: [...rolled.parts] };
  const me: Audience = { gm: false, seats: [seat.id] };
  if (privacy === "public") log.write({ audience: EVERYONE, wording });
  if (privacy === "gm") log.write({ audience: { ...me, gm: true }, wording: { ...wording, privacy: "To the GM" } });
  if (privacy === "self") log.write({ audience: me, wording: { ...wording, privacy: "To yourself" } });
  if (privacy === "blind") {
    const blind = { ...wording, privacy: "Only the GM sees the result" };
    log.write({ audience: GM_ALONE, wording: blind }, { audience: me, wording: { ...blind, parts: [] } });
  }
  return undefined;
}

function whisper(running: RunningCommand, { to, message }: Whisper): HandlerResult {
  const { table, seat, log } = running;
  const seated = to.seats.every((id) => (table.get("seats", id)?.role ?? "display") !== "display");
  if (!seated || (!to.gm && to.seats.length === 0)) {
    return refuse("no-such-name", "That person has no seat here, so nothing was sent.");
  }
  if (message.trim() === "") return refuse("empty", "Write a message after the name.");
  const parts = rollInline(running, message.trim());
  if (isRefusal(parts)) return parts;
  log.write({
    audience: { gm: to.gm, seats: [seat.id, ...to.seats] },
    wording: { kind: "chat", title: "", parts, privacy: describeAddress(to, (id) => table.get("seats", id)) },
  });
  return undefined;
}

/** For a sender that leaves the names in the text. The chat box reads them itself, to show whom they mean. */
function whisperByName(running: RunningCommand, text: string): HandlerResult {
  const { table, seat } = running;
  const played = [...table.all("characters").values()].filter(
    ({ id, seat }) => seat && !table.get("tokens", id)?.hidden,
  );
  const read = readWhisper(text, addressees(table.all("seats").values(), played), seat.id);
  return isRefusal(read) ? read : whisper(running, read);
}

export const chatHandlers: Handlers<"chat"> = {
  chat: {
    players: "anyTime",
    handle(running, { text, to }) {
      if (to) return whisper(running, { to, message: text });
      const said = parseChat(text);
      if (isRefusal(said)) return said;
      if (said.kind === "roll") return roll(running, said);
      if (said.kind === "whisper") return whisperByName(running, said.text);
      // Only the sender knows which whisper they had read.
      if (said.kind === "reply") return refuse("no-whisper", "A reply must say whom it answers. Use /w and a name.");
      const parts = rollInline(running, said.text);
      if (isRefusal(parts)) return parts;
      running.log.write({ audience: EVERYONE, wording: { kind: said.kind, title: "", parts } });
      return undefined;
    },
  },
};
