import { isRefusal, type Refusal } from "../../refusal";
import type { Game } from "../../rules/game";
import type { Context } from "../decision";
import { gameOf, withinSteps } from "../game";
import { LogWriter } from "../log-writer";
import type { Seat } from "../records/play";
import { Scout } from "../sight/refresh";
import type { Table, TableChange } from "../table";
import { actionHandlers } from "./actions/actions";
import { followThrough } from "./effects/follow-through";
import type { Handler, RunningCommand } from "./handler";
import { doorHandlers } from "./moves/doors";
import { moveHandlers } from "./moves/move";
import type { CommandOf } from "./schema";
import { encounterHandlers } from "./turns/encounters";

const HANDLERS = { ...moveHandlers, ...doorHandlers, ...actionHandlers, ...encounterHandlers };

export type FightCommand = CommandOf<"start-encounter" | "move" | "set-door" | "act" | "next-turn">;

class NoLog extends LogWriter {
  override readonly isKept = false;
  override placeArea(): void {}
  override initiative(): void {}
  override write(): void {}
  override about(): void {}
  override aboutAll(): void {}
  override report(): void {}
}

class NoScout extends Scout {
  override glancer(): () => string[] {
    return () => [];
  }

  override seesPoint(): boolean {
    return false;
  }
}

/** Runs a GM's commands by the handlers that `decide` uses, but with no log, fog or undo journal. Each gives its changes. */
export function runnerWithoutLog(
  table: Table,
  seat: Seat,
  context: Context,
): (command: FightCommand) => readonly TableChange[] | Refusal {
  const [log, scout, game] = [new NoLog(table, seat), new NoScout(table), gameOf(table)];
  const inPlay = (): Game => game;
  return (command) =>
    withinSteps(inPlay, (limited) =>
      table.transact(({ changes }) => {
        const running: RunningCommand = { table, seat, gm: true, context, log, following: [], scout, game: limited() };
        const handled = (HANDLERS[command.type] as Handler<FightCommand["type"]>).handle(running, command);
        return isRefusal(handled) ? handled : (followThrough(running) ?? changes);
      }),
    );
}
