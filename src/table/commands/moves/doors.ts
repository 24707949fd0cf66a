import { canOpen } from "../../../map/walls";
import { type Refusal, refuse } from "../../../refusal";
import { GM_ALONE } from "../../log";
import { wallInPlay } from "../../records/grounds";
import { audienceOn, sceneOf } from "../../seats";
import { canReachDoor, standsInDoorway } from "../../verdicts/door-reach";
import { outOfTurn, verdictOn, wrongTurn } from "../../verdicts/knowledge";
import { knowledgeOf } from "../../view/knowledge-of";
import { tokensOn } from "../../view/token-view";
import { passMoment } from "../effects/outcome";
import { GM_ONLY, type Handlers, type RunningCommand } from "../handler";
import type { CommandOf } from "../schema";

const NO_DOOR = refuse("no-door", "There is no door there.");

/** Judged on what the player knows, so that trying ids finds no secret door. */
function playerObjection(
  { table, seat }: RunningCommand,
  { door: id, during }: CommandOf<"set-door">,
): Refusal | undefined {
  const seen = table.get("seenWalls", id);
  const known = seen && seen.scene === sceneOf(table, seat) ? knowledgeOf(table, seat, seen.scene) : undefined;
  if (!seen?.door || !known) return NO_DOOR;
  const late = wrongTurn(known.encounter, during);
  if (late) return late;
  if (seen.kind !== "door") return refuse("gm-only", "Ask the GM to open or shut that.");
  const near = known.tokens.filter(
    (token) => token.seat === seat.id && !token.down && canReachDoor(known.ground, token, seen),
  );
  if (near.length === 0) return refuse("too-far", "Stand next to the door first.");
  const onTurn = near.some((token) => !outOfTurn(known, token));
  return verdictOn(known, undefined, onTurn ? undefined : outOfTurn(known, near[0])).refusal;
}

function verbFor({ open, locked, revealed }: CommandOf<"set-door">): string {
  if (open !== undefined) return open ? "opens" : "shuts";
  if (locked !== undefined) return locked ? "locks" : "unlocks";
  return revealed ? "reveals" : "hides";
}

export const doorHandlers: Handlers<"set-door"> = {
  "set-door": {
    players: "inPlay",
    what: "a change to a door",
    handle(running, command) {
      const { door: id, open, locked, revealed } = command;
      const { table, seat, gm, log } = running;
      if (!gm && (locked !== undefined || revealed !== undefined)) return GM_ONLY;
      const objection = gm ? undefined : playerObjection(running, command);
      if (objection) return objection;
      const drawn = table.get("walls", id);
      if (!drawn || !canOpen(drawn)) return NO_DOOR;
      const state = table.get("doors", id);
      const wall = wallInPlay(drawn, state);
      if (!gm && wall.kind !== "door") return NO_DOOR;
      if (!gm && open && wall.locked) return refuse("locked", "The door is locked.");

      const isRevealed = revealed ?? state?.revealed ?? false;
      const isOpen = open ?? (locked || revealed === false ? false : (wall.open ?? false));
      const shuts = wall.open && !isOpen;
      const grid = table.ground(wall.scene)?.grid;
      if (shuts && grid && tokensOn(table, wall.scene).some((token) => standsInDoorway(grid, token, wall))) {
        return refuse("occupied", "Something is in the doorway.");
      }
      const asItWas = isOpen === (wall.open ?? false);
      if (asItWas && locked === undefined && revealed === undefined) return undefined;
      table.set("doors", id, {
        scene: wall.scene,
        open: isOpen,
        locked: !isOpen && (locked ?? wall.locked ?? false),
        // A secret door that stands open is no secret.
        revealed: isRevealed || (isOpen && drawn.kind === "secret-door"),
      });
      const noun = wall.kind === "window" ? "window" : "door";
      log.event(`${seat.name} ${verbFor(command)} a ${noun}`, gm ? GM_ALONE : audienceOn(table, wall.scene));
      const turn = table.get("encounters", wall.scene)?.turn;
      if (turn !== undefined && table.get("characters", turn)?.seat === seat.id) passMoment(running, "move", [turn]);
      return undefined;
    },
  },
};
