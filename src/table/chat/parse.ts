import { type Refusal, refuse } from "../../map/refusal";

export type RollPrivacy = "public" | "gm" | "blind" | "self";

export type Utterance =
  | { readonly kind: "chat" | "emote" | "ooc" | "reply"; readonly text: string }
  /** `text` starts with the name, which only the list of seats can tell from the message. */
  | { readonly kind: "whisper"; readonly text: string }
  | { readonly kind: "roll"; readonly privacy: RollPrivacy; readonly formula: string; readonly label: string };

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

// A die with its suffixes (kh3, dl, !>5), or a number. No text may match in two ways, or a long line would take for ever.
const TERM = String.raw`\(*(?:\d*d[\d%f][a-z!<>=\d]*|\d+(?:\.\d+)?)\)*`;
const FORMULA = new RegExp(String.raw`^-?${TERM}(?:\s*[-+*/]\s*${TERM})*(?=[\s#]|$)`, "i");
/** What follows a formula that has gone wrong, as in `d20 + str`, `4d6 kh3` or `2d6 x 2`. It is no label. */
const STRAY_TERM = /^(?:[-+*/!]|(?:x\s*\d+|[kd][hl]\d*|\d*[kd]\d+)(?![a-z\d]))/i;
const HAS_DIE = /d(\d|%|f)/i;
const STRICT_SUFFIXES = /^(?:[\d\s()+*/.!<>=%-]|d\d|df|d%|[kd][hl])+$/i;

/** With the signs that a phone or a word processor puts for a minus or a times. */
function plainSigns(formula: string): string {
  return formula.replace(/[−–—]/g, "-").replaceAll("×", "*").replaceAll("÷", "/");
}

/** `rest` is what follows the formula, with any # that sets it off. */
function splitFormula(text: string): { formula: string; rest: string } | undefined {
  const plain = plainSigns(text);
  const formula = FORMULA.exec(plain)?.[0] ?? "";
  if (!HAS_DIE.test(formula) || STRAY_TERM.test(plain.slice(formula.length).trim())) return undefined;
  return { formula: formula.toLowerCase(), rest: text.slice(formula.length).trim() };
}

function rollOf(privacy: RollPrivacy, { formula, rest }: { formula: string; rest: string }): Utterance {
  return { kind: "roll", privacy, formula, label: rest.replace(/^#/, "").trim() };
}

function parseTalk(line: string): Utterance | Refusal {
  const word = /^[\\／]([a-z]+)(?:\s|$)/i.exec(line)?.[1].toLowerCase() ?? "";
  if (ROLLS.has(word) || TALK.has(word)) {
    return refuse("unknown-command", `Commands start with /, so nothing was sent. Try /${word}.`);
  }
  const roll = splitFormula(line);
  // "d20 is my favourite" is talk: a bare roll takes a label only after a #.
  const bare = roll && STRICT_SUFFIXES.test(roll.formula) && (roll.rest === "" || roll.rest.startsWith("#"));
  return bare ? rollOf("public", roll) : { kind: "chat", text: line };
}

/** Reads a line of chat. A mistyped command is refused, so that it is never posted. */
export function parseChat(typed: string): Utterance | Refusal {
  const line = typed.trim();
  if (line === "") return refuse("empty", "There is nothing to send.");
  if (!line.startsWith("/")) return parseTalk(line);

  const word = line.slice(1).split(/\s/, 1)[0];
  const rest = line.slice(1 + word.length).trim();
  const privacy = ROLLS.get(word.toLowerCase());
  if (privacy) {
    const roll = splitFormula(rest);
    if (!roll) return refuse("bad-formula", `Those aren't dice that I can roll. Try /${word} 2d6+3.`);
    return rollOf(privacy, roll);
  }
  const kind = TALK.get(word.toLowerCase());
  if (!kind) {
    const known = "Try /r, /gmroll, /blindroll, /selfroll, /w, /reply, /me or /ooc.";
    return refuse("unknown-command", `There is no command /${word.slice(0, 30)}, so nothing was sent. ${known}`);
  }
  return rest === "" ? refuse("empty", `Write something after /${word}.`) : { kind, text: rest };
}

/** Splits talk at its inline rolls: the odd pieces are formulas. */
export function splitInlineRolls(text: string): string[] {
  return text.split(/\[\[([^[\]]*)\]\]/).map((piece, i) => (i % 2 ? plainSigns(piece) : piece));
}

export function formulasIn(said: Utterance): string[] {
  return said.kind === "roll" ? [said.formula] : splitInlineRolls(said.text).filter((_, i) => i % 2 === 1);
}
