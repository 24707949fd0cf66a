import { isRefusal, type Refusal, refuse } from "../../refusal";
import type { Seat } from "../records/play";

type Named = Pick<Seat, "id" | "name" | "role">;

/** Whom a whisper is for: these seats and, with `gm`, every GM. */
export interface Address {
  readonly gm: boolean;
  readonly seats: string[];
}

export interface Whisper {
  readonly to: Address;
  readonly message: string;
}

/** A name that a whisper may be sent to. Without a seat, it is every GM's. */
export interface Addressee {
  readonly name: string;
  readonly seat?: string;
}

/** A seat answers to its own name and to its characters'. */
export function addressees(seats: Iterable<Named>, characters: readonly Addressee[]): Addressee[] {
  const names = [...seats].flatMap(({ id, name, role }) =>
    [{ name, seat: id }, ...characters.filter(({ seat }) => seat === id)]
      // A player who calls themselves "GM" doesn't get the GM's whispers.
      .filter((each) => role !== "display" && !(role === "gm" ? /^gm$/i : /^gm(\s|$)/i).test(each.name))
      .map((each) => ({ name: each.name, seat: id })),
  );
  return [{ name: "GM" }, ...names];
}

export function describeAddress({ gm, seats }: Address, seatOf: (id: string) => Named | undefined): string {
  return `Whisper to ${[...(gm ? ["GM"] : []), ...seats.map((id) => seatOf(id)?.name ?? "nobody")].join(", ")}`;
}

interface Match extends Addressee {
  readonly length: number;
  /** By quotes, brackets or a colon, so that the next word is no part of the name. */
  readonly closed: boolean;
  readonly comma: boolean;
}

function plain(words: string): string {
  return words.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/\s/g, " ").toLowerCase();
}

function matchOf(text: string, addressee: Addressee): Match[] {
  const { name } = addressee;
  return [`"${name}"`, `[${name}]`, `@${name}`, name].flatMap((form, index) => {
    const end = plain(text.slice(0, form.length)) === plain(form) && /^\s*[,:]|^(?=\s|$)/.exec(text.slice(form.length));
    if (!end) return [];
    const closed = index < 2 || end[0].endsWith(":");
    return { ...addressee, length: form.length + end[0].length, closed, comma: end[0].endsWith(",") };
  });
}

function nameAtStart(text: string, names: readonly Addressee[], sender: string): Match | Refusal | undefined {
  const all = names.flatMap((each) => matchOf(text, each)).sort((a, b) => b.length - a.length);
  const others = all.filter(({ seat }) => seat !== sender);
  const [best, ...rest] = others.length > 0 && !all[0].closed ? others : all;
  const rival = rest.find(({ seat, length }) => seat !== best.seat && (!best.closed || length === best.length));
  if (!rival) return best;
  if (plain(rival.name) === plain(best.name)) {
    return refuse("two-names", `More than one person here is called ${best.name}, so nothing was sent.`);
  }
  return refuse("two-names", `Is that for ${rival.name} or ${best.name}? Put a colon after the name.`);
}

/** Splits what follows `/w`. Where the names could end in two places, it asks rather than guess. */
export function readWhisper(text: string, names: readonly Addressee[], sender: string): Whisper | Refusal {
  const matches: Match[] = [];
  let rest = text.replace(/^\[([^\]]*,[^\]]*)\]/, "$1:");
  do {
    const match = nameAtStart(rest, names, sender);
    if (isRefusal(match)) return match;
    if (!match) break;
    matches.push(match);
    rest = rest.slice(match.length).trim();
  } while (matches[matches.length - 1].comma);

  const [first, second] = matches;
  if (!first) return refuse("no-such-name", "Nobody here has that name, so nothing was sent.");
  // "Bob, Ann is the traitor" must never reach Ann.
  if (second && !matches[matches.length - 1].closed) {
    return refuse("two-names", `Is that for ${second.name} too? Put a colon after the last person that it is for.`);
  }
  const seats = [...new Set(matches.flatMap(({ seat }) => seat ?? []))];
  return { to: { gm: matches.some(({ seat }) => !seat), seats }, message: rest };
}
