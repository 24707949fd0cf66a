import { isRefusal, type Refusal, refuse } from "../../refusal";
import { readRoll, type TypedRoll } from "../../rules/dice/formula";
import { readTerm } from "../../rules/dice/term";

export type RollPrivacy = "public" | "gm" | "blind" | "self";

export type Utterance =
  | { readonly kind: "chat" | "emote" | "ooc" | "reply"; readonly text: string }
  /** `text` starts with the name, which only the list of seats can tell from the message. */
  | { readonly kind: "whisper"; readonly text: string }
  | ({ readonly kind: "roll"; readonly privacy: RollPrivacy } & TypedRoll);

const ROLLS = new Map<string, RollPrivacy>([
  ["r", "public"],
  ["roll", "public"],
  ["gmroll", "gm"],
  ["gmr", "gm"],
  ["rgm", "gm"],
  ["blindroll", "blind"],
  ["br", "blind"],
  ["rsec", "blind"],
  ["selfroll", "self"],
  ["rme", "self"],
]);

const TALK = new Map<string, Exclude<Utterance["kind"], "roll">>([
  ["w", "whisper"],
  ["whisper", "whisper"],
  ["reply", "reply"],
  ["me", "emote"],
  ["em", "emote"],
  ["ooc", "ooc"],
]);

function rollOf(privacy: RollPrivacy, text: string): Utterance | Refusal {
  const roll = readRoll(text);
  if (isRefusal(roll)) return roll;
  return roll.dice > 0 ? { kind: "roll", privacy, ...roll } : refuse("bad-formula", "That has no dice. Try 2d6+3.");
}

function parseTalk(line: string): Utterance | Refusal {
  const word = /^[\\／]([a-z]+)(?:\s|$)/i.exec(line)?.[1].toLowerCase() ?? "";
  if (ROLLS.has(word) || TALK.has(word)) {
    return refuse("unknown-command", `Commands start with /, so nothing was sent. Try /${word}.`);
  }
  // "d20 is my favourite" is talk: a bare roll takes a label only after a #.
  const bare = readRoll(line.split("#")[0]);
  const isRoll = isRefusal(bare) ? !/\s/.test(line) && isRefusal(readTerm(line)) : bare.dice > 0 && bare.label === "";
  return isRoll ? rollOf("public", line) : { kind: "chat", text: line };
}

/** Reads a line of chat. A mistyped command is refused, so that it is never posted. */
export function parseChat(typed: string): Utterance | Refusal {
  const line = typed.trim();
  if (line === "") return refuse("empty", "There is nothing to send.");
  if (!line.startsWith("/")) return parseTalk(line);

  const word = line.slice(1).split(/\s/, 1)[0];
  const rest = line.slice(1 + word.length).trim();
  const privacy = ROLLS.get(word.toLowerCase());
  if (privacy) return rollOf(privacy, rest);
  const kind = TALK.get(word.toLowerCase());
  if (!kind) {
    const known = "Try /r, /gmroll, /blindroll, /selfroll, /w, /reply, /me or /ooc.";
    return refuse("unknown-command", `There is no command /${word.slice(0, 30)}, so nothing was sent. ${known}`);
  }
  return rest === "" ? refuse("empty", `Write something after /${word}.`) : { kind, text: rest };
}

const INLINE_ROLL = /\[\[((?:[^[\]]|\[[^[\]]*\])*)\]\]/;
const UNCLOSED_ROLL = /\[\[[\s(]*(?:\d*d[\d%]|$)/i;

/** Talk as its runs of words and its inline rolls, in order. */
export function readInlineRolls(text: string): (string | TypedRoll)[] | Refusal {
  const pieces: (string | TypedRoll)[] = [];
  for (const [i, piece] of text.split(INLINE_ROLL).entries()) {
    if (UNCLOSED_ROLL.test(piece)) return refuse("bad-formula", "A roll in a message is written [[2d6+3]].");
    const read = i % 2 ? readRoll(piece) : piece;
    if (isRefusal(read)) return read;
    if (read !== "") pieces.push(read);
  }
  return pieces;
}
