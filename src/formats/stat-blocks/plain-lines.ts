/** A line without its markup. */
export interface Line {
  readonly text: string;
  /** It was a heading, in Markdown or HTML. */
  readonly heading: boolean;
  /** It began in bold or italics. */
  readonly stressed: boolean;
}

const ENTITIES = new Map(
  Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", rsquo: "'", lsquo: "'", times: "×" }),
);

/** What a page prints above or below its text: a number, a notice, or a title beside a number or in capitals. */
const PAGE_NOTICE =
  /^(?:system reference document|not for resale|(?:page|chapter) \d|©)|personal use only\.?(?: \d+)?$/i;
const RUNNING_HEAD =
  /^(?:\d{1,3}|\d{1,3}(?: [A-Z][\w']*| of| the| and| &){1,8}|(?:[A-Z][\w']* |of |the |and |& ){2,8}\d{1,3})$/;
const ENDS_IN_A_VALUE = /\b(?:DC|AC|HP|CR|Class|Points|Perception|Initiative|Bonus|Level|Failure)\b/i;

export function isRunningHead(text: string): boolean {
  return RUNNING_HEAD.test(text) && !ENDS_IN_A_VALUE.test(text);
}

function entity(name: string): string {
  const code = /^#x/i.test(name) ? Number.parseInt(name.slice(2), 16) : Number(name.slice(1));
  if (name[0] === "#" && code > 0 && code < 0xd800) return String.fromCharCode(code);
  return ENTITIES.get(name) ?? (/dash|minus/.test(name) ? "-" : " ");
}

function withoutHtml(text: string): string {
  return text
    .replace(/(?<=<\/t[dh]>)\s+/gi, " ")
    .replace(/<h[1-6]\b[^<>]{0,500}>/gi, "\n# ")
    .replace(/<\/?(?:br|p|div|li|tr|table|hr|h[1-6]|section|d[lt])\b[^<>]{0,500}>/gi, "\n")
    .replace(/<\/?(?:b|strong|i|em)\b[^<>]{0,500}>/gi, "*")
    .replace(/<\/?(?:t[dh]|dd)\b[^<>]{0,500}>/gi, " ")
    .replace(/<[/!]?[a-z][^<>]{0,500}>/gi, "")
    .replace(/&(#?\w{1,8});/g, (_, name: string) => entity(name));
}

/** One spelling for each sign that typesetting has several of. NFKC undoes ligatures and fractions. */
function withPlainSigns(text: string): string {
  return text
    .replace(/\u00ad\r?\n/g, "-\n")
    .replace(/[\u00ad\u200b\u2060\ufeff]|[^\P{Cc}\s]/gu, "")
    .replace(/[“”″]/g, '"')
    .replace(/(?<=\d)½/g, ".5")
    .replace(/[\ufb00-\ufb06\u00a0¼-¾]/g, (sign) => sign.normalize("NFKC"))
    .replace(/[‘’′]/g, "'")
    .replace(/[\u2010-\u2013\u2212]/g, "-")
    .replace(/\u2044/g, "/");
}

/** Some pages give a block without its line ends. It is cut at its kind, labels, headings and entries' names. */
function splitIfRunTogether(line: string): string[] {
  if (!/\b(?:Armou?r Class|AC) \d.{0,80} (?:Hit Points|HP) \d.{0,80} Speed \d.{0,200} STR\b/i.test(line)) return [line];
  return line
    .replace(/ (?=(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [^.]{1,90}?(?:Armou?r Class|AC) \d)(?<! or )/g, "\n")
    .replace(/ (?=(?:Armou?r Class|AC) \d.{0,80} (?:Hit Points|HP) \d)/g, "\n")
    .replace(/(?<=[.)\d]) (Traits|(?:Bonus |Legendary )?Actions|Reactions) (?=[A-Z])/gi, "\n$1\n")
    .replace(/(?<=\.|XP\)) (?=[A-Z][\w' ]{1,30}(?:\([^()]{1,60}\))?\. )/g, "\n")
    .split("\n");
}

function lineOf(raw: string): Line {
  const marked = raw.replace(/\s+/g, " ").replace(/^(?:[ >•]|[-*] )+/, "");
  const text = marked
    .replace(/^#+/, "")
    .replace(/!?\[([^[\]]{0,200})\]\([^()]{0,500}\)/g, "$1")
    .replace(/[*_`\\]/g, "")
    .replace(/\||::/g, " ")
    .replace(/ +/g, " ")
    .trim();
  return { text, heading: /^#+ /.test(marked), stressed: /^[*_]/.test(marked) };
}

/** Markdown, HTML or text off a page, as lines of plain words. Blank lines, rules and page notices are dropped. */
export function plainLines(source: string): Line[] {
  const raw = withPlainSigns(withoutHtml(source)).split(/\r\n|[\n\r\f\u2028\u2029]/);
  const lines: Line[] = [];
  for (const line of raw.filter(Boolean).flatMap(splitIfRunTogether).map(lineOf)) {
    const last = lines.at(-1);
    if (last && /^(?:={3,}|-{4,})$/.test(line.text) && last.text.length < 60 && !/[.:\d]/.test(last.text)) {
      lines[lines.length - 1] = { ...last, heading: true };
    } else if (/[\p{L}\d]/u.test(line.text) && !(line.text.length < 200 && PAGE_NOTICE.test(line.text)))
      lines.push(line);
  }
  return lines;
}

/** Lines as running text, with the words that a line's end broke made whole. */
export function joined(lines: readonly string[]): string {
  return lines
    .join("\n")
    .replace(/(?<=[a-z])-\n(?=[a-z])/g, "")
    .replace(/(?<=\w[-/])\n/g, "")
    .replace(/\n/g, " ");
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=\.) (?=[A-Z])/);
}
