import { scenesJoinedTo } from "../../../map/stairs";
import { isRefusal, type Refusal, refuse } from "../../../refusal";
import { isFoeOfParty, isParty } from "../../../tokens/sides";
import type { Encounter } from "../../records/play";
import { audienceOn, partySees, sceneOf } from "../../seats";
import type { Table } from "../../table";
import { playersTypeInitiative, wrongTurn } from "../../verdicts/knowledge";
import { ALLOW_LIST, viewerOf } from "../../view/allow-list";
import { tokensOn } from "../../view/token-view";
import { passMoment } from "../effects/outcome";
import {
  encounterAround,
  GM_ONLY,
  type Handlers,
  NO_SCENE,
  NO_TOKEN,
  ownToken,
  patchToken,
  type RunningCommand,
  statusOf,
} from "../handler";
import type { During } from "../schema";
import { passRounds } from "./durations";
import { announce, saveEncounter, scenesInPlayWith } from "./span";
import { delayTurn, endTurn, enterOrder, leaveOrder, reorder, setInitiative, spanEncounter } from "./turn-order";

export const NO_ENCOUNTER = refuse("no-encounter", "There is no encounter going on here.");
const NOT_IN_ORDER = refuse("not-in-order", "That token isn't in the turn order.");
const TURN = ["turn-start", "turn-end"] as const;
const TIME_PASSES = { "round-end": "A round passes", rest: "The party rests", day: "A new day begins" };

/** The party, and the standing foes that it sees; if it sees none, all of them. */
function likelyFighters(table: Table, scene: string): string[] {
  const tokens = tokensOn(table, scene);
  const party = tokens.filter(isParty);
  const foes = tokens.filter((token) => isFoeOfParty(token) && !token.down);
  const seen = foes.filter(({ id }) => partySees(table, id));
  return [...party, ...(seen.length > 0 ? seen : foes)].map(({ id }) => id);
}

/** Those that the GM has picked, or else the party; never the dead. */
function whoRests(running: RunningCommand, present: readonly string[], picked?: readonly string[]): string[] {
  return present.filter((id) => {
    const character = running.table.get("characters", id);
    if (!character || statusOf(running, character).dead) return false;
    return picked ? picked.includes(id) : isParty(character);
  });
}

/** The encounter, if this seat may end or delay its present turn. */
function ownTurn(running: RunningCommand, { scene, during }: { scene: string; during?: During }): Encounter | Refusal {
  const { table, seat, gm } = running;
  const encounter = gm || scene === sceneOf(table, seat) ? table.get("encounters", scene) : undefined;
  const late = during !== undefined && wrongTurn(ALLOW_LIST.encounters.show(viewerOf(table, seat), scene), during);
  if (late) return late;
  if (!encounter) return NO_ENCOUNTER;
  if (!gm && table.get("characters", encounter.turn ?? "")?.seat !== seat.id) {
    return refuse("not-your-turn", "It isn't your turn.");
  }
  return encounter;
}

export const encounterHandlers: Handlers<
  | "start-encounter"
  | "end-encounter"
  | "next-turn"
  | "join-encounter"
  | "leave-encounter"
  | "reorder-turn"
  | "set-initiative"
  | "delay-turn"
  | "pass-time"
> = {
  "start-encounter": {
    what: "the start of the encounter",
    handle(running, { scene, tokens, reveal }) {
      const { table } = running;
      if (!table.get("scenes", scene)) return NO_SCENE;
      if (table.get("encounters", scene)) return refuse("in-encounter", "An encounter is already going on here.");
      if (tokens?.some((id) => table.get("tokens", id)?.scene !== scene)) return NO_TOKEN;
      const fighters = tokens ?? likelyFighters(table, scene);
      if (fighters.length === 0) return refuse("no-tokens", "Place some tokens first.");
      if (reveal) for (const id of fighters) patchToken(table, id, { hidden: false });

      saveEncounter(running, { id: running.context.id, scene, round: 1, order: [], durations: [] });
      // The party's fight is also that of its members one flight of stairs away.
      const isPartys = fighters.some((id) => table.played.has(id));
      const floors = (isPartys ? scenesJoinedTo(table.all("stairs"), scene) : []).filter(
        (floor) => !table.get("encounters", floor) && tokensOn(table, floor).some(({ seat }) => seat !== undefined),
      );
      for (const floor of floors) spanEncounter(running, scene, floor);
      announce(running, scene, "The encounter begins");
      const upstairs = floors.flatMap((floor) => tokensOn(table, floor).filter(isParty)).map(({ id }) => id);
      enterOrder(running, scene, [...fighters, ...upstairs]);
      return undefined;
    },
  },
  "end-encounter": {
    what: "the end of the encounter",
    handle(running, { scene, encounter: id }) {
      const { table } = running;
      const encounter = table.get("encounters", scene);
      if (!encounter) return NO_ENCOUNTER;
      if (id !== undefined && id !== encounter.id) return refuse("turn-over", "That encounter is already over.");
      announce(running, scene, "The encounter is over");
      for (const each of scenesInPlayWith(table, scene)) table.set("encounters", each, undefined);
      const fighters = encounter.order.map(({ token }) => token);
      passMoment(running, "encounter-end", fighters);
      return undefined;
    },
  },
  "next-turn": {
    players: "inPlay",
    what: "the end of a turn",
    handle(running, command) {
      const encounter = ownTurn(running, command);
      if (isRefusal(encounter)) return encounter;
      endTurn(running, encounter);
      return undefined;
    },
  },
  "join-encounter": {
    what: "an addition to the turn order",
    handle(running, { tokens }) {
      const { table } = running;
      const scene = table.get("tokens", tokens[0])?.scene;
      if (scene === undefined || tokens.some((id) => table.get("tokens", id)?.scene !== scene)) return NO_TOKEN;
      const floors = [scene, ...scenesJoinedTo(table.all("stairs"), scene)];
      const fought = floors.find((floor) => table.get("encounters", floor));
      if (fought === undefined) return NO_ENCOUNTER;
      spanEncounter(running, fought, scene);
      enterOrder(running, scene, tokens);
      return undefined;
    },
  },
  "leave-encounter": {
    what: "a removal from the turn order",
    handle(running, { tokens }) {
      leaveOrder(running, tokens);
      return undefined;
    },
  },
  "reorder-turn": {
    what: "a change to the turn order",
    handle(running, { token, index }) {
      const encounter = encounterAround(running.table, token);
      const entry = encounter?.order.find((candidate) => candidate.token === token);
      if (!encounter || !entry) return NOT_IN_ORDER;
      reorder(running, encounter, entry, index);
      return undefined;
    },
  },
  "set-initiative": {
    players: "anyTime",
    what: "a change to initiative",
    handle(running, { entries }) {
      const { table, gm, log } = running;
      if (!gm && !playersTypeInitiative(table.settings.options)) return GM_ONLY;
      const numbers = new Map(entries.map(({ token, initiative }) => [token, initiative]));
      const refusal = [...numbers.keys()].map((id) => ownToken(running, id)).find(isRefusal);
      if (refusal) return refusal;
      const encounter = encounterAround(table, entries[0].token);
      const listed = encounter?.order.filter(({ token }) => numbers.has(token));
      if (!encounter || listed?.length !== numbers.size) return NOT_IN_ORDER;
      if (!gm) log.initiative([...numbers].map(([token, total]) => ({ token, total, parts: [] })));
      setInitiative(running, encounter, numbers);
      return undefined;
    },
  },
  "delay-turn": {
    players: "inPlay",
    what: "the delay of a turn",
    handle(running, command) {
      const encounter = ownTurn(running, command);
      if (isRefusal(encounter)) return encounter;
      return delayTurn(running, encounter) ? undefined : refuse("last-turn", "Nobody else is still to act this round.");
    },
  },
  "pass-time": {
    what: "the passing of time",
    handle(running, { scene, moment, resting }) {
      const { table, log } = running;
      if (!table.get("scenes", scene)) return NO_SCENE;
      if (table.get("encounters", scene)) return refuse("in-encounter", "End the encounter first.");
      log.event(TIME_PASSES[moment], audienceOn(table, scene));
      const here = [...table.on("tokens", scene).keys()];
      const offMap = [...table.all("characters").keys()].filter((id) => !table.get("tokens", id));
      const affected = moment === "round-end" ? here : [...here, ...offMap];
      // In a round everyone has a turn, which is when hazards and saves come due.
      if (moment === "round-end") for (const part of TURN) passMoment(running, part, here);
      passRounds(running, affected, moment === "round-end" ? 1 : Number.POSITIVE_INFINITY);
      passMoment(running, moment, moment === "rest" ? whoRests(running, affected, resting) : affected);
      return undefined;
    },
  },
};
