import { areaOutline, type PlacedArea } from "../../../los/area";
import type { Grid } from "../../../map/grid";
import { formatLength, spacesInWords } from "../../../map/scale";
import { isRefusal } from "../../../refusal";
import type { Modifier } from "../../../rules/report";
import { type ActionRequest, type AimedAction, aimAction, obstacleName } from "../../../table/verdicts/aiming";
import type { Knowledge } from "../../../table/verdicts/knowledge";
import type { TokenView } from "../../../table/view/records";
import { type AttackLine, attackLine } from "../../../tokens/attack";
import { bandAt } from "../../../tokens/distance";
import { tokenCentre } from "../../../tokens/footprint";
import { listOf } from "../../../words";
import { areaMark, type Ink, type Mark } from "../../marks";

const MOST_NAMES = 3;
/** Violet, which neither torchlight nor the other tints come near. */
const AREA = "#b657ff";

function lineMarks({ from, to, obstacle, result }: AttackLine, ink: Ink): Mark[] {
  if (!obstacle || result !== "blocked") {
    const line: Mark = { kind: "line", points: [from, to], ink, arrow: true, dashed: ink === "bad" };
    return obstacle ? [line, { kind: "handle", at: obstacle.at, ink: "warn", shape: "square" }] : [line];
  }
  return [
    { kind: "line", points: [from, obstacle.at], ink: "bad" },
    { kind: "line", points: [obstacle.at, to], ink: "muted", dashed: true },
    { kind: "handle", at: obstacle.at, ink: "bad", shape: "cross" },
  ];
}

function distanceLine({ ground: { grid }, settings }: Knowledge, { distance }: AttackLine, inFeet: boolean): string {
  const band = bandAt(grid, distance, settings.options.bandsIn);
  const length = `${spacesInWords(distance)} (${formatLength(grid, distance * grid.feet)})`;
  return inFeet ? length : `${length}, ${band ? `${band} range` : "out of range"}`;
}

function obstacleLine(known: Knowledge, line: AttackLine): string {
  if (line.result === "clear") return "Clear line";
  return `${obstacleName(known, line)} ${line.result === "blocked" ? "is in the way" : "gives cover"}`;
}

/** With a space that doesn't break, so that a wrapped line keeps each value by its name. */
function modifierWords({ label, value }: Modifier): string {
  return `${value < 0 ? "−" : "+"}${Math.abs(value)}\u00a0${label}`;
}

/** What the action adds to the line: each modifier, the odds where they are known, and any other objection. */
function actionLines(grid: Grid, { spec, preview, odds, objection }: AimedAction): string[] {
  if (objection?.code === "blocked") return [];
  const modifiers = preview.modifiers.filter(({ value }) => value !== 0).map(modifierWords);
  return [
    modifiers.length > 0 ? `${spec.label}: ${modifiers.join(", ")}` : undefined,
    odds && !objection ? `${Math.round(odds.chance * 100)}% to succeed` : undefined,
    objection?.code === "out-of-range"
      ? `Too far for ${spec.label} (${typeof preview.band === "number" ? formatLength(grid, preview.band) : preview.band})`
      : objection?.message,
  ].filter((line) => line !== undefined);
}

function areaMarks(known: Knowledge, aimed: AimedAction, area: PlacedArea): Mark[] {
  const { ground } = known;
  const { grid } = ground;
  const { line, targets, objection } = aimed;
  const ink: Ink = objection ? "bad" : AREA;
  const names = targets.map(({ token }) => token.name);
  const caught = `Catches ${targets.length > MOST_NAMES ? targets.length : listOf(names) || "nobody"}`;
  const shape = areaMark(ground, [area], ink);
  const outline = shape.kind === "spaces" ? shape.spaces.flatMap(grid.corners) : areaOutline(grid, area);
  const top = outline.reduce((highest, [, y]) => Math.min(highest, y), area.aim[1]);
  return [
    shape,
    ...(line ? lineMarks(line, ink) : []),
    ...targets.map(({ token }) => ringMark(grid, token, ink)),
    { kind: "handle", at: area.aim, ink },
    {
      kind: "label",
      at: [area.aim[0], top],
      text: [caught, ...(objection ? [objection.message] : [])].join("\n"),
      ink,
    },
  ];
}

function ringMark(grid: Grid, token: TokenView, ink: Ink): Mark {
  return { kind: "circle", at: tokenCentre(grid, token), radius: token.size / 2 + 0.05, ink };
}

interface Wording {
  /** Leaves out the label, if the action has a card to say the same. */
  readonly chosen?: boolean;
  readonly hint?: string;
}

/** The line to a target with all that bears on it, or an area with whom it catches. */
export function aimMarks(
  known: Knowledge,
  token: TokenView,
  request: ActionRequest,
  { chosen, hint }: Wording = {},
): Mark[] {
  const { ground, tokens } = known;
  const tried = aimAction(known, token, request);
  const aimed = isRefusal(tried) ? undefined : tried;
  if (aimed?.area) return areaMarks(known, aimed, aimed.area);
  const target = tokens.find(({ id }) => id === request.target);
  if (!target) return [];
  if (target.id === token.id) return aimed ? [ringMark(ground.grid, token, "good")] : [];

  const line = aimed?.line ?? attackLine(ground, token, target, tokens, Infinity);
  const barred = line.result === "blocked" || aimed?.objection?.code === "out-of-range";
  const ink: Ink = barred ? "bad" : line.result === "partial" ? "warn" : "good";
  if (chosen && aimed?.line) return lineMarks(line, ink);
  const lines = [
    distanceLine(known, line, typeof aimed?.preview.band === "number"),
    obstacleLine(known, line),
    ...(aimed?.line ? actionLines(known.ground.grid, aimed) : []),
  ];
  const text = (hint ? [...lines, hint] : lines).join("\n");
  // The label goes on the side away from the attacker, or it would hide the line.
  const below = line.from[1] < line.to[1] - 0.25;
  const [x, y] = tokenCentre(ground.grid, target);
  return [...lineMarks(line, ink), { kind: "label", at: [x, y + target.size / (below ? 2 : -2)], text, ink, below }];
}
