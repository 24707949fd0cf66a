import { TOUCH } from "../../map/plane";
import { propName } from "../../map/props/prop";
import { feetToSpaces, formatSpaces } from "../../map/scale";
import type { Point } from "../../map/units";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import { means } from "../../rules/conditions";
import type { Choices, Overrides } from "../../rules/fields";
import {
  type ActionSpec,
  type Band,
  type Foes,
  type Intent,
  type Odds,
  type Preview,
  REACTION,
  type Situation,
} from "../../rules/game";
import { playerChoices } from "../../rules/player-choices";
import { facing } from "../../rules/rolls";
import { type AttackLine, attackLine } from "../../tokens/attack";
import { caughtIn, placeArea, type RaisedArea } from "../../tokens/caught";
import { areAdjacent, bandRange, tokenDistance, trueHeight } from "../../tokens/distance";
import { tokenCentre } from "../../tokens/footprint";
import { isEnemy } from "../../tokens/sides";
import { actorOf, targetOf } from "../game";
import type { Character, TargetOverrides } from "../records/play";
import type { TokenView } from "../view/records";
import { type Knowledge, outOfTurn, type Verdict, verdictOn } from "./knowledge";
import { overridesAgainst, presetFor } from "./next-roll";
import { cannotPay, leftOf } from "./turn-budget";

export interface ActionRequest {
  /** Absent, the token's first attack that reaches the target. */
  readonly action?: string;
  readonly choices?: Choices;
  readonly overrides?: Overrides;
  readonly perTarget?: readonly TargetOverrides[];
  readonly target?: string;
  readonly aim?: Point;
  /** The prompt that offers it as a reaction. */
  readonly reaction?: string;
  /** The choices that the offer has made. */
  readonly given?: Choices;
}

export interface Reached {
  readonly token: TokenView;
  readonly situation: Situation;
  /** The GM's changes for this target alone, as far as this seat knows them. */
  readonly overrides: Overrides;
  readonly preview: Preview;
}

export interface AimedAt extends Reached {
  /** Only where this seat knows the target's sheet. */
  readonly odds?: Odds;
}

export interface JudgedAction extends Verdict {
  readonly spec: ActionSpec;
  readonly intent: Intent;
  /** With the modifiers that the map adds, once there is a single target or an area's origin. */
  readonly preview: Preview;
  /** How many spaces its band reaches. */
  readonly range?: number;
  /** To the target, or to the origin of a radius. */
  readonly line?: AttackLine;
  readonly area?: RaisedArea;
  readonly targets: readonly Reached[];
  /** What has yet to be chosen. */
  readonly needs?: "target" | "aim";
}

export interface AimedAction extends JudgedAction {
  readonly targets: readonly AimedAt[];
  /** For a single target or none. */
  readonly odds?: Odds;
}

/** Those behind a wall don't press on a token, nor may its player know of them. */
function foesOf({ game, ground, tokens, settings }: Knowledge, token: TokenView): Foes {
  const foes = tokens.filter(
    (other) =>
      !other.down &&
      !other.hidden &&
      isEnemy(token, other) &&
      areAdjacent(ground, token, other) &&
      !other.conditions.some((condition) => means(game, condition, "hinders")) &&
      attackLine(ground, other, token, [], Number.POSITIVE_INFINITY).result !== "blocked",
  );
  return {
    count: foes.length,
    organized: foes.filter(({ side }) => settings.options.organizedSides.includes(side)).length,
  };
}

export function situationOf(known: Knowledge, actor: TokenView, target: TokenView, cover: number): Situation {
  const { ground, encounter } = known;
  const spaces = actor.id === target.id ? 0 : tokenDistance(ground, actor, target);
  const entry = encounter?.order.find(({ token }) => token === target.id);
  return {
    spaces,
    feet: spaces * ground.grid.feet,
    cover,
    height: trueHeight(ground, actor) - trueHeight(ground, target),
    ally: actor.side === target.side,
    targetFoes: foesOf(known, target),
    // Outside an encounter nobody is caught flat: the GM ticks surprise.
    targetHasHadTurn: encounter ? (entry?.hasHadTurn ?? false) : true,
    targetConditions: target.conditions,
    targetSize: target.size,
    fromTarget: actor.conditions.filter(({ source }) => source?.id === target.id),
  };
}

/** "A wall", "A closed door", or a token's name. */
export function obstacleName(
  { tokens, ground }: Pick<Knowledge, "tokens" | "ground">,
  { obstacle }: AttackLine,
): string {
  const prop = obstacle && ground.propOf(obstacle.id);
  if (prop) return `The ${propName(prop).toLowerCase()}`;
  if (obstacle?.kind === "token") return tokens.find(({ id }) => id === obstacle.id)?.name ?? "Someone";
  if (obstacle?.kind === "ground") return "Higher ground";
  if (obstacle?.kind === "door") return "A closed door";
  return `A ${obstacle?.kind.replace("-", " ") ?? "wall"}`;
}

function lineTo(
  known: Knowledge,
  actor: TokenView,
  target: TokenView,
  range: number,
  others = known.tokens,
): AttackLine {
  const line = attackLine(known.ground, actor, target, others, range);
  // Past its band a line still has cover or a block, which matter where the band is only warned of.
  return line.result === "out-of-range" ? attackLine(known.ground, actor, target, others, line.distance) : line;
}

/** How many spaces a band reaches, or so many feet. Any length reaches a neighbour. */
export function rangeOf({ ground: { grid }, settings }: Knowledge, band: Band | number): number {
  if (typeof band === "string") return bandRange(grid, band, settings.options.bandsIn);
  return band > 0 ? Math.max(bandRange(grid, "melee"), feetToSpaces(grid, band)) : 0;
}

function beyondBand(line: AttackLine | undefined, band: Preview["band"], range: number): Refusal | undefined {
  if (!line || line.distance <= range + TOUCH) return undefined;
  const reach = typeof band === "string" ? `${band} range is` : "this reaches";
  return refuse("out-of-range", `That is ${formatSpaces(line.distance)} spaces away, and ${reach} ${range}.`);
}

function actionsOf(known: Knowledge, token: TokenView): readonly ActionSpec[] {
  const character = known.character(token.id);
  return character ? known.game.actions(actorOf(character), known.settings.gameOptions) : [];
}

/** A condition that `repels` counts only while no wall stands between its bearer and its source. */
function withoutUnseenFears({ game, ground, tokens }: Knowledge, token: TokenView, character: Character): Character {
  const conditions = character.conditions.filter((condition) => {
    if (!condition.source || !means(game, condition, "repels")) return true;
    const source = tokens.find(({ id, hidden }) => id === condition.source?.id && !hidden);
    return source && attackLine(ground, token, source, [], Number.POSITIVE_INFINITY).result !== "blocked";
  });
  return conditions.length === character.conditions.length ? character : { ...character, conditions };
}

function intentOf(
  known: Knowledge,
  token: TokenView,
  request: ActionRequest,
): { spec: ActionSpec; intent: Intent } | Refusal {
  const character = known.character(token.id);
  if (!character) return refuse("not-yours", `${token.name} isn't yours to play.`);
  const actor = actorOf(withoutUnseenFears(known, token, character));
  const options = known.settings.gameOptions;
  const spec = actionsOf(known, token).find(({ id }) => id === request.action);
  if (!spec) return refuse("no-action", `${token.name} can't do that.`);
  const { choices = {}, overrides = {}, perTarget = [] } = request;
  const changed = Object.keys(overrides).length > 0 || perTarget.length > 0;
  if (changed && !known.gm) return refuse("gm-only", "Only the GM changes modifiers.");
  const chosen = known.gm ? { choices } : playerChoices(spec, choices);
  if (isRefusal(chosen)) return chosen;
  const preset = presetFor(token, spec.id);
  const intent = {
    actor,
    action: spec.id,
    choices: { ...preset.choices, ...chosen.choices, ...request.given },
    overrides: { ...preset.overrides, ...overrides },
    foes: foesOf(known, token),
    inEncounter: known.encounter !== undefined,
    left: known.encounter && leftOf(known.ground.grid, token),
    outOfTurn: request.reaction ? ("offered" as const) : outOfTurn(known, token) && ("unasked" as const),
    options,
  };
  return { spec, intent };
}

type Reach = Pick<JudgedAction, "line" | "area" | "needs"> & { readonly caught: readonly TokenView[] };

/** An area's origin, as the end of its caster's line. */
export function originOf(caster: TokenView, { origin, elevation }: RaisedArea): TokenView {
  return { ...caster, id: "", at: origin, elevation, size: 1 };
}

/** Whom an action touches, and along what line. */
function reachOf(
  known: Knowledge,
  token: TokenView,
  request: ActionRequest,
  preview: Preview,
  range: number,
): Reach | Refusal {
  const { ground, tokens } = known;
  if (preview.area) {
    const pointedAt = tokens.find(({ id }) => id === request.target);
    const aim = request.aim ?? (pointedAt && tokenCentre(ground.grid, pointedAt));
    if (!aim) return { caught: [], needs: "aim" };
    const area = placeArea(ground.grid, token, preview.area, aim, pointedAt);
    const isRadius = area.shape === "radius";
    // A radius with no range spreads from the actor, as a cone does.
    const catchesActor = isRadius && preview.band !== 0;
    const caught = caughtIn(ground, area, tokens).filter(({ id }) => catchesActor || id !== token.id);
    return {
      area,
      caught: caught.toSorted(byPlace),
      line: isRadius ? lineTo(known, token, originOf(token, area), range, []) : undefined,
    };
  }
  if (preview.band === undefined) return { caught: [] };
  if (request.target === undefined) return { caught: [], needs: "target" };
  const target = tokens.find(({ id }) => id === request.target);
  if (!target) return refuse("no-token", "That token isn't there any more.");
  if (target.id !== token.id) return { caught: [target], line: lineTo(known, token, target, range) };
  return preview.self ? { caught: [target] } : refuse("self", `${token.name} needs someone else as a target.`);
}

/** The cover of one token, in an area or at the end of a line. */
export function coverOf(
  ground: Knowledge["ground"],
  caster: TokenView,
  target: TokenView,
  { preview, area, line }: Pick<JudgedAction, "preview" | "area" | "line">,
): number {
  if (!area) return line?.cover ?? 0;
  if (!preview.area?.covered) return 0;
  // Only walls count: whoever else stands in an area is caught by it too.
  return attackLine(ground, originOf(caster, area), target, [], Number.POSITIVE_INFINITY).cover;
}

function byPlace(a: TokenView, b: TokenView): number {
  return a.at[1] - b.at[1] || a.at[0] - b.at[0] || a.elevation - b.elevation;
}

function judgeChosen(known: Knowledge, token: TokenView, request: ActionRequest): JudgedAction | Refusal {
  const intended = intentOf(known, token, request);
  if (isRefusal(intended)) return intended;
  const { game } = known;
  const bare = game.preview(intended.intent);
  if (isRefusal(bare)) return bare;

  const range = bare.band === undefined ? undefined : rangeOf(known, bare.band);
  const reach = reachOf(known, token, request, bare, range ?? Number.POSITIVE_INFINITY);
  if (isRefusal(reach)) return reach;
  const { caught, line, area, needs } = reach;
  const { spec, intent } = intended;

  const targets: Reached[] = [];
  for (const target of caught) {
    const situation = situationOf(
      known,
      token,
      target,
      coverOf(known.ground, token, target, { preview: bare, area, line }),
    );
    const overrides = overridesAgainst(target, intent, request.perTarget);
    const preview = game.preview(facing(intent, { overrides }), situation);
    if (isRefusal(preview)) return preview;
    targets.push({ token: target, situation, overrides, preview });
  }
  const single = area ? undefined : targets.at(0);
  const preview = single?.preview ?? bare;

  const blocked =
    line?.result === "blocked" ? refuse("blocked", `${obstacleName(known, line)} is in the way.`) : undefined;
  const spent = intent.left && cannotPay(token, preview.cost, intent.left);
  const needsTurn = !preview.offTurn && (Object.keys(preview.cost).length > 0 || preview.onTurn || range !== undefined);
  const turn = needsTurn && !preview.cost[REACTION] && !request.reaction ? outOfTurn(known, token) : undefined;
  const down = token.down && !spec.gmOnly && !spec.offeredOnly ? refuse("down", `${token.name} is down.`) : undefined;
  const loose = down ?? turn ?? spent ?? beyondBand(line, bare.band, range ?? Number.POSITIVE_INFINITY);
  const { objection, refusal } = verdictOn(known, blocked, loose);
  return { spec, intent, line, area, needs, preview, range, targets, objection, refusal };
}

/** All that can be said of an action before the dice, on what this seat knows. A `Refusal` means it can't be tried. */
export function judgeAction(known: Knowledge, token: TokenView, request: ActionRequest): JudgedAction | Refusal {
  if (request.action !== undefined) return judgeChosen(known, token, request);
  const attacks = actionsOf(known, token).filter(({ kind }) => kind === "attack");
  const aim = (spec?: ActionSpec): JudgedAction | Refusal =>
    judgeChosen(known, token, { ...request, action: spec?.id });
  const reaches = (aimed: JudgedAction | Refusal): boolean =>
    !isRefusal(aimed) && !beyondBand(aimed.line, aimed.preview.band, aimed.range ?? Number.POSITIVE_INFINITY);
  const first = aim(attacks.at(0));
  if (reaches(first)) return first;
  return (
    attacks
      .slice(1)
      .filter(({ deliberate }) => !deliberate)
      .map(aim)
      .find(reaches) ?? first
  );
}

/** The same with its odds, which are worked out when they are read. */
export function aimAction(known: Knowledge, token: TokenView, request: ActionRequest): AimedAction | Refusal {
  const judged = judgeAction(known, token, request);
  if (isRefusal(judged)) return judged;
  const { intent, range, area } = judged;
  const targets = judged.targets.map((reached) => ({
    ...reached,
    get odds() {
      const character = known.character(reached.token.id);
      return character && known.game.odds(intent, targetOf(character, reached.situation, reached.overrides));
    },
  }));
  return {
    ...judged,
    targets,
    get odds() {
      return range === undefined ? known.game.odds(intent) : area ? undefined : targets.at(0)?.odds;
    },
  };
}
