import type { Ground } from "../../map/ground";
import { samePoint } from "../../map/plane";
import { isRefusal } from "../../refusal";
import type { Command } from "../../table/commands/schema";
import { Grounds } from "../../table/records/grounds";
import { aimAction } from "../../table/verdicts/aiming";
import { type Knowledge, wrongTurn } from "../../table/verdicts/knowledge";
import { judgeMove } from "../../table/verdicts/moves";
import { granted } from "../../table/verdicts/turn-budget";
import type { TokenView } from "../../table/view/records";
import type { TableClient } from "../table-client";

function afterCommand(known: Knowledge, token: TokenView, command: Command): TokenView {
  if (command.type === "place-tokens") {
    const place = command.places.findLast((each) => each.token === token.id);
    return place ? { ...token, at: place.at, elevation: place.elevation ?? token.elevation } : token;
  }
  if (command.type !== "move" && command.type !== "act") return token;
  if (command.token !== token.id || wrongTurn(known.encounter, command.during)) return token;
  const budget = known.encounter?.turn === token.id ? token.budget : undefined;
  if (command.type === "act") {
    const aimed = budget && aimAction(known, token, command);
    if (!aimed || isRefusal(aimed)) return token;
    let paid = token;
    for (const [name, cost] of Object.entries(aimed.preview.cost)) {
      paid = { ...paid, budget: granted(known.ground.grid, paid, name, -cost) };
    }
    return paid;
  }
  // The view shows a move just before its reply comes.
  if (!samePoint(command.from, token.at)) return token;
  const { path, elevation = token.elevation } = command;
  const spent = budget && { budget: { ...budget, ...judgeMove(known, token, path, elevation).budget.used } };
  return { ...token, at: path.at(-1) ?? token.at, elevation, ...spent };
}

/** Apart from the ground that the board draws, which shows only what has happened. */
const expectedGrounds = new WeakMap<TableClient, Grounds>();

function groundWithDoors(client: TableClient, scene: string, open: ReadonlyMap<string, boolean>): Ground | undefined {
  const grounds = expectedGrounds.get(client) ?? Grounds.of(client.records);
  expectedGrounds.set(client, grounds);
  grounds.supposeDoors(open);
  return grounds.get(scene);
}

/** How doors and tokens will stand, and what they will have left, once a seat's commands have arrived. No die is guessed. */
export function expectedBy(client: TableClient, scene: string, known: Knowledge): Knowledge {
  let expected = known;
  let doors = new Map<string, boolean>();
  for (const command of client.pending) {
    if (command.type === "set-door" && command.open !== undefined) {
      if (wrongTurn(known.encounter, command.during)) continue;
      doors = new Map(doors).set(command.door, command.open);
      expected = { ...expected, ground: groundWithDoors(client, scene, doors) ?? known.ground };
    } else expected = { ...expected, tokens: expected.tokens.map((token) => afterCommand(expected, token, command)) };
  }
  return expected;
}
