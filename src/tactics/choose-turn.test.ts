import fc from "fast-check";
import { expect, test } from "vitest";
import { createGrid } from "../map/grid";
import { isRefusal } from "../refusal";
import { BUNDLED_TEXTS, gameFrom } from "../rules/games.testkit";
import { GAMES } from "../rules/registry";
import { aimAction } from "../table/verdicts/aiming";
import { canReachDoor } from "../table/verdicts/door-reach";
import { judgeMove } from "../table/verdicts/moves";
import { isOnMap } from "../tokens/footprint";
import { anySpace, anyWall, GRIDS } from "../tokens/scene.testkit";
import { occupant } from "../tokens/standing";
import { seededDice } from "./simulation/simulator";
import { knowledgeAt, Skirmish } from "./tactics.testkit";

const ALL_GAMES = [...GAMES, ...Object.values(BUNDLED_TEXTS).map(gameFrom)];
const spaces = (maxLength) => fc.uniqueArray(anySpace, { maxLength, selector: String });

/** Ready-made characters, of any size, on any grid. */
function anyFight(game) {
  const anyToken = fc.record({
    made: fc.constantFrom(...game.readyMade),
    at: anySpace,
    hidden: fc.constantFrom(false, false, false, true),
    high: fc.nat(3),
    temper: fc.constantFrom("usual", "usual", "charge", "skirmish", "guard", "flee"),
  });
  return fc
    .record({
      kind: fc.constantFrom("square", ...GRIDS, "none"),
      diagonals: fc.constantFrom("one", "alternating", "two"),
      lighting: fc.constantFrom("lit", "lit", "dark"),
      walls: fc.array(anyWall, { maxLength: 6 }),
      rubble: spaces(15),
      raised: spaces(8),
      cast: fc.array(anyToken, { minLength: 4, maxLength: 7 }),
      seed: fc.nat(),
    })
    .map(({ kind, diagonals, lighting, walls, rubble, raised, cast, seed }) => {
      const grid = createGrid({ kind, columns: 9, rows: 8, feet: 5 });
      const tokens = [];
      for (const [i, { made, at, high, ...rest }] of cast.entries()) {
        const [size, elevation] = [made.size ?? 1, made.flying ? high : 0];
        const token = {
          id: `t${i}`,
          at,
          size,
          elevation,
          side: i % 2 ? "monsters" : "party",
          readyMade: made.id,
          ...rest,
        };
        if (isOnMap(grid, token) && !occupant(grid, token, tokens)) tokens.push(token);
      }
      const terrain = [{ kind: "rubble", spaces: rubble }];
      const map = {
        grid: { kind, columns: 9, rows: 8, feet: 5 },
        walls,
        terrain,
        heights: [{ height: 2, spaces: raised }],
      };
      return { seed, scenario: { ...map, game: game.id, rules: { diagonals }, lighting, tokens } };
    })
    .filter(({ scenario }) => scenario.tokens.length > 1);
}

function begin({ scenario, seed }) {
  const fight = new Skirmish(scenario, scenario.tokens[0].id);
  const [context, dice] = [fight.context.bind(fight), seededDice(seed, 0)];
  fight.context = () => ({ ...context(), dice });
  return fight;
}

/** What the rules would hold against a player who knew what the side knows. */
function objectionTo(fight, command) {
  const { known, token } = knowledgeAt(fight, fight.turn);
  if (command.type === "move") return judgeMove(known, token, command.path, command.elevation).objection;
  if (command.type === "set-door") {
    const { wall } = known.ground.walls.get(command.door);
    return wall.kind === "door" && !wall.locked && canReachDoor(known.ground, token, wall)
      ? undefined
      : "Not that door";
  }
  if (command.type !== "act") return undefined;
  const aimed = aimAction(known, token, command);
  return isRefusal(aimed) ? aimed : (aimed.objection ?? aimed.needs);
}

test.each(ALL_GAMES)("$name: no chosen command would be refused a player", (game) => {
  const made = new Set();
  fc.assert(
    fc.property(anyFight(game), (given) => {
      const fight = begin(given);
      for (let turn = 0; turn < 10 && fight.turn; turn++) {
        fight.playTurn((command) => {
          made.add(command.type);
          expect(objectionTo(fight, command), JSON.stringify(command)).toBeUndefined();
        });
      }
    }),
    { numRuns: 15, endOnFailure: true },
  );
  expect([...made]).toEqual(expect.arrayContaining(["move", "act"]));
});

test.each(ALL_GAMES)("$name: no choice changes when something unseen is moved", (game) => {
  let compared = 0;
  fc.assert(
    fc.property(
      anyFight(game),
      fc.nat(3),
      fc.array(anySpace, { minLength: 4, maxLength: 4 }),
      (given, turns, places) => {
        const fight = begin(given);
        const { table, scene } = fight;
        for (let turn = 0; turn < turns && fight.turn; turn++) fight.playTurn();
        fc.pre(fight.turn !== undefined);
        const { side } = table.get("characters", fight.turn);
        const sideOf = (id) => table.get("characters", id).side;
        const eyes = () => [...table.on("tokens", scene).keys()].filter((id) => sideOf(id) === side);
        const isUnseen = (id) =>
          sideOf(id) !== side && eyes().every((eye) => !table.sight.tokensSeenBy(eye).includes(id));
        const said = () => [fight.choice().commands, fight.choice().reason()];
        const before = said();
        for (const token of [...table.on("tokens", scene).keys()].filter(isUnseen)) {
          for (const at of places) {
            if (!fight.try(fight.gm, { type: "place-tokens", places: [{ token, at }] }).ok) continue;
            if (!isUnseen(token)) return;
            expect(said()).toEqual(before);
            compared++;
          }
        }
      },
    ),
    { numRuns: 15, endOnFailure: true },
  );
  expect(compared).toBeGreaterThan(0);
});
