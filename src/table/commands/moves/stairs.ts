import { destinationOf, type PlannedStair } from "../../../map/stairs";
import { isRefusal, refuse } from "../../../refusal";
import { anchorAt } from "../../../tokens/footprint";
import { isParty, seesForPlayers } from "../../../tokens/sides";
import { nearestFreeSpace } from "../../../tokens/standing";
import { noRoomIn } from "../../limits";
import { EVERYONE, GM_ALONE } from "../../log";
import { ONLY } from "../../records/play";
import { audienceOn, isKnownHero, partySees, watchCharacter } from "../../seats";
import { idFor } from "../../sight/memory/walls";
import type { Table } from "../../table";
import { wrongTurn } from "../../verdicts/knowledge";
import { judgeStairs, standsOn } from "../../verdicts/stairs";
import { ALLOW_LIST, viewerOf } from "../../view/allow-list";
import { knowledgeOf } from "../../view/knowledge-of";
import type { TokenView } from "../../view/records";
import { tokensOn, tokenView } from "../../view/token-view";
import { passMoment } from "../effects/outcome";
import { leaveReach } from "../effects/reactions";
import { type Handlers, NO_TOKEN, ownToken, putToken, type RunningCommand } from "../handler";
import { enterOrder, spanEncounter } from "../turns/turn-order";
import { ZoneWatch } from "./zones";

// The same words for stairs that are hidden, lead nowhere or never were.
const NO_STAIRS = refuse("no-stairs", "There is no way on from here.");

/**
 * A plan names its ends, and may name far ends in another floor's plan. Ids are made from the names, so floors join
 * in whatever order they come, and a second copy of each joins the other's second copy.
 */
export function addPlannedStairs(table: Table, scene: string, ends: readonly PlannedStair[]): void {
  let copy = 0;
  const idOf = (name: string): string => idFor({ scene: name, from: [copy, 0], to: [copy, 1] });
  while (ends.some(({ id }) => table.get("stairs", idOf(id)))) copy++;
  for (const { id, other, ...end } of ends) {
    table.set("stairs", idOf(id), { ...end, scene, ...(other !== undefined && { other: idOf(other) }) });
  }
}

/** For those who watch it go. Only the GM reads where to. */
function logLeaving({ table, log }: RunningCommand, token: TokenView, way: string, to: string, against?: string): void {
  const character = table.get("characters", token.id);
  const line = (title: string, text?: string) =>
    ({ kind: "move", title, parts: text ? [{ kind: "text" as const, text }] : [], actor: token.id }) as const;
  const where = to === token.scene ? "" : ` to ${table.get("scenes", to)?.name}`;
  const own = token.seat === undefined ? GM_ALONE : { gm: true, seats: [token.seat] };
  const watchers = partySees(table, token.id) ? audienceOn(table, token.scene) : own;
  const name = tokenView(table, token.id, false)?.name;
  const forGm = line(`${token.name} takes ${way}${where}`, against && `Against the rules: ${against}`);
  const audience = character && isKnownHero(table, character) ? EVERYONE : watchers;
  log.write({ audience: GM_ALONE, wording: forGm }, { audience, wording: line(`${name} takes ${way}`) });
}

/** The stage goes with the last played character to leave it, and the display and newcomers with the stage. */
function bringStage(table: Table, from: string, to: string): void {
  const stays = [...table.played.keys()].some((id) => table.get("tokens", id)?.scene === from);
  if (table.settings.stage === from && !stays) table.set("settings", ONLY, { ...table.settings, stage: to });
}

export const stairHandlers: Handlers<"take-stairs" | "watch-character"> = {
  "take-stairs": {
    players: "inPlay",
    what: "the taking of stairs",
    handle(running, { token: id, stairs, during }) {
      const { table, seat, gm } = running;
      const own = ownToken(running, id);
      if (isRefusal(own)) return own;
      const from = own.token.scene;
      const [known, token] = [knowledgeOf(table, seat, from), tokenView(table, id, true)];
      if (!known || !token) return NO_TOKEN;
      const late = wrongTurn(known.encounter, during);
      if (late) return late;
      const near = gm ? table.get("stairs", stairs) : ALLOW_LIST.stairs.show(viewerOf(table, seat), stairs);
      const far = destinationOf(table.all("stairs"), stairs);
      const ground = far && table.ground(far.scene);
      if (near?.scene !== from || !far || !ground || !standsOn(known.ground.grid, token, near)) return NO_STAIRS;
      const { refusal, objection, used } = judgeStairs(known, token);
      if (refusal) return refusal;

      const { scene } = far;
      const { grid } = ground;
      const full = scene !== from && noRoomIn(table, "tokens", scene);
      if (full) return full;
      const elevation = token.flying ? token.elevation : 0;
      const wanted = anchorAt(grid, token.size, grid.centre(far.at));
      const at = nearestFreeSpace(ground, { ...token, elevation, at: wanted }, tokensOn(table, scene));
      if (!at) return refuse("no-room", `There is no room for ${token.name} at the other end.`);

      logLeaving(running, token, near.name, scene, objection?.message);
      leaveReach(running, token, scene === from ? [{ at, elevation }] : "off the scene");
      const encounter = table.get("encounters", from);
      const budget = { ...own.token.budget, ...(encounter?.turn === id && used) };
      putToken(table, id, { scene, at, elevation, budget });
      if (scene === from) new ZoneWatch(running, grid, token, token.at).arrive(at);
      else {
        if (encounter?.order.some((entry) => entry.token === id)) {
          spanEncounter(running, from, scene);
          const party = tokensOn(table, scene)
            .filter(seesForPlayers)
            .map((member) => member.id);
          enterOrder(running, scene, party);
        } else if (isParty(token)) enterOrder(running, scene, [id]);
        watchCharacter(table, id);
        if (token.seat !== undefined) bringStage(table, from, scene);
        new ZoneWatch(running, known.ground.grid, token, token.at).arrive(undefined);
        new ZoneWatch(running, grid, { ...token, scene, elevation }, undefined).arrive(at);
      }
      passMoment(running, "move", [id]);
      return undefined;
    },
  },
  "watch-character": {
    players: "anyTime",
    handle({ table, seat }, { character }) {
      if (table.get("characters", character)?.seat !== seat.id || !table.get("tokens", character)) return NO_TOKEN;
      watchCharacter(table, character);
      return undefined;
    },
  },
};
