import { type Refusal, refuse } from "../../refusal";
import { occupant } from "../../tokens/standing";
import { capitalized } from "../../words";
import type { RewindOffer } from "../decision";
import { passedLimit } from "../limits";
import { type Audience, GM_ALONE, orderAt, timeOf } from "../log";
import { wallInPlay } from "../records/grounds";
import { holdsAnything } from "../records/layout";
import { ONLY } from "../records/play";
import { isIn, seesToken } from "../seats";
import type { Table, TableChange } from "../table";
import { changesOf, changesToRewind, isAsLeft, mend, restore } from "../undo-journal/restore";
import { latestTurnChange, overlaps, reliesOn, StepsSince } from "../undo-journal/since";
import type { Reversal, Step } from "../undo-journal/step";
import { standsInDoorway } from "../verdicts/door-reach";
import { wrongTurn } from "../verdicts/knowledge";
import type { TokenView } from "../view/records";
import { tokenView } from "../view/token-view";
import type { HandlerResult, Handlers, RunningCommand } from "./handler";
import { NO_ENCOUNTER } from "./turns/encounters";

const CHANGED_SINCE = refuse("changed-since", "That can't be undone: it has been changed again since.");
const TOO_LATE = refuse(
  "too-late",
  "That can't be undone: a die was rolled, something new was seen or the turn has passed.",
);
const TOO_OLD = refuse("too-old", "That is too long ago to take back.");
const NOTHING_SINCE = refuse("nothing-since", "Nothing has been played here since that line.");

/** The most steps that an offer names. */
const STEPS_LISTED = 100;

function labelOf({ what, titles, reversal }: Step): string {
  if (reversal) return `The ${reversal.struck.length > 0 ? "undoing" : "redoing"} of ${what}`;
  return `${capitalized(what)}${titles[0] ? `: ${titles[0].title}` : ""}`;
}

/** Those of a rewind's steps whose taking back makes a difference. */
function inForce(steps: readonly Step[], { struck, restored }: Reversal): Step[] {
  const [times, changed] = [new Set(steps.map(({ at }) => at)), new Set([...struck, ...restored])];
  return steps.filter(({ at, reversal }) =>
    reversal
      ? [...reversal.struck, ...reversal.restored].some((time) => changed.has(time) && !times.has(time))
      : changed.has(at),
  );
}

function offer(message: string, rewind: RewindOffer["rewind"], steps: readonly Step[]): RewindOffer {
  const takesBack = steps.slice(0, STEPS_LISTED).map(labelOf);
  return { ...refuse("rewind-offered", message), rewind, takesBack, count: steps.length };
}

/** The players who read of any of these steps. Of the rest they learn nothing, not even that they were taken back. */
function readersOf(steps: readonly Step[]): Audience {
  const seats = steps.flatMap(({ titles }) => titles.map(({ audience }) => audience.seats));
  return { gm: true, seats: seats.includes("all") ? "all" : [...new Set(seats.flat())] };
}

function rewind(running: RunningCommand, since: StepsSince, steps: readonly Step[], title: string): HandlerResult {
  const { table, seat, log } = running;
  const reversal = since.reversalOf(steps);
  const taken = inForce(steps, reversal);
  if (taken.length === 0) return NOTHING_SINCE;
  const undone = changesToRewind(table, steps);
  const changes = undone.flatMap((step) => step.changes);
  restore(running, since, undone);
  mend(running, changes);

  const more = taken.length > 1 ? `, and ${taken.length - 1} more` : "";
  const wording = { kind: "event", title: `${seat.name} ${title}`, parts: [], takesBack: true } as const;
  const readers = readersOf(taken);
  log.write(
    { audience: GM_ALONE, wording: { ...wording, parts: [{ kind: "text", text: `(${labelOf(taken[0])}${more})` }] } },
    { audience: readers, wording: { ...wording, parts: [] } },
  );
  const step = { what: "what was rewound", titles: [{ audience: readers, title: "" }], reversal };
  return passedLimit(table, changes) ?? { step: { ...step, named: taken.flatMap(({ named }) => named) } };
}

/** In a fight, every move and attack goes by how the doors stood. */
function reliesOnDoor({ table }: RunningCommand, later: Step, { changes }: Step): boolean {
  const scenes = changes.flatMap((change) => (change.collection === "doors" && change.after?.scene) || []);
  return (
    later.named.length > 0 && scenes.some((scene) => later.scenes.includes(scene) && table.get("encounters", scene))
  );
}

function dependsOn(running: RunningCommand, later: Step, step: Step): boolean {
  const { gm, seat } = running;
  if (overlaps(step, later)) return true;
  // A refusal must not tell a player of a step that they never read of.
  if (!gm && !later.titles.some(({ audience }) => isIn(audience, seat))) return false;
  // A redo plays its step after those that came meanwhile.
  return reliesOn(later, step) || reliesOnDoor(running, later, step) || (!!step.reversal && reliesOn(step, later));
}

/** The tokens that later steps have changed, as they now stand. */
type Moved = readonly TokenView[];

/** Why a token can't have gone back to where it stood. A player takes back only the move of one that is still theirs. */
function objectionToReturn(running: RunningCommand, change: TableChange, moved: Moved): Refusal | undefined {
  const { table, seat, gm } = running;
  if (change.collection !== "tokens") return undefined;
  const { id, before, after } = change;
  const [was, is] = [before, after].map((token) => String([token?.scene, token?.at, token?.elevation]));
  if (was === is) return undefined;
  const token = tokenView(table, id, true);
  const grid = token && table.ground(token.scene)?.grid;
  if (!gm && token?.seat !== seat.id) return CHANGED_SINCE;
  const arrivals = moved.filter((other) => other.scene === token?.scene && seesToken(table, seat, other.id));
  return (
    grid && occupant(grid, token, arrivals) && refuse("occupied", "That can't be undone: someone stands there now.")
  );
}

/** No door shuts through a token, by an undo either. */
function objectionToShutting(table: Table, { collection, id }: TableChange, moved: Moved): Refusal | undefined {
  const drawn = collection === "doors" ? table.get("walls", id) : undefined;
  const grid = drawn && table.ground(drawn.scene)?.grid;
  if (!grid || wallInPlay(drawn, table.get("doors", id)).open) return undefined;
  const blocked = moved.some((token) => token.scene === drawn.scene && standsInDoorway(grid, token, drawn));
  return blocked ? refuse("occupied", "That can't be undone: something is in the doorway.") : undefined;
}

/** Takes one step back by itself, or says why that would leave play as it never was. */
function undoAlone(running: RunningCommand, since: StepsSince, step: Step): Refusal | undefined {
  const { table } = running;
  const later = since.steps.filter((other) => other.at > step.at && !other.reversal && since.stands(other));
  const all = changesOf(step);
  const changes = all.filter((change) => isAsLeft(table, change));
  // A scene is too much to lose because play has gone on: it comes back without the heroes who have left it.
  const deletion = !step.reversal && changes.some(({ collection, after }) => collection === "scenes" && !after);
  if (!deletion && (changes.length < all.length || later.some((other) => dependsOn(running, other, step)))) {
    return CHANGED_SINCE;
  }
  restore(running, since, [{ at: step.at, changes }]);
  const restored = table.transaction.changes.length;
  mend(running, changes);
  if (deletion) return passedLimit(table, changes);
  const orphans = changes.some(
    ({ collection, id, before }) => collection === "scenes" && !before && holdsAnything(table, id),
  );
  if (orphans || table.transaction.changes.length > restored) return CHANGED_SINCE;
  const moved = later
    .flatMap(({ changes }) => changes)
    .flatMap(({ collection, id }) => (collection === "tokens" && tokenView(table, id, true)) || []);
  const objection = (change: TableChange): Refusal | undefined =>
    objectionToReturn(running, change, moved) ?? objectionToShutting(table, change, moved);
  return passedLimit(table, changes) ?? changes.map(objection).find(Boolean);
}

/** Several commands as one step, with whatever players did between them. Play that came after is only offered. */
function undoThrough(running: RunningCommand, since: StepsSince, first: Step, until: number): HandlerResult {
  const steps = since.toRewind(true);
  const taken = inForce(steps, since.reversalOf(steps));
  if (taken.every(({ at }) => at <= until)) return rewind(running, since, steps, "rewound play");
  return offer("Later play depends on that.", { type: "rewind", line: orderAt(first.at), including: true }, taken);
}

export const undoHandlers: Handlers<"undo" | "rewind" | "previous-turn"> = {
  undo: {
    players: "inPlay",
    handle(running, { command, through }) {
      const { table, seat, gm, context, log } = running;
      const at = context.journal.timeOf(command);
      const since = at === undefined ? undefined : new StepsSince(context.journal, at);
      if (!since?.complete || (!gm && since.steps[0].seat !== seat.id)) {
        return gm ? TOO_OLD : refuse("no-step", "There is nothing of yours to undo there.");
      }
      const [step] = since.steps;
      if (!gm && (table.get("revelations", ONLY)?.at ?? 0) >= step.at) return TOO_LATE;
      if (!since.stands(step))
        return refuse("taken-back", `That has been ${step.reversal ? "reversed" : "taken back"} already.`);

      if (gm && through !== undefined)
        return undoThrough(running, since, step, context.journal.timeOf(through) ?? step.at);

      const refusal = undoAlone(running, since, step);
      if (refusal) {
        const steps = gm && refusal.code !== "limit" ? since.toRewind(true) : [];
        const taken = inForce(steps, since.reversalOf(steps));
        if (!taken.some(({ at }) => at > step.at)) return refusal;
        return offer("Later play depends on that.", { type: "rewind", line: orderAt(step.at), including: true }, taken);
      }

      const { what, titles, named } = step;
      const reversal = since.reversalOf([step]);
      const undid = reversal.struck.length > 0;
      const title = `${seat.name} ${undid ? "undid" : "redid"} ${what}`;
      const versions = [...titles, { audience: GM_ALONE, title: "" }].map(({ audience, title: text }) => {
        const parts = text ? [{ kind: "text", text: `(${text})` } as const] : [];
        return { audience, wording: { kind: "event", title, parts, takesBack: undid } as const };
      });
      log.write(...versions);
      return { step: { what, titles, named, reversal } };
    },
  },
  rewind: {
    handle(running, { ask, ...command }) {
      const at = timeOf(command.line);
      const since = new StepsSince(running.context.journal, at);
      if (!since.complete) return TOO_OLD;
      const own = since.steps[0]?.at === at ? since.steps[0].scenes : [];
      const scenes = own.length > 0 || command.scene === undefined ? own : [command.scene];
      const steps = since.toRewind(command.including ?? false, scenes);
      if (!ask) return rewind(running, since, steps, "rewound play");
      const taken = inForce(steps, since.reversalOf(steps));
      return taken.length > 0 ? offer("Play goes back to just after that line.", command, taken) : NOTHING_SINCE;
    },
  },
  "previous-turn": {
    handle(running, { scene, during }) {
      const { table, context } = running;
      const encounter = table.get("encounters", scene);
      const late = wrongTurn(encounter, during);
      if (late) return late;
      if (!encounter) return NO_ENCOUNTER;
      const change = latestTurnChange(context.journal, encounter.id);
      if (!change) return TOO_OLD;
      if (change.first) return refuse("first-turn", "This is the encounter's first turn.");
      const since = new StepsSince(context.journal, change.step.at);
      return rewind(running, since, since.toRewind(true), "stepped back a turn");
    },
  },
};
