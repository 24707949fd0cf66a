import { sum } from "../../numbers";
import { type Refusal, refuse } from "../../refusal";
import { budget, NO_SHIELD, problemIf, reviewOf } from "../building";
import { type Draft, NOTHING } from "../define-game";
import type { Dice } from "../dice/term";
import type { Outcome, Review } from "../game";
import type { ReportPart } from "../report";
import { keysOf } from "../shape";
import { ATTRIBUTES, CLASSES, offersTalent, SKILLS, TALENTS } from "./classes";
import { adviceOn } from "./guidance";
import type { ActorWithSheet, Level, Options, Sheet } from "./sheet";

const KEYS = keysOf(ATTRIBUTES);
const ADVANCED_FROM = 3;
const SECOND_SKILL_AT = 4;

function costOf(score: number, { leastScore, dearFrom }: Options): number {
  return Math.max(0, score - leastScore) + Math.max(0, score - Math.max(leastScore, dearFrom - 1));
}

/** Raises the scores in turn, for as long as the points last. */
function boughtEvenly(options: Options): Record<string, number> {
  const scores = KEYS.map(() => options.leastScore);
  for (let turn = 0; ; turn = (turn + 1) % scores.length) {
    const raised = scores.with(turn, scores[turn] + 1);
    if (raised[turn] > options.mostScore || sum(raised.map((score) => costOf(score, options))) > options.points) break;
    scores[turn]++;
  }
  return Object.fromEntries(KEYS.map((key, index) => [key, scores[index]]));
}

export function newSheet(hero: boolean, options: Options): Draft<Sheet> {
  const gear = { weapons: [{}], armor: "light" } as const;
  return hero
    ? { ...boughtEvenly(options), ...gear }
    : { race: "creature", levels: [{ class: "thief", talent: "none" }], skill: "larceny", ...gear };
}

export function rollSheet({ id, sheet }: ActorWithSheet, dice: Dice, again: boolean): Outcome | Refusal {
  if (sheet.rolls.length > 0 && !again)
    return refuse("already-rolled", "These scores have been rolled. Only the GM can roll them again.");
  const rolled = KEYS.map((key) => {
    const faces = Array.from({ length: 4 }, () => dice.roll(6));
    const lowest = faces.indexOf(Math.min(...faces));
    const score = sum(faces) - faces[lowest];
    const shown = faces.map(
      (value, index): ReportPart => ({ kind: "die", sides: 6, value, dropped: index === lowest, secretOf: id }),
    );
    return { key, score, parts: [...shown, { kind: "total" as const, value: score, secretOf: id }] };
  });
  const scores = Object.fromEntries(rolled.map(({ key, score }) => [key, score]));
  return {
    ...NOTHING,
    sheets: { [id]: { ...sheet, ...scores, rolls: rolled.map(({ score }) => ({ score })) } },
    reports: rolled.map(({ key, parts }) => ({ actor: id, title: `Rolled ${ATTRIBUTES[key]}`, parts })),
  };
}

function descending(scores: readonly number[]): string {
  return scores.toSorted((a, b) => b - a).join(", ");
}

function reviewScores(sheet: Sheet, options: Options): Review {
  const scores = KEYS.map((key) => sheet[key]);
  if (sheet.rolls.length > 0) {
    const [rolled, placed] = [sheet.rolls.map(({ score }) => score), scores].map(descending);
    return problemIf(rolled !== placed, `Use each rolled score once: ${rolled}. You have ${placed}.`);
  }
  const { leastScore, mostScore } = options;
  const costs = scores.map((score) => costOf(score, options));
  return reviewOf(
    budget("Attribute points", options.points, costs),
    ...KEYS.map((key) =>
      problemIf(
        sheet[key] < leastScore || sheet[key] > mostScore,
        `${ATTRIBUTES[key]} is ${sheet[key]}. A bought score is ${leastScore} to ${mostScore}.`,
      ),
    ),
  );
}

function reviewLevel(level: Level, index: number, levels: readonly Level[]): Review {
  const { label, parents, talents } = CLASSES[level.class];
  const earlier = levels.slice(0, index).map((each) => each.class);
  const qualified =
    parents.length === 0 || (index + 1 >= ADVANCED_FROM && parents.every((parent) => earlier.includes(parent)));
  const at = `Level ${index + 1}: a ${label}`;
  return reviewOf(
    problemIf(
      !qualified,
      `${at} needs earlier levels as ${parents.map((parent) => CLASSES[parent].label).join(" and ")}.`,
    ),
    problemIf(
      !offersTalent(level),
      `${at} can't take ${TALENTS[level.talent]}. Pick ${talents.map((talent) => TALENTS[talent]).join(", ")} or write your own.`,
    ),
  );
}

function reviewSkills({ levels, skill, secondSkill }: Sheet): Review {
  const first = CLASSES[levels[0].class];
  const trained = problemIf(
    !first.skills.includes(skill),
    `A ${first.label} is trained in ${first.skills.map((each) => SKILLS[each].label).join(" or ")}, not ${SKILLS[skill].label}.`,
  );
  if (secondSkill === "none") return trained;
  return reviewOf(
    trained,
    problemIf(levels.length < SECOND_SKILL_AT, `The second trained skill comes at level ${SECOND_SKILL_AT}.`),
    problemIf(secondSkill === skill, "The second trained skill must differ from the first."),
    problemIf(
      !levels.some((level) => CLASSES[level.class].skills.includes(secondSkill)),
      `None of your classes offers ${SKILLS[secondSkill].label}.`,
    ),
  );
}

export function review({ sheet, hero }: ActorWithSheet, options: Options): Review {
  const hands = problemIf(sheet.shield && sheet.weapons.some((weapon) => weapon.twoHanded), NO_SHIELD);
  if (!hero) return hands;
  const levelsLeft = sheet.earned - sheet.levels.length;
  const all = reviewOf(
    reviewScores(sheet, options),
    { budgets: levelsLeft > 0 ? [{ label: "Levels to add", left: levelsLeft, of: sheet.earned }] : [], problems: [] },
    problemIf(
      levelsLeft < 0,
      `That is ${sheet.levels.length} levels, and you have earned ${sheet.earned}. The GM grants more.`,
    ),
    problemIf(sheet.race === "creature", "Pick one of the five races."),
    problemIf(
      sheet.race === "human" && sheet.raised === sheet.lowered,
      "A Human raises one attribute and lowers another.",
    ),
    ...sheet.levels.map(reviewLevel),
    reviewSkills(sheet),
    hands,
  );
  return { ...all, advice: adviceOn(sheet), unrolled: sheet.rolls.length === 0 };
}
