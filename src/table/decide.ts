import { isRefusal, type Refusal, refuse } from "../refusal";
import type { Game } from "../rules/game";
import { DEFAULT_GAME } from "../rules/registry";
import { bundleHandlers } from "./bundles/unpack";
import { chatHandlers } from "./chat/chat";
import { actionHandlers } from "./commands/actions/actions";
import { promptHandlers } from "./commands/actions/prompts";
import { auraHandlers, carryTemplates } from "./commands/auras";
import { choiceOfId } from "./commands/change-game";
import { characterHandlers } from "./commands/characters";
import { conditionHandlers } from "./commands/effects/conditions";
import { followThrough } from "./commands/effects/follow-through";
import { healthHandlers } from "./commands/effects/health";
import { isAnswerable } from "./commands/effects/reactions";
import {
  dropPrompts,
  GM_ONLY,
  type Handler,
  type HandlerResult,
  type Handlers,
  markRevelation,
  type RunningCommand,
} from "./commands/handler";
import { markingHandlers } from "./commands/markings";
import { doorHandlers } from "./commands/moves/doors";
import { moveHandlers } from "./commands/moves/move";
import { stairHandlers } from "./commands/moves/stairs";
import { addScene, clearScene, sceneHandlers } from "./commands/scenes";
import type { Command } from "./commands/schema";
import { addSeat, DEFAULT_OPTIONS, settingHandlers } from "./commands/settings";
import { tokenHandlers } from "./commands/tokens";
import { encounterHandlers } from "./commands/turns/encounters";
import { undoHandlers } from "./commands/undo";
import { passedCrowd } from "./crowds";
import type { Context, Decision } from "./decision";
import { compiledGame, gameOf, withinSteps } from "./game";
import type { LogEntry } from "./log";
import { LogWriter, reachesPlayers } from "./log-writer";
import { pageHandlers } from "./pages/commands";
import type { LayoutRecords } from "./records/layout";
import { ONLY, type Seat } from "./records/play";
import type { Write } from "./records/records";
import type { ScenePlan } from "./records/scene-plan";
import { refreshSight, Scout } from "./sight/refresh";
import { refreshSightings } from "./sight/sightings";
import type { Table } from "./table";
import type { Transaction } from "./transaction";
import { matters, type Step, stepOf } from "./undo-journal/step";

const HANDLERS: Handlers<Command["type"]> = {
  ...moveHandlers,
  ...doorHandlers,
  ...stairHandlers,
  ...auraHandlers,
  ...actionHandlers,
  ...promptHandlers,
  ...conditionHandlers,
  ...healthHandlers,
  ...encounterHandlers,
  ...tokenHandlers,
  ...characterHandlers,
  ...sceneHandlers,
  ...bundleHandlers,
  ...markingHandlers,
  ...chatHandlers,
  ...pageHandlers,
  ...settingHandlers,
  ...undoHandlers,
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
function showsGmShuttingADoor({ table, gm }: RunningCommand): boolean {
  if (!gm || !table.transaction.changes.some(({ collection }) => collection === "doors")) return false;
  return table.transaction.changes.some(
    ({ collection, id, before }) => collection === "seenWalls" && before?.open && !table.get(collection, id)?.open,
  );
}

/** What follows from any change: a deleted scene takes its contents along, auras follow their tokens, and sight catches up. */
function settle(running: RunningCommand): void {
  const { table } = running;
  const deleted = table.transaction.changes.filter(
    ({ collection, id }) => collection === "scenes" && !table.get("scenes", id),
  );
  for (const { id } of deleted) clearScene(running, id);
  carryTemplates(table);
  dropPrompts(table, (prompt) => !isAnswerable(table, prompt));
  refreshSight(table, [...table.transaction.changes], running.scout);
  refreshSightings(table, table.transaction.changes);
}

/** The undo journal's step for a command, if it leaves anything to take back. */
function stepFor(
  { table, seat, context }: RunningCommand,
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
  work: (running: RunningCommand) => HandlerResult,
): Decision | Refusal {
  const run = (transaction: Transaction, game: () => Game): Decision | Refusal => {
    const log = new LogWriter(table, seat);
    const running: RunningCommand = {
      table,
      seat,
      gm: seat.role === "gm",
      context,
      log,
      following: [],
      scout: new Scout(table),
      get game() {
        return game();
      },
    };
    const handled = work(running);
    if (isRefusal(handled)) return handled;
    const { step: head = what === undefined ? undefined : { what }, drawings, ...told } = handled ?? {};
    const tooMuch = followThrough(running) ?? passedCrowd(table, transaction.changes);
    if (tooMuch) return tooMuch;
    settle(running);
    const entries = log.entries(context, head !== undefined);
    if (entries.some(showsPlayersADie) || showsSomeoneNew(table) || showsGmShuttingADoor(running)) {
      markRevelation(running);
    }
    const step = seat === HOST ? undefined : stepFor(running, head, entries);
    const reply = { ok: true, ...told, undoable: Boolean(head && step) } as const;
    return { ok: true, changes: transaction.net(), log: entries, drawings, step, reply };
  };
  return table.transact((transaction) =>
    withinSteps(
      () => gameOf(table),
      (game) => run(transaction, game),
    ),
  );
}

/** Judges one command and, unless it is refused, changes the table. A caller that can't save the changes reverts them. */
export function decide(table: Table, seatId: string, command: Command, context: Context): Decision | Refusal {
  const seat = table.get("seats", seatId);
  if (!seat) return refuse("no-seat", "Your seat is no longer at this table.");
  if (seat.role === "display") return refuse("display", "A display only watches.");
  const handler = HANDLERS[command.type] as Handler<Command["type"]>;
  if (seat.role === "player") {
    if (!handler.players) return GM_ONLY;
    if (handler.players === "inPlay" && table.settings.paused) return refuse("paused", "The GM has paused play.");
  }
  return transact(table, seat, context, handler.what, (running) => handler.handle(running, command));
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
  return transact(table, HOST, context, undefined, (running) => addSeat(running, who));
}

export function decideNewTable(
  empty: Table,
  {
    name,
    game = DEFAULT_GAME.id,
    plan,
    others = [],
  }: { name: string; game?: string; plan?: ScenePlan; others?: readonly ScenePlan[] },
  context: Context,
): Decision | Refusal {
  const choice = choiceOfId(game, context);
  if (isRefusal(choice)) return choice;
  const options = {
    ...DEFAULT_OPTIONS,
    enforcement: compiledGame(choice).enforcement ?? DEFAULT_OPTIONS.enforcement,
    ...(plan?.diagonals && { diagonals: plan.diagonals }),
  };
  return transact(empty, HOST, context, undefined, (running) => {
    empty.set("settings", ONLY, { name, ...choice, gameOptions: {}, options, paused: false });
    const first = plan && addScene(running, plan, true);
    const { stage } = empty.settings;
    for (const other of isRefusal(first) ? [] : others) {
      const added = addScene(running, other, false);
      if (isRefusal(added)) return added;
    }
    // While nobody is seated, a new scene takes the stage from one that holds nothing.
    if (others.length > 0) empty.set("settings", ONLY, { ...empty.settings, stage });
    return first;
  });
}
