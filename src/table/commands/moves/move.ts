import { patched, without } from "../../../collections";
import type { Ground } from "../../../map/ground";
import { samePoint } from "../../../map/plane";
import { formatLength, formatSpaces, spacesInWords } from "../../../map/scale";
import type { Space } from "../../../map/units";
import { isRefusal, refuse } from "../../../refusal";
import { REACTION } from "../../../rules/game";
import { judgeBudget, rateOf, UNMOVED } from "../../../tokens/budget";
import { trueHeight } from "../../../tokens/distance";
import { heightUnder, isOnMap, tokenCentre } from "../../../tokens/footprint";
import { lengthOfPath } from "../../../tokens/path";
import { TABLE_LIMITS } from "../../limits";
import type { Wording } from "../../log-writer";
import { FRESH_BUDGET } from "../../records/play";
import { wrongTurn } from "../../verdicts/knowledge";
import { judgeMove, readinessOf } from "../../verdicts/moves";
import { knowledgeOf } from "../../view/knowledge-of";
import type { TokenView } from "../../view/records";
import { tokenView } from "../../view/token-view";
import { callCheck } from "../actions/checks";
import { takeCondition } from "../effects/conditions";
import { changeBudget, passMoment } from "../effects/outcome";
import { leaveReach } from "../effects/reactions";
import { type Handlers, NO_TOKEN, overLimit, ownToken, patchToken, type RunningCommand } from "../handler";
import { type Walked, walk } from "./walk";
import { ZoneWatch } from "./zones";

const TRAIL_LENGTH = 40;
const OFF_MAP = refuse("no-path", "That is off the map.");

const STOPS: Record<NonNullable<Walked["stopped"]>, string> = {
  obstacle: "Something is in the way.",
  budget: "The going was harder than it looked.",
  sighting: "You stop: someone has come into sight.",
  zone: "You stop: there is something about this ground.",
};

/** The end of a trail that the party watched, with no gap. */
function watchedPart({ scout }: RunningCommand, ground: Ground, token: TokenView, trail: readonly Space[]): Space[] {
  if (token.hidden) return [];
  if (token.seat !== undefined) return [...trail];
  const { scene, size } = token;
  return trail.slice(trail.findLastIndex((at) => !scout.seesPoint(scene, tokenCentre(ground.grid, { at, size }))) + 1);
}

function logMove(
  { log, gm }: RunningCommand,
  ground: Ground,
  token: TokenView,
  walked: Walked,
  cost: number,
  objection?: string,
): void {
  const steps = walked.strides.at(-1)?.steps ?? 0;
  const rise = walked.elevation - token.elevation;
  const climb =
    heightUnder(ground, { ...token, at: walked.strides.at(-1)?.at ?? token.at }) - heightUnder(ground, token);
  const climbing = climb
    ? `, climbing ${climb > 0 ? "up" : "down"} ${formatLength(ground.grid, Math.abs(climb) * ground.grid.feet)}`
    : "";
  const level = steps > 0 ? [`moves ${spacesInWords(steps)}${climbing}`] : [];
  const vertical = rise === 0 ? [] : [`goes ${rise > 0 ? "up" : "down"} ${Math.abs(rise)}`];
  const price = cost > Math.max(steps, Math.abs(rise)) + 0.05 ? ` at a cost of ${formatSpaces(cost)}` : "";
  const title = `${token.name} ${[...level, ...vertical].join(" and ")}${price}`;
  const plain: Wording = { kind: "move", title, parts: [], actor: token.id };
  const flagged: Wording = objection
    ? { ...plain, parts: [{ kind: "text", text: `Against the rules: ${objection}` }] }
    : plain;
  // How far a monster came would tell of its rate, and of the ground that it crossed unseen.
  log.about(token.id, flagged, token.hero ? (gm ? plain : flagged) : { ...plain, title: `${token.name} moves` });
}

export const moveHandlers: Handlers<"move" | "place-tokens"> = {
  move: {
    players: "inPlay",
    what: "a move",
    handle(running, { token: id, from, path, elevation, asPlayer, during }) {
      const { table, seat } = running;
      const own = ownToken(running, id);
      if (isRefusal(own)) return own;
      const { scene, budget } = own.token;
      const known = knowledgeOf(table, seat, scene);
      const ground = table.ground(scene);
      const token = tokenView(table, id, true);
      if (!known || !ground || !token) return NO_TOKEN;
      const late = wrongTurn(known.encounter, during);
      if (late) return late;
      if (!samePoint(from, token.at))
        return refuse("stale", `${token.name} has been moved since. Try again from there.`);
      if (path.length === 0 && (elevation ?? token.elevation) === token.elevation) return undefined;
      for (const at of path) if (!isOnMap(ground.grid, { at, size: token.size })) return OFF_MAP;
      const length = lengthOfPath(ground, from, path);
      if (length > TABLE_LIMITS.pathLength) return overLimit(TABLE_LIMITS.pathLength, "spaces in one move");

      // Nothing is refused a GM, so only the log needs that verdict.
      const verdict = running.gm && !running.log.isKept ? undefined : judgeMove(known, token, path, elevation);
      if (verdict?.refusal) return verdict.refusal;
      const zones = new ZoneWatch(running, ground.grid, token, token.at);
      const ready = readinessOf(known, token);
      const walker = ready ? { ...token, budget: FRESH_BUDGET } : token;
      const walked = walk(running, ground, walker, path, elevation ?? token.elevation, zones, running.gm && !asPlayer);
      const told = zones.text ?? (walked.stopped && STOPS[walked.stopped]);
      const notice = told ? { notice: told } : undefined;
      const last = walked.strides.at(-1) ?? { at: token.at, cost: 0, steps: 0 };
      if (walked.strides.length === 0 && walked.elevation === token.elevation) return notice;

      const onTurn = known.encounter?.turn === id;
      const rise = walked.elevation - token.elevation;
      const { cost, used } = judgeBudget(rateOf(ground.grid, token), onTurn ? budget : UNMOVED, last, rise);
      const whole = [token.at];
      for (const { at } of walked.strides) whole.push(at);
      if (whole.length > TRAIL_LENGTH) whole.splice(0, whole.length - TRAIL_LENGTH);
      patchToken(table, id, {
        at: last.at,
        elevation: walked.elevation,
        budget: onTurn ? patched(budget, used) : budget,
        trail: { whole, seen: watchedPart(running, ground, token, whole) },
      });
      if (ready) {
        changeBudget(table, id, REACTION, -1);
        takeCondition(running, id, ready.name);
      }
      if (verdict) logMove(running, ground, token, walked, cost, verdict.objection?.message);
      if (running.game.foeLeaves) {
        const way = walked.strides.map(({ at }) => ({ at, elevation: token.elevation }));
        leaveReach(running, token, [...way, { at: last.at, elevation: walked.elevation }]);
      }
      zones.arrive(last.at, walked.elevation);
      passMoment(running, "move", [id]);
      return notice;
    },
  },
  "place-tokens": {
    what: "the placing of a token",
    handle(running, { places, fall }) {
      const { table, game, log } = running;
      const ids = [...new Set(places.map(({ token }) => token))];
      if (ids.length === 0) return undefined;
      const scene = table.get("tokens", ids[0])?.scene;
      if (ids.some((id) => table.get("tokens", id)?.scene !== scene)) return NO_TOKEN;
      log.aboutAll(ids, (names, count) => ({
        kind: "move",
        title: `${names} ${count === 1 ? "is" : "are"} moved by the GM`,
        parts: [],
      }));
      for (const { token: id, at, elevation } of places) {
        const [stored, token] = [table.get("tokens", id), tokenView(table, id, true)];
        const ground = token && table.ground(token.scene);
        if (!stored || !token || !ground) return NO_TOKEN;
        const { grid } = ground;
        if (!isOnMap(grid, { ...token, at })) return OFF_MAP;
        table.set("tokens", id, { ...without(stored, "trail"), at, elevation: elevation ?? token.elevation });
        new ZoneWatch(running, grid, token, token.at).arrive(at, elevation);

        const landed = { ...token, at, elevation: elevation ?? token.elevation };
        const feet = (trueHeight(ground, token) - trueHeight(ground, landed)) * grid.feet;
        const check = fall && feet > 0 ? game.fall?.(feet) : undefined;
        const refusal = check && callCheck(running, { character: id, ...check });
        if (refusal) return refusal;
      }
      return undefined;
    },
  },
};
