import { isRefusal, type Refusal, refuse } from "../../refusal";
import { editJudge, IS_DOWN, NO_ACTION, NOTHING, NOTHING_EXPECTED } from "../define-game";
import type { Dice } from "../dice/term";
import type { Choices, Json } from "../fields";
import { joined, suggestion } from "../formula/terms";
import type { CheckedSheet, Initiative } from "../game";
import {
  type Actor,
  type Game,
  type Intent,
  type Outcome,
  REACTION,
  type ReadyMade,
  type Situation,
  type Status,
  type Target,
} from "../game";
import { totalOf } from "../rolls";
import { Action } from "./action";
import { Compiling, type Fault, inWords, tagsIn } from "./compiling";
import { effectsOf, type Rulebook, type Step } from "./effects";
import { misfit } from "./fields";
import { type Creature, type Frame, frameOf, type Subject, Subjects } from "./frame";
import { Health } from "./health";
import { STEPS } from "./limits";
import { isAmong, Model, rowsOf } from "./model";
import { askedOf, MAP_FACTS, targetNames } from "./names";
import { type Attempt, expectedOf, oddsOf, play } from "./play";
import { readyMadeOf } from "./ready-made";
import { Run } from "./run";
import type { ActionData, GameData, Trigger } from "./schema";
import { putByIn, Sheets } from "./sheets";
import { bearingsOf, EDGES, Side, throwSide } from "./sides";

const FARTHEST_FALL = 1_000;
const TOO_MUCH = refuse("too-much", "This game's formulas take too many steps, or throw too many dice, for this.");

const UNWORKABLE: Status = {
  tracks: [],
  publicTracks: [],
  conditions: [{ name: "Too much to work out" }],
  down: false,
  small: false,
  heavyArmor: false,
  rateBonus: 0,
};
const NOBODY: Actor = { id: "", hero: true, sheet: {} };

/** Typed harm and healing, which every game has. */
function usualActions({ harm }: GameData, { main }: Health): Record<string, ActionData> {
  const usual = { called: true, gm: main?.data.gm, verb: "Apply" };
  const ask = { how_much: { number: 1, min: 0, max: 9999, label: "Amount" } };
  const passedOn = Object.fromEntries(Object.keys(harm?.ask ?? {}).map((key) => [key, key]));
  return {
    harm: { ...usual, label: "Take damage", ask: { ...ask, ...harm?.ask }, do: [{ harm: "how_much", with: passedOn }] },
    heal: { ...usual, ask, do: [{ heal: "how_much" }] },
  };
}

/** A condition that names a tag which no roll has is almost surely misspelt. */
function checkTags({ file, conditions }: Model, known: ReadonlySet<string>): void {
  for (const { key, data } of conditions) {
    for (const part of ["modifier", ...EDGES, "gives_advantage", "gives_disadvantage", "ends_after"] as const) {
      for (const tag of tagsIn(data[part]).filter((each) => !known.has(each))) {
        file.fault(["conditions", key, part], `No action has the tag "${tag}".${suggestion(tag, known)}`);
      }
    }
  }
}

/** Turns a file that fits the schema into a `Game`, which is fit to play only if there are no faults. */
export function compileGame(data: GameData): { game: Game; faults: readonly Fault[] } {
  const file = new Compiling();
  const { work } = file;
  const model = new Model(file, data);
  const [sheets, health, bearings] = [new Sheets(model, data.build ?? {}), new Health(model, data), bearingsOf(model)];
  const subjects = new Subjects();
  const statuses = new WeakMap<Subject, Status>();

  const usual = usualActions(data, health);
  for (const key of Object.keys(usual)) {
    if (data.actions?.[key])
      file.fault(["actions", key], `Every game has an action called "${key}". Choose another name.`);
  }
  const declared = Object.entries({ ...data.actions, ...usual }).map(([key, action]) => ({
    key,
    action,
    asked: askedOf(model, ["actions", key, "ask"], action.ask),
  }));
  const tags = new Set([
    "initiative",
    ...declared.flatMap(({ action }) => [...tagsIn(action.tags), ...tagsIn(action.target_tags)]),
  ]);
  checkTags(model, tags);

  const book: Rulebook = {
    model,
    health,
    bearings,
    called: (id) => declared.find(({ key, action }) => key === id && action.called)?.asked.inputs,
    choicesOf: (tag) =>
      declared.flatMap(({ action, asked }) =>
        action.offered && tagsIn(action.tags).includes(tag) ? asked.inputs : [],
      ),
    knowsTag: (tag) => tags.has(tag),
    tagged: (creature, tag) =>
      health.hindranceOf(creature)
        ? []
        : offered(creature)
            .filter(([action, frame]) => action.roll.hasTag(tag, frame) && !action.refusalAt(frame))
            .filter(([action, frame]) => !action.isOffTurn(frame))
            .map(([action, frame]) => action.specAt(frame).id),
  };
  health.link(book);
  const actions = new Map(declared.map(({ key, action, asked }) => [key, new Action(book, key, action, asked)]));
  const triggers = new Map(
    Object.entries(data.triggers ?? {})
      .filter(([key]) => key !== "harmed" && key !== "down")
      .map(([key, list]): [string, Step] => {
        const met = key === "foe_leaves_reach";
        const names = met ? joined(model.own, MAP_FACTS, targetNames(model, true)) : model.own;
        return [key, effectsOf(book, ["triggers", key], list, { names, target: met ? "named" : undefined }).run];
      }),
  );
  const rows = data.turn?.initiative ?? { Die: "d20" };
  const rolled = { rows, tags: file.tags([], "initiative", model.own) };
  const initiative = new Side(model, ["turn"], "initiative", rolled, model.own, bearings);
  const bySide = file.number(["turn", "by_side"], data.turn?.by_side ?? false, model.own);
  const readiness = model.conditions.filter((each) => each.data.readies);

  function offered(creature: Creature): [Action, Frame][] {
    return [...actions.values()].flatMap((action) => {
      const count = action.each ? rowsOf(creature.now, action.each.shape.list.key).length : 1;
      work.spend(10 * count);
      const frames = Array.from({ length: count }, (_, row) => frameOf(creature, { row }));
      return frames.filter((frame) => action.isOffered(frame)).map((frame): [Action, Frame] => [action, frame]);
    });
  }

  function prepare(intent: Intent, situation?: Situation, target?: Target): Attempt | Refusal {
    const { choices, options, outOfTurn } = intent;
    const me = subjects.of(intent.actor, options);
    const [key, index] = intent.action.split("-");
    const action = actions.get(key);
    const row = Number(index ?? 0);
    const isThere = action?.each
      ? index !== undefined && rowsOf(me.now, action.each.shape.list.key)[row]
      : index === undefined;
    if (!action || !isThere) return NO_ACTION;
    const ready =
      outOfTurn === "unasked" &&
      action.data.cost !== undefined &&
      readiness.some((each) => model.holds(each).read(me.now, 0));
    const frame = frameOf(me, {
      target: target && subjects.of(target, options),
      row,
      situation,
      foes: intent.foes.count,
      inEncounter: intent.inEncounter,
      left: intent.left,
      reacting: health.budgets.has(REACTION) && (outOfTurn === "offered" || ready),
      choices,
    });
    if (!action.isOffered(frame) || (action.data.offered && outOfTurn !== "offered")) return NO_ACTION;
    if (!action.data.gm && !action.data.offered && !(key in usual) && health.isDown(frame)) return IS_DOWN;
    for (const input of action.asked.inputs) {
      const fault = choices[input.key] === undefined ? undefined : misfit(file, input, choices[input.key]);
      if (fault) return refuse("bad-value", fault);
    }
    const offTurn = action.isOffTurn(frame);
    if (offTurn && intent.inEncounter && !outOfTurn) return refuse("own-turn", "That is done in another's turn.");
    const hindrance = (offTurn || Object.keys(action.costAt(frame)).length > 0) && health.hindranceOf(me);
    if (hindrance) return refuse("hindered", `A character who is ${hindrance.toLowerCase()} can't act.`);
    return action.refusalAt(frame) ?? { action, frame, overrides: { ...intent.overrides, ...target?.overrides } };
  }

  /** Asks something of an attempt that the rules allow. */
  function ask<Answer>(
    intent: Intent,
    target: Target | undefined,
    otherwise: Answer,
    answer: (book: Rulebook, attempt: Attempt) => Answer,
  ): Answer {
    const task = (): Answer => {
      const attempt = prepare(intent, target?.situation, target);
      return isRefusal(attempt) || (attempt.action.aimed && !target) ? otherwise : answer(book, attempt);
    };
    return work.within(STEPS.odds, task, otherwise);
  }

  function trigger(key: Trigger, actor: Actor, options: Choices, dice: Dice, foe?: Target): Outcome {
    const step = triggers.get(key);
    if (!step) return NOTHING;
    const task = (): Outcome => {
      const run = new Run(dice, work, health);
      const me = run.join(subjects.of(actor, options));
      const target = foe && run.join(subjects.of(foe, options));
      step(run, frameOf(me, { target, situation: foe?.situation, inEncounter: foe !== undefined }));
      run.tell(me, inWords(key), target);
      return run.outcome();
    };
    return look(task, NOTHING);
  }

  const look = <Answer>(task: () => Answer, otherwise: Answer): Answer => work.within(STEPS.look, task, otherwise);
  const parseSheet = (value: Json): CheckedSheet => look(() => sheets.parse(value), TOO_MUCH);
  const review: Game["review"] = (actor, options) =>
    look(() => sheets.review(frameOf(subjects.of(actor, options))), { budgets: [], problems: [TOO_MUCH.message] });

  const readyMade: readonly ReadyMade[] = file.faults.length > 0 ? [] : readyMadeOf(model, data, parseSheet);
  const { diagonals, lines_blocked_by, tokens_give_cover, paths_blocked_by, enforcement } = data.map ?? {};
  const map = {
    diagonals,
    linesBlockedBy: lines_blocked_by,
    tokensGiveCover: tokens_give_cover,
    pathsBlockedBy: paths_blocked_by,
  };

  const game: Game = {
    id: data.id,
    name: data.name,
    blurb: data.about ?? "",
    credits: [data.credits, data.licence].filter(Boolean).join(" "),
    optionFields: model.options.map(({ field }) => field),
    readyMade,
    conditions: model.conditions.map(({ label, data: { icon, hint, readies, holds, repels } }) => ({
      name: label,
      icon,
      hint,
      readies,
      hinders: model.conditions.some((each) => each.data.acts === false && isAmong(each, [{ name: label }])),
      holds,
      repels,
    })),
    map: Object.fromEntries(Object.entries(map).filter(([, value]) => value !== undefined)),
    enforcement,

    parseSheet,
    review,
    newSheet: (_hero, options) => look(() => sheets.filled({}, options), {}),
    adopt: (sheet) => look(() => sheets.adopt(sheet), sheet),
    unhurt: (sheet) => look(() => sheets.unhurt(sheet), sheet),
    follow: (before, change) => look(() => sheets.follow(before, change), change),
    form: (actor, options) => look(() => sheets.form(subjects.of(actor, options).now), []),
    limitSteps(steps) {
      work.inAll = steps;
    },
    status(actor, options) {
      const creature = subjects.of(actor, options);
      const status = statuses.get(creature.now) ?? work.apart(STEPS.status, () => health.status(creature), UNWORKABLE);
      statuses.set(creature.now, status);
      return status;
    },
    acceptEdit: editJudge(sheets.fields, { parseSheet, review }, (sheet, before) => ({ ...sheet, ...putByIn(before) })),

    actions: (actor, options) =>
      look(() => offered(subjects.of(actor, options)).map(([action, frame]) => action.specAt(frame)), []),
    checks(options) {
      const frame = frameOf(subjects.of(NOBODY, options));
      const called = [...actions.values()].filter((each) => each.data.called);
      return look(() => called.map((each) => each.specAt(frame, true)), []);
    },
    preview: (intent, situation) =>
      look(() => {
        const attempt = prepare(intent, situation);
        return isRefusal(attempt) ? attempt : attempt.action.previewAt(attempt.frame, attempt.overrides);
      }, TOO_MUCH),
    odds: (intent, target) => ask(intent, target, undefined, oddsOf),
    expected: (intent, target) => ask(intent, target, NOTHING_EXPECTED, expectedOf),
    resolve(intent, targets, dice) {
      const task = (): Outcome | Refusal => {
        const attempt = prepare(intent, targets[0]?.situation);
        if (isRefusal(attempt)) return attempt;
        const { action, frame } = attempt;
        if (action.aimed && !action.areaAt(frame) && targets.length !== 1)
          return refuse("no-target", "Choose one target.");
        const run = new Run(dice, work, health);
        run.join(frame.me);
        const aimedAt = targets.map((target) => ({
          ...target,
          creature: run.join(subjects.of(target, intent.options)),
        }));
        play(book, run, attempt, aimedAt);
        return run.outcome();
      };
      return work.within(STEPS.play + STEPS.eachTarget * targets.length, task, TOO_MUCH);
    },
    initiative(actor, options, dice) {
      const report = { actor: actor.id, title: "Initiative", parts: [] };
      const task = (): Initiative => {
        const frame = frameOf(subjects.of(actor, options));
        const roll = initiative.at(frame, {});
        const { total, parts } = throwSide(roll, actor.id, new Run(dice, work, health).dice);
        return { total, bonus: totalOf(roll.modifiers), report: { ...report, parts }, bySide: Boolean(bySide(frame)) };
      };
      return look(task, { total: 0, bonus: 0, report });
    },
    pass: (moment, actor, options, dice) => trigger(moment.replace("-", "_") as Trigger, actor, options, dice),
    fall: actions.get("fall")?.data.called
      ? (feet) => ({ action: "fall", choices: { feet: Math.min(FARTHEST_FALL, Math.round(feet)) } })
      : undefined,
    foeLeaves: triggers.has("foe_leaves_reach")
      ? (actor, foe, options, dice) => trigger("foe_leaves_reach", actor, options, dice, foe)
      : undefined,
  };
  return { game, faults: file.faults };
}
