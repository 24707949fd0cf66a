import { z } from "zod";
import type { Part } from "../../rules/report";
import { hasWords, wordsOf } from "../../words";
import { type LogLine, timeOf } from "../log";

export const logQuerySchema = z.object({
  only: z.enum(["talk", "rolls", "fights"]).optional(),
  search: z.string().max(200).optional(),
});
export type LogQuery = z.infer<typeof logQuerySchema>;

export function isSpoken({ kind }: LogLine): boolean {
  return kind === "chat" || kind === "emote" || kind === "ooc" || kind === "roll";
}

export function isWhisper({ kind, privacy }: LogLine): boolean {
  return kind === "chat" && privacy !== undefined;
}

/** Whether it tells of a round's start, or an encounter's start or end. */
export function dividesRounds({ kind, title }: LogLine): boolean {
  return kind === "event" && /^(Round \d+|The encounter (begins|is over))$/.test(title);
}

const KINDS: Record<NonNullable<LogQuery["only"]>, (line: LogLine) => boolean> = {
  talk: (line) => isSpoken(line) && line.kind !== "roll",
  rolls: ({ kind, parts }) => kind === "roll" || parts.some((part) => part.kind === "die"),
  fights: (line) =>
    ["action", "move", "initiative"].includes(line.kind) || line.actor !== undefined || dividesRounds(line),
};

/** A search looks at the words that a line shows, and not at its numbers. */
export function matcherFor({ only, search = "" }: LogQuery): (line: LogLine) => boolean {
  const words = wordsOf(search);
  return (line) => {
    if (only && !KINDS[only](line)) return false;
    const said = line.parts.map((part) => ("text" in part ? part.text : "label" in part ? part.label : ""));
    return hasWords([isSpoken(line) ? line.by : "", line.privacy, line.title, ...said].join("\n"), words);
  };
}

function partText(part: Part): string {
  switch (part.kind) {
    case "die":
      return `(d${part.fudge ? "F" : part.sides}: ${part.value}${part.dropped ? ", dropped" : ""})`;
    case "modifier":
      return `${part.value < 0 ? "" : "+"}${part.value} ${part.label}`;
    case "total":
      return `= ${part.value}`;
    case "against":
      return `vs ${part.label} ${part.value}`;
    default:
      return part.text;
  }
}

/** What people typed stays text, in whatever shows the file. */
function escaped(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*_[\]<>~&#|]/g, "\\$&");
}

/** Gives each line, oldest first, as Markdown, under a heading for its day. It throws for an unknown time zone. */
export function markdownWriter(timeZone: string): (line: LogLine) => string {
  const days = new Intl.DateTimeFormat("en-GB", { timeZone, dateStyle: "full" });
  const times = new Intl.DateTimeFormat("en-GB", { timeZone, timeStyle: "short" });
  let [minute, day, time] = [-1, "", ""];
  return (line) => {
    const at = timeOf(line.order);
    let heading = "";
    if (Math.floor(at / 60_000) !== minute) {
      if (days.format(at) !== day) heading = `\n## ${days.format(at)}\n\n`;
      [minute, day, time] = [Math.floor(at / 60_000), days.format(at), times.format(at)];
    }
    const speaker = isSpoken(line) ? `**${escaped(line.by)}**${line.kind === "emote" ? "" : ":"}` : "";
    const privacy = line.privacy ? `_(${escaped(line.privacy)})_` : "";
    const said = escaped([line.title, ...line.parts.map(partText)].join(" "));
    const whole = [privacy, speaker, said].filter(Boolean).join(" ");
    const text = line.struck ? `~~${whole}~~` : whole;
    return heading + (dividesRounds(line) ? `\n### ${text}\n\n` : `- ${time} ${text}\n`);
  };
}

export function markdownTitle(table: string): string {
  return `# ${escaped(table)}\n`;
}
