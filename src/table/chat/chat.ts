import { isRefusal, type Refusal, refuse } from "../../map/refusal";
import type { TypedRoll } from "../../rules/dice/formula";
import { rollFormula } from "../../rules/dice/roll";
import type { Part } from "../../rules/report";
import { type Handled, type Handling, overLimit, type Rules } from "../commands/handling";
import { TABLE_LIMITS } from "../limits";
import { type Audience, EVERYONE, GM_ALONE } from "../log";
import type { Seat } from "../play";
import type { Wording } from "../scribe";
import { charactersOf } from "../seats";
import { parseChat, readInlineRolls, type Utterance } from "./parse";

function titleOf({ formula, label }: TypedRoll): string {
  return label ? `${label}: ${formula}` : formula;
}

function rollInline({ context }: Handling, text: string): Part[] | Refusal {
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

function roll({ context, log, seat }: Handling, said: Utterance & { kind: "roll" }): Handled {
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

/** How much of the text is this name, bare or in quotes, with any comma or colon after it. */
function addressLength(text: string, name: string): number | undefined {
  const plain = (words: string): string => words.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").toLowerCase();
  for (const form of [`"${name}"`, `[${name}]`, `@${name}`, name]) {
    const end = plain(text.slice(0, form.length)) === plain(form) && /^[,:]?(?=\s|$)/.exec(text.slice(form.length));
    if (end) return form.length + end[0].length;
  }
  return undefined;
}

/** The seat whose name, or whose character's, is the longest that the text starts with. */
function addressee({ table }: Handling, text: string): { to: Seat[]; name: string; message: string } | Refusal {
  const seats = [...table.all("seats").values()].filter(({ role }) => role !== "display");
  const names = seats.flatMap((seat) => {
    const characters = charactersOf(table, seat.id).filter(({ id }) => !table.get("tokens", id)?.hidden);
    return [seat, ...characters].map(({ name }) => ({ name, seat }));
  });
  const gms = seats.filter(({ role }) => role === "gm").map((seat) => ({ name: "GM", seat }));
  // A player who calls themselves "GM" doesn't get the GM's whispers.
  const others = names.filter(({ name, seat }) => !(seat.role === "gm" ? /^gm$/i : /^gm(\s|$)/i).test(name));
  const matches = [...gms, ...others].flatMap((entry) => {
    const length = addressLength(text, entry.name);
    return length ? [{ ...entry, length }] : [];
  });
  const longest = Math.max(...matches.map(({ length }) => length));
  const best = matches.filter(({ length }) => length === longest);
  if (best.length === 0) return refuse("no-such-name", "Nobody here has that name, so nothing was sent.");
  const to = [...new Set(best.map(({ seat }) => seat))];
  if (to.length > 1 && best[0].name !== "GM") {
    return refuse("two-names", `More than one person here is called ${best[0].name}, so nothing was sent.`);
  }
  return { to, name: best[0].name, message: text.slice(longest).trim() };
}

function replyTo({ table, seat }: Handling, message: string): ReturnType<typeof addressee> {
  const sender = table.get("seats", table.get("whispers", seat.id)?.from ?? "");
  return sender ? { to: [sender], name: sender.name, message } : refuse("no-whisper", "Nobody has whispered to you.");
}

function whisper(handling: Handling, { kind, text }: Utterance & { text: string }): Handled {
  const { table, seat, log } = handling;
  const address = kind === "reply" ? replyTo(handling, text) : addressee(handling, text);
  if (isRefusal(address)) return address;
  if (address.message === "") return refuse("empty", "Write a message after the name.");
  const parts = rollInline(handling, address.message);
  if (isRefusal(parts)) return parts;
  for (const { id } of address.to) table.set("whispers", id, { from: seat.id });
  log.write({
    audience: { gm: address.name === "GM", seats: [seat.id, ...address.to.map(({ id }) => id)] },
    wording: { kind: "chat", title: "", parts, privacy: `Whisper to ${address.name}` },
  });
  return undefined;
}

export const chatRules: Rules<"chat"> = {
  chat: {
    players: "anyTime",
    handle(handling, { text }) {
      const said = parseChat(text);
      if (isRefusal(said)) return said;
      if (said.kind === "roll") return roll(handling, said);
      if (said.kind === "whisper" || said.kind === "reply") return whisper(handling, said);
      const parts = rollInline(handling, said.text);
      if (isRefusal(parts)) return parts;
      handling.log.write({ audience: EVERYONE, wording: { kind: said.kind, title: "", parts } });
      return undefined;
    },
  },
};
