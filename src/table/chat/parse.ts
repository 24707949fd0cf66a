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

// A die with its suffixes (kh3, dl, !>5), or a number.
const TERM = String.raw`\(*(?:\d*d(?:\d+|%|f)[a-z!<>=\d]*|\d+(?:\.\d+)?)\)*`;
const FORMULA = new RegExp(String.raw`^(-?${TERM}(?:\s*[-+*/]\s*${TERM})*)(?:\s*#\s*|\s+|$)(.*)$`, "is");
const HAS_DIE = /d(\d|%|f)/i;
const STRICT_SUFFIXES = /^(?:[\d\s()+*/.!<>=%-]|d\d|df|d%|[kd][hl])+$/i;

function splitFormula(text: string): { formula: string; label: string } | undefined {
  const match = FORMULA.exec(text.replace(/[−–]/g, "-"));
  // A label that starts with an operator is a formula gone wrong, as in `d20 + str`.
  if (!match || !HAS_DIE.test(match[1]) || /^[-+*/]/.test(match[2])) return undefined;
  return { formula: match[1].toLowerCase(), label: match[2].trim() };
}

/** Reads a line of chat. A mistyped command is refused, so that it is never posted. */
export function parseChat(typed: string): Utterance | Refusal {
  const line = typed.trim();
  if (line === "") return refuse("empty", "There is nothing to send.");
  if (!line.startsWith("/")) {
    const roll = splitFormula(line);
    // "d20 is my favourite" is talk: a bare roll takes a label only after a #.
    const bare = roll && STRICT_SUFFIXES.test(roll.formula) && (roll.label === "" || line.includes("#"));
    return bare ? { kind: "roll", privacy: "public", ...roll } : { kind: "chat", text: line };
  }

  const word = line.slice(1).split(/\s/, 1)[0];
  const rest = line.slice(1 + word.length).trim();
  const privacy = ROLLS.get(word.toLowerCase());
  if (privacy) {
    const roll = splitFormula(rest);
    if (!roll) return refuse("bad-formula", `Those aren't dice that I can roll. Try /${word} 2d6+3.`);
    return { kind: "roll", privacy, ...roll };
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
  return text.split(/\[\[([^[\]]*)\]\]/);
}

export function formulasIn(said: Utterance): string[] {
  return said.kind === "roll" ? [said.formula] : splitInlineRolls(said.text).filter((_, i) => i % 2 === 1);
}
