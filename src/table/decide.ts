import { isRefusal, type Refusal, refuse } from "../refusal";
import { DEFAULT_GAME } from "../rules/registry";
import { chatRules } from "./chat/chat";
import { actionRules } from "./commands/actions/actions";
import { checkRules } from "./commands/actions/checks";
import { choiceOfId, fitSheets } from "./commands/change-game";
import { characterRules } from "./commands/characters";
import { conditionRules } from "./commands/effects/conditions";
import { followThrough } from "./commands/effects/follow-through";
import { GM_ONLY, type Handled, type Handling, markRevelation, type Rule, type Rules } from "./commands/handling";
import { markingRules } from "./commands/markings";
import { doorRules } from "./commands/moves/doors";
import { moveRules } from "./commands/moves/move";
import { addScene, clearScene, sceneRules } from "./commands/scenes";
import type { Command } from "./commands/schema";
import { addSeat, DEFAULT_OPTIONS, settingRules } from "./commands/settings";
import { tokenRules } from "./commands/tokens";
import { encounterRules } from "./commands/turns/encounters";
import { undoRules } from "./commands/undo";
import type { Context, Decision } from "./decision";
import { gameOf } from "./game";
import { matters, type Step, stepOf } from "./journal/step";
import type { LogEntry } from "./log";
import type { LayoutRecords } from "./records/layout";
import { ONLY, type Seat } from "./records/play";
import type { Write } from "./records/records";
import type { ScenePlan } from "./records/scene-plan";
import { reachesPlayers, Scribe } from "./scribe";
import { refreshSight, Scout } from "./sight/refresh";
import type { Table } from "./table";

const RULES: Rules<Command["type"]> = {
  ...moveRules,
  ...doorRules,
  ...actionRules,
  ...checkRules,
  ...conditionRules,
  ...encounterRules,
  ...tokenRules,
  ...characterRules,
  ...sceneRules,
  ...markingRules,
  ...chatRules,
  ...settingRules,
  ...undoRules,
};

/** Stands in where no seat acts: a new table, a join, or edits to the layout. */
const HOST: Seat = { id: "host", name: "Sightline", role: "gm", color: "#888888" };

function showsPlayersADie({ versions }: LogEntry): boolean {
  return versions.some(
    ({ audience, line }) => reachesPlayers(audience) && line.parts.some(({ kind }) => kind === "die"),
  );
}

function showsSomeoneNew(table: Table): boolean {
  return table.transaction.changes.some(({ collection, id, before }) => {
    if (collection !== "sighted" || before) return false;
    return table.get("sighted", id) !== undefined && table.get("characters", id)?.hero === false;
  });
}

/** Or else a player would undo their way back through it. */
function showsGmShuttingADoor({ table, gm }: Handling): boolean {
  if (!gm || !table.transaction.changes.some(({ collection }) => collection === "doors")) return false;
  return table.transaction.changes.some(
    ({ collection, id, before }) => collection === "seenWalls" && before?.open && !table.get(collection, id)?.open,
  );
}

/** What follows from any change: a deleted scene takes its contents along, and sight catches up. */
function settle(handling: Handling): void {
  const { table } = handling;
  const deleted = table.transaction.changes.filter(
    ({ collection, id }) => collection === "scenes" && !table.get("scenes", id),
  );
  for (const { id } of deleted) clearScene(handling, id);
  refreshSight(table, [...table.transaction.changes], handling.scout);
}

/** The journal's step for a command, if it leaves anything to take back. */
function stepFor(
  { table, seat, context }: Handling,
  head: Pick<Step, "what"> | undefined,
  entries: readonly LogEntry[],
): Step | undefined {
  // Of a command that can't be undone, a rewind still takes back what it did on the map.
  const changes = table.transaction
    .undoable()
    .filter((change) => matters(change) && (head || "scene" in (change.after ?? {})));
  // A miss changes nothing, yet its line can be struck through like a hit's.
  if (changes.length === 0 && !(head && entries.length > 0)) return undefined;
  return stepOf(
    table,
    { id: context.id, at: context.now, seat: seat.id, what: "an arrival", ...head },
    changes,
    entries,
  );
}

function transact(
  table: Table,
  seat: Seat,
  context: Context,
  what: string | undefined,
  work: (handling: Handling) => Handled,
): Decision | Refusal {
  return table.transact((transaction): Decision | Refusal => {
    const log = new Scribe(table, seat);
    const handling: Handling = {
      table,
      seat,
      gm: seat.role === "gm",
      context,
      log,
      following: [],
      scout: new Scout(table),
      get game() {
        return gameOf(table.settings);
      },
    };
    const handled = work(handling);
    if (isRefusal(handled)) return handled;
    const { step: head = what === undefined ? undefined : { what }, ...told } = handled ?? {};
    const endless = followThrough(handling);
    if (endless) return endless;
    if (handled?.step) fitSheets(handling);
    settle(handling);
    const entries = log.entries(context, head !== undefined);
    if (entries.some(showsPlayersADie) || showsSomeoneNew(table) || showsGmShuttingADoor(handling)) {
      markRevelation(handling);
    }
    const step = seat === HOST ? undefined : stepFor(handling, head, entries);
    const reply = { ok: true, ...told, undoable: Boolean(head && step) } as const;
    return { ok: true, changes: transaction.net(), log: entries, step, reply };
  });
}

/** Judges one command and, unless it is refused, changes the table. A caller that can't save the changes reverts them. */
export function decide(table: Table, seatId: string, command: Command, context: Context): Decision | Refusal {
  const seat = table.get("seats", seatId);
  if (!seat) return refuse("no-seat", "Your seat is no longer at this table.");
  if (seat.role === "display") return refuse("display", "A display only watches.");
  const rule = RULES[command.type] as Rule<Command["type"]>;
  if (seat.role === "player") {
    if (!rule.players) return GM_ONLY;
    if (rule.players === "inPlay" && table.settings.paused) return refuse("paused", "The GM has paused play.");
  }
  return transact(table, seat, context, rule.what, (handling) => rule.handle(handling, command));
}

/** A GM's edits to the layout, already checked against its schemas, and the sight that follows from them. */
export function decideLayout(table: Table, writes: readonly Write<LayoutRecords>[], context: Context): Decision {
  return transact(table, HOST, context, undefined, () => {
    for (const { collection, id, after } of writes) table.set(collection, id, after);
    return undefined;
  }) as Decision;
}

/** A new seat, whose id is `reply.ids[0]`. */
export function decideJoin(table: Table, who: Pick<Seat, "name" | "role">, context: Context): Decision | Refusal {
  return transact(table, HOST, context, undefined, (handling) => addSeat(handling, who));
}

export function decideNewTable(
  empty: Table,
  { name, game = DEFAULT_GAME.id, plan }: { name: string; game?: string; plan?: ScenePlan },
  context: Context,
): Decision | Refusal {
  const choice = choiceOfId(game, context);
  if (isRefusal(choice)) return choice;
  const options = { ...DEFAULT_OPTIONS, enforcement: gameOf(choice).enforcement ?? DEFAULT_OPTIONS.enforcement };
  return transact(empty, HOST, context, undefined, (handling) => {
    empty.set("settings", ONLY, { name, ...choice, gameOptions: {}, options, paused: false });
    return plan && addScene(handling, plan, true);
  });
}
