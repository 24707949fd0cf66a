import equal from "fast-deep-equal";
import { merged } from "../collections";
import type { PlacedArea } from "../los/area";
import type { Grid } from "../map/grid";
import { lengthBetween, pointAlong } from "../map/plane";
import type { Part, Report, ReportPart } from "../rules/report";
import { listOf } from "../words";
import type { Context } from "./decision";
import { type Audience, EVERYONE, GM_ALONE, type LogEntry, type LogLine, ORDERS_PER_MILLISECOND, orderAt } from "./log";
import type { Seat } from "./records/play";
import { audienceOn, hasOpenNumbers, isKnownHero, partySees } from "./seats";
import { nameForPlayers } from "./sight/memory/names";
import type { Table } from "./table";

export type Wording = Omit<LogLine, "order" | "seat" | "by" | "command" | "struck">;

interface Version {
  readonly audience: Audience;
  readonly wording: Wording;
}

export function reachesPlayers(audience: Audience): boolean {
  return audience.seats === "all" || audience.seats.length > 0;
}

function asWritten({ secretOf: _, seenWith: __, ...part }: ReportPart): Part {
  return part;
}

/** Writes one command's log entries, each worded for those who may read it. */
export class LogWriter {
  /** Where it isn't, nothing need be worked out for the log alone. */
  readonly isKept: boolean = true;
  private readonly written: (() => Version[])[] = [];
  private readonly witnessed = new Map<string, string>();
  private readonly areas = new Map<string, { readonly area: PlacedArea; readonly watched: boolean }>();

  constructor(
    private readonly table: Table,
    private readonly seat: Seat,
  ) {}

  /** A seat reads the first version that is for it. */
  write(...versions: Version[]): void {
    this.written.push(() => versions);
  }

  event(title: string, audience: Audience = EVERYONE): void {
    this.write({ audience, wording: { kind: "event", title, parts: [] } });
  }

  /** The reports of this actor that follow tell of an action with this area. */
  placeArea(actor: string, scene: string, grid: Grid, { shape, feet, origin, aim }: PlacedArea): void {
    const start = grid.centre(origin);
    // Only the direction is told: it may have been aimed at someone unseen, far beyond its end.
    const near = pointAlong(start, aim, 1 / Math.max(1, lengthBetween(start, aim)));
    // A line or a cone starts at its actor, and a player chose the spot herself.
    const watched = shape !== "radius" || this.seat.role !== "gm" || this.table.sight.partySeesPoint(scene, start);
    this.areas.set(actor, { area: { shape, feet, origin, aim: near }, watched });
  }

  /** News of one character, for the GM and, if the party sees it once the command is done, the players there, under their name for it. */
  about(character: string, wording: Wording, forPlayers = wording): void {
    this.written.push(() => {
      const audience = this.witnesses(character);
      const title = forPlayers.title.replace(this.nameOf(character, GM_ALONE), () => this.nameOf(character, EVERYONE));
      return [{ audience: GM_ALONE, wording }, ...(audience ? [{ audience, wording: { ...forPlayers, title } }] : [])];
    });
  }

  /** One line for several tokens on a scene. Players read only the names of those that the party sees. */
  aboutAll(characters: readonly string[], wording: (names: string, count: number) => Wording): void {
    const version = (audience: Audience, ids: readonly string[]): Version => {
      const names = ids.map((id) => this.nameOf(id, audience));
      return {
        audience,
        wording: { ...wording(listOf(names), ids.length), ...(ids.length === 1 && { actor: ids[0] }) },
      };
    };
    this.written.push(() => {
      const seen = characters.filter((id) => partySees(this.table, id));
      const audience = seen.length > 0 && this.witnesses(seen[0]);
      return [version(GM_ALONE, characters), ...(audience ? [version(audience, seen)] : [])];
    });
  }

  /** The players on a scene read this command's lines about the token, whether or not they see it now. */
  witness(token: string, scene: string): void {
    this.witnessed.set(token, scene);
  }

  /** Everyone's initiative in one line: each name, its dice and, where its numbers are open, its total. */
  initiative(
    rolls: readonly { readonly token: string; readonly total: number; readonly parts: readonly ReportPart[] }[],
  ): void {
    const version = (audience: Audience, shown: typeof rolls): Version => {
      const parts = shown.flatMap(({ token, total, parts }): Part[] => {
        const character = this.table.get("characters", token);
        const open = !reachesPlayers(audience) || (character && hasOpenNumbers(this.table, character));
        const dice = parts.filter(({ kind, secretOf }) => kind === "die" && (open || secretOf === undefined));
        const name: Part = { kind: "text", text: this.nameOf(token, audience) };
        return [name, ...dice.map(asWritten), ...(open ? [{ kind: "total", value: total } as const] : [])];
      });
      return { audience, wording: { kind: "initiative", title: "Initiative", parts } };
    };
    this.written.push(() => {
      const isSeen = ({ token }: { token: string }): boolean => partySees(this.table, token);
      const seen = rolls.filter(isSeen);
      const own = rolls.flatMap(({ token }) => {
        const player = this.hiddenPlayer(token);
        const shown = player && rolls.filter((roll) => isSeen(roll) || equal(this.hiddenPlayer(roll.token), player));
        return player && shown ? [version(player, shown)] : [];
      });
      const audience = seen.length > 0 && this.witnesses(seen[0].token);
      return [version(GM_ALONE, rolls), ...own, ...(audience ? [version(audience, seen)] : [])];
    });
  }

  report(report: Report, flags: readonly string[] = []): void {
    const { actor, target, title } = report;
    const { area, watched } = this.areas.get(actor) ?? {};
    const parts: ReportPart[] = [
      ...report.parts,
      ...flags.map((text) => ({ kind: "text" as const, text, seenWith: actor })),
    ];
    const version = (audience: Audience): Version => {
      const gm = !reachesPlayers(audience);
      const sees = (id: string): boolean => {
        const player = this.hiddenPlayer(id);
        return gm || (player ? equal(audience, player) : this.witnesses(id) !== undefined);
      };
      const isOpen = (id: string): boolean => {
        const character = this.table.get("characters", id);
        return gm || (character !== undefined && hasOpenNumbers(this.table, character) && sees(id));
      };
      const isTold = ({ secretOf, seenWith }: ReportPart): boolean =>
        (secretOf === undefined || isOpen(secretOf)) && (seenWith === undefined || sees(seenWith));
      const [who, what] = sees(actor) ? [this.nameOf(actor, audience), title] : ["Something unseen", "an attack"];
      const whom = target === undefined || target === actor ? "" : ` → ${this.nameOf(target, audience)}`;
      const wording: Wording = {
        kind: "action",
        title: `${who}${whom}: ${what}`,
        parts: parts.filter(isTold).map(asWritten),
        ...(sees(actor) && { actor, ...(area && (gm || watched) && { area }) }),
        ...(target !== undefined && { target }),
      };
      return { audience, wording };
    };

    // The GM's is worded now, while everyone that it names is still at the table.
    const whole = version(GM_ALONE);
    this.written.push(() => {
      const audience = this.witnesses(target ?? actor);
      if (!audience) return [{ ...whole, wording: { ...whole.wording, privacy: "Unseen by the players" } }];
      if (report.secret) return version(audience).wording.parts.length > 0 ? [whole, version(audience)] : [whole];
      const own = target !== undefined && target !== actor && partySees(this.table, target) && this.hiddenPlayer(actor);
      return [whole, ...(own ? [version(own)] : []), version(audience)];
    });
  }

  /** Called once sight has settled. */
  entries(context: Context, undoable: boolean): LogEntry[] {
    const all = this.written.map((versions) => versions());
    // The GM's own entries go last, so that the numbering of the others doesn't count them.
    const isOpen = (versions: Version[]): boolean => versions.some(({ audience }) => reachesPlayers(audience));
    const ordered = [...all.filter(isOpen), ...all.filter((versions) => !isOpen(versions))];
    return ordered.slice(0, ORDERS_PER_MILLISECOND).map((versions, i) => ({
      order: orderAt(context.now) + i,
      versions: versions.map(({ audience, wording }) => ({
        audience,
        line: merged(wording, { seat: this.seat.id, by: this.seat.name, ...(undoable && { command: context.id }) }),
      })),
    }));
  }

  private witnesses(id: string): Audience | undefined {
    const token = this.table.get("tokens", id);
    if (token)
      return partySees(this.table, id) || this.witnessed.has(id)
        ? audienceOn(this.table, this.witnessed.get(id) ?? token.scene)
        : this.hiddenPlayer(id);
    const character = this.table.get("characters", id);
    return character && isKnownHero(this.table, character) ? EVERYONE : undefined;
  }

  /** The player of a hidden hero, who alone still sees her. */
  private hiddenPlayer(id: string): Audience | undefined {
    const seat = this.table.get("tokens", id)?.hidden && this.table.get("characters", id)?.seat;
    return seat ? { gm: true, seats: [seat] } : undefined;
  }

  private nameOf(id: string, audience: Audience): string {
    const character = this.table.get("characters", id);
    if (!character) return "Someone";
    return reachesPlayers(audience) ? nameForPlayers(this.table, character) : character.name;
  }
}
