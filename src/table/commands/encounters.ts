import { refuse } from "../../map/refusal";
import { NEUTRAL, PARTY } from "../../tokens/piece";
import { audienceOn, partySees, sceneOf } from "../seats";
import type { Table } from "../table";
import { tokensOn } from "../view/token-view";
import { NO_SCENE, NO_TOKEN, patchToken, type Rules } from "./handling";
import { passMoment } from "./outcome";
import { advanceTurn, beginTurn, enterOrder, leaveOrder, reorder, saveEncounter, takesTurns } from "./turn-order";

const NO_ENCOUNTER = refuse("no-encounter", "There is no encounter going on here.");
const TIME_PASSES = { "round-end": "A round passes", rest: "The party rests", day: "A new day begins" };

/** The party, and the standing foes that it sees; if it sees none, all of them. */
function likelyFighters(table: Table, scene: string): string[] {
  const tokens = tokensOn(table, scene);
  const party = tokens.filter(({ side, hero }) => side === PARTY || hero);
  const foes = tokens.filter(({ side, hero, down }) => side !== PARTY && side !== NEUTRAL && !hero && !down);
  const seen = foes.filter(({ id }) => partySees(table, id));
  return [...party, ...(seen.length > 0 ? seen : foes)].map(({ id }) => id);
}

export const encounterRules: Rules<
  | "start-encounter"
  | "end-encounter"
  | "next-turn"
  | "previous-turn"
  | "join-encounter"
  | "leave-encounter"
  | "reorder-turn"
  | "pass-time"
> = {
  "start-encounter": {
    what: "the start of the encounter",
    handle(handling, { scene, tokens, reveal }) {
      const { table, log } = handling;
      if (!table.get("scenes", scene)) return NO_SCENE;
      if (table.get("encounters", scene)) return refuse("in-encounter", "An encounter is already going on here.");
      if (tokens?.some((id) => table.get("tokens", id)?.scene !== scene)) return NO_TOKEN;
      const fighters = tokens ?? likelyFighters(table, scene);
      if (fighters.length === 0) return refuse("no-tokens", "Place some tokens first.");
      if (reveal) for (const id of fighters) patchToken(table, id, { hidden: false });

      saveEncounter(handling, { scene, round: 1, order: [], roundsEnded: 0 });
      log.event("The encounter begins", audienceOn(table, scene));
      enterOrder(handling, scene, fighters);
      const encounter = table.get("encounters", scene);
      if (encounter) advanceTurn(handling, encounter);
      return undefined;
    },
  },
  "end-encounter": {
    what: "the end of the encounter",
    handle(handling, { scene }) {
      const { table, log } = handling;
      const encounter = table.get("encounters", scene);
      if (!encounter) return NO_ENCOUNTER;
      table.set("encounters", scene, undefined);
      log.event("The encounter is over", audienceOn(table, scene));
      passMoment(
        handling,
        "encounter-end",
        encounter.order.map(({ token }) => token),
      );
      return undefined;
    },
  },
  "next-turn": {
    players: "inPlay",
    what: "the end of a turn",
    handle(handling, { scene, ending }) {
      const { table, seat, gm } = handling;
      const encounter = gm || scene === sceneOf(table, seat) ? table.get("encounters", scene) : undefined;
      if (!encounter) return NO_ENCOUNTER;
      if (!gm && table.get("characters", encounter.turn ?? "")?.seat !== seat.id) {
        return refuse("not-your-turn", "It isn't your turn.");
      }
      if (ending !== undefined && ending !== encounter.turn) return refuse("stale", "That turn has already ended.");
      advanceTurn(handling, encounter);
      return undefined;
    },
  },
  "previous-turn": {
    what: "a step back in the turn order",
    handle(handling, { scene }) {
      const encounter = handling.table.get("encounters", scene);
      if (!encounter) return NO_ENCOUNTER;
      const tokens = encounter.order.map(({ token }) => token);
      const plays = (token: string): boolean => takesTurns(handling, token);
      const earlier = tokens.slice(0, Math.max(0, tokens.indexOf(encounter.turn ?? ""))).findLast(plays);
      const last = encounter.round > 1 ? tokens.findLast(plays) : undefined;
      if (earlier) beginTurn(handling, encounter, earlier);
      else if (last) beginTurn(handling, { ...encounter, round: encounter.round - 1 }, last);
      else return refuse("first-turn", "This is the encounter's first turn.");
      return undefined;
    },
  },
  "join-encounter": {
    what: "an addition to the turn order",
    handle(handling, { tokens }) {
      const { table } = handling;
      const scene = table.get("tokens", tokens[0])?.scene;
      if (scene === undefined || tokens.some((id) => table.get("tokens", id)?.scene !== scene)) return NO_TOKEN;
      enterOrder(handling, scene, tokens);
      const encounter = table.get("encounters", scene);
      if (!encounter) return NO_ENCOUNTER;
      if (encounter.turn === undefined) advanceTurn(handling, encounter);
      return undefined;
    },
  },
  "leave-encounter": {
    what: "a removal from the turn order",
    handle(handling, { tokens }) {
      leaveOrder(handling, tokens);
      return undefined;
    },
  },
  "reorder-turn": {
    what: "a change to the turn order",
    handle(handling, { token, index }) {
      const { table } = handling;
      const encounter = table.get("encounters", table.get("tokens", token)?.scene ?? "");
      const entry = encounter?.order.find((candidate) => candidate.token === token);
      if (!encounter || !entry) return refuse("not-in-order", "That token isn't in the turn order.");
      reorder(handling, encounter, entry, index);
      return undefined;
    },
  },
  "pass-time": {
    what: "the passing of time",
    handle(handling, { scene, moment }) {
      const { table, log } = handling;
      if (!table.get("scenes", scene)) return NO_SCENE;
      if (table.get("encounters", scene)) return refuse("in-encounter", "End the encounter first.");
      log.event(TIME_PASSES[moment], audienceOn(table, scene));
      const here = [...table.on("tokens", scene).keys()];
      // In a round everyone has a turn, which is when hazards and saves come due.
      if (moment === "round-end") passMoment(handling, "turn-start", here);
      const offMap = [...table.all("characters").keys()].filter((id) => !table.get("tokens", id));
      passMoment(handling, moment, moment === "round-end" ? here : [...here, ...offMap]);
      return undefined;
    },
  },
};
