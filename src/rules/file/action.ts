import { clamp } from "../../numbers";
import { type Refusal, refuse } from "../../refusal";
import type { Overrides } from "../fields";
import { joined, needsOf, only, suggestion, type Term } from "../formula/terms";
import { type ActionSpec, type Area, type Band, type Budgets, type Preview, REACTION } from "../game";
import { totalOf } from "../rolls";
import { AlreadyTold, inWords, type Names, type Path, type Read } from "./compiling";
import type { Setting } from "./effects";
import { checkBudget, type Effects, effectsOf, type Rulebook } from "./effects";
import { type Frame, NEEDS } from "./frame";
import {
  AMOUNT,
  type Asked,
  barred,
  type Each,
  eachOf,
  MAP_FACTS,
  numbers,
  ROLL_FACTS,
  targetNames,
  watched,
  withLets,
} from "./names";
import type { ActionData } from "./schema";
import { diceText, Side } from "./sides";

const BANDS: readonly Band[] = ["melee", "short", "long"];
const SHAPES: readonly Area["shape"][] = ["radius", "line", "cone"];
const MOST_FEET = 5000;

export interface Result {
  readonly label: string;
  readonly success: boolean;
  readonly holds: Read<number>;
  readonly effects: Effects;
}

/** One entry under `actions`. With `each`, it is an action for every row of a list. */
export class Action {
  readonly each: Each | undefined;
  readonly aimed: boolean;
  readonly roll: Side;
  readonly against: Side;
  readonly amount: Side;
  readonly results: readonly Result[];
  /** What it does once, whatever the results. */
  readonly afterwards: Effects;
  readonly label: Read<string>;
  readonly title: Read<string>;
  readonly isOffered: Read<number>;
  readonly isOffTurn: Read<number>;
  /** Whose sheets `against` reads. */
  private readonly opposedBy = new Set<"actor" | "target">();
  private readonly isDeliberate: Read<number>;
  private readonly range: Term<Frame> | undefined;
  private readonly area: { shape: Term<Frame>; feet: Read<number> } | undefined;
  private readonly costs: readonly [string, Read<number>][];
  private readonly refusals;

  constructor(
    book: Rulebook,
    readonly key: string,
    readonly data: ActionData,
    readonly asked: Asked,
  ) {
    const { model, health, bearings } = book;
    const { file } = model;
    const path = ["actions", key];
    const at = (...rest: Path): Path => [...path, ...rest];
    const each = eachOf(model, at("each"), data.each, "row");
    const aimed = data.range !== undefined || data.area !== undefined;
    [this.each, this.aimed] = [each, aimed];
    if (data.called && (aimed || each || data.when !== undefined)) {
      file.fault(at("called"), "An action that can be called for has no range, area, each or when.");
    }

    const left = numbers(
      Object.fromEntries(
        [...health.budgets].map(([name, full]) => [name, (frame: Frame) => frame.left?.[name] ?? full(frame)]),
      ),
    );
    const lost = data.each !== undefined && !each;
    const own = joined(each?.names ?? (lost ? unknownRow(data.each) : model.common), model.own);
    const turn = joined(only("left", left), numbers({ reacting: ({ reacting }) => reacting }));
    const early = barred(
      joined(ROLL_FACTS, AMOUNT),
      (name) => `"${name}" isn't known yet at this point of the action.`,
    );
    const noTarget = barred(only("target", left), () => "This action has no target. Give it a range or an area.");
    const columns = barred(
      numbers(Object.fromEntries(each?.shape.all.map(({ key }) => [key, () => 0]) ?? [])),
      (name) => `Nothing here is called "${name}". Did you mean "${each?.name}.${name}"?`,
    );
    const scopeOf = (mine: Names, ...more: Names[]): Names => {
      const given = joined(asked.names, mine, MAP_FACTS, turn, ...more, early, noTarget, columns);
      return withLets(model, at("let"), data.let, given);
    };
    const scope = (...more: Names[]): Names => scopeOf(own, ...more);
    const [seen, whole] = [false, true].map((withSheet) => (aimed ? targetNames(model, withSheet) : noTarget));
    const [before, judged, after] = [scope(seen), scope(whole, ROLL_FACTS), scope(whole, ROLL_FACTS, AMOUNT)];
    const opposed = scopeOf(
      watched(own, (name) => model.common.member(name) ?? this.opposedBy.add("actor")),
      watched(whole, () => this.opposedBy.add("target")),
    );
    for (const name of Object.keys(data.let ?? {})) file.attempt(at("let", name), undefined, () => after.member(name));

    const usualLabel = each?.shape.all.some((field) => field.key === "name") ? `{${each.name}.name}` : inWords(key);
    const label = file.text(at("label"), data.label ?? usualLabel, own);
    this.label = (frame) => label(frame).trim().slice(0, 80) || inWords(key);
    this.title = data.title === undefined ? this.label : file.text(at("title"), data.title, before);
    this.isOffered = file.number(at("when"), data.when ?? true, own);
    this.isOffTurn = file.number(at("off_turn"), data.off_turn ?? false, own);
    this.isDeliberate = file.number(at("deliberate"), data.deliberate ?? false, own);
    this.range = data.range === undefined ? undefined : this.rangeOf(book, data.range, scope());
    this.area = data.area && {
      shape: file.word(at("area", "shape"), data.area.shape, SHAPES, scope()),
      feet: file.number(at("area", "feet"), data.area.feet, scope()),
    };
    this.costs = [...file.tags(at("cost"), data.cost, scope())];
    for (const [name] of this.costs) checkBudget(book, at("cost", name), name);
    this.refusals = file.labelled(at("refuse"), data.refuse, before, file.number);

    const { roll: rows, advantage, disadvantage } = data;
    const [tags, theirs] = (["tags", "target_tags"] as const).map((part) => file.tags(at(part), data[part], before));
    this.roll = new Side(model, path, "roll", { rows, tags, advantage, disadvantage }, before, bearings);
    this.against = new Side(model, path, "against", { rows: data.against, tags: theirs }, opposed, bearings);
    this.amount = new Side(model, path, "amount", { rows: data.amount }, data.area ? scope() : before);

    const inResults: Setting = { names: after, each, target: aimed ? "usual" : undefined };
    const results = Object.entries(data.results ?? {});
    this.results = results.map(([label, result], i) => {
      const last = i === results.length - 1;
      if (result?.when === undefined && !last)
        file.fault(at("results", label), 'Each result but the last needs a "when".');
      if (result?.when !== undefined && last)
        file.fault(at("results", label), 'End with a result that has no "when", for all other cases.');
      return {
        label,
        success: result?.success ?? (!last || results.length === 1),
        holds: file.number(at("results", label, "when"), result?.when ?? true, judged),
        effects: effectsOf(book, at("results", label, "do"), result?.do, inResults),
      };
    });
    // For an area there is no one target or roll to speak of.
    const alone = aimed && !data.area;
    const names = data.area ? scope(AMOUNT) : after;
    this.afterwards = effectsOf(book, at("do"), data.do, { names, each, target: alone ? "named" : undefined });
  }

  specAt(frame: Frame, forAnyone = false): ActionSpec {
    const { key, data, each, aimed } = this;
    const automatic = data.called && this.roll.isEmpty;
    const harms = this.results.some(({ effects }) => effects.doses.some(({ kind }) => kind === "harm"));
    const helps = this.results.length > 0 && !harms;
    return {
      id: each ? `${key}-${frame.row}` : key,
      label: this.label(frame),
      kind: aimed && !data.menu && !data.offered ? "attack" : data.called && !automatic ? "check" : "other",
      fields: this.asked.fieldsFor(forAnyone ? undefined : frame.me.now),
      verb: data.verb,
      deliberate: aimed && (helps || data.area !== undefined || Boolean(this.isDeliberate(frame))),
      gmOnly: data.gm,
      offeredOnly: data.offered,
      automatic,
    };
  }

  /** Whose secret the number to beat is. One that comes from both sheets is the monster's. */
  opposerAt({ me, target }: Frame): string {
    const isOwn = this.opposedBy.has("actor") && !(this.opposedBy.has("target") && me.now.hero);
    return isOwn ? me.id : target.id;
  }

  costAt(frame: Frame): Budgets {
    const cost: Record<string, number> = {};
    for (const [name, amount] of this.costs) if (amount(frame) > 0) cost[name] = amount(frame);
    return frame.reacting ? { [REACTION]: 1 } : cost;
  }

  refusalAt(frame: Frame): Refusal | undefined {
    const found = this.refusals.find(({ value }) => value(frame));
    return found && refuse("against-the-rules", found.label(frame));
  }

  areaAt(frame: Frame): Area | undefined {
    const given = this.area?.shape.run(frame);
    const shape = SHAPES.find((each) => each === given);
    if (!shape || !this.area) return undefined;
    const covered = (needsOf([this.roll, this.against, ...this.results.map(({ holds }) => holds)]) & NEEDS.cover) !== 0;
    return { shape, feet: clamp(this.area.feet(frame), 1, 1000), covered };
  }

  previewAt(frame: Frame, overrides: Overrides): Preview {
    const [roll, amount, area] = [this.roll.at(frame, overrides), this.amount.at(frame, overrides), this.areaAt(frame)];
    const given = area && area.shape !== "radius" ? area.feet : (this.range?.run(frame) ?? 0);
    const band =
      typeof given === "number" ? clamp(given, 0, MOST_FEET) : (BANDS.find((each) => each === given) ?? "melee");
    const hasAmount = amount.first !== 0 || amount.modifiers.some(({ value }) => value !== 0);
    return {
      band: this.aimed ? band : undefined,
      area,
      self: this.data.self,
      modifiers: roll.modifiers,
      dice: diceText(roll),
      notes: [...roll.notes, ...this.ownMarkAt(frame, overrides)],
      effect: hasAmount
        ? { label: `${amount.label} ${diceText(amount)}`.trim(), modifiers: amount.modifiers }
        : undefined,
      cost: this.costAt(frame),
      ...(this.isOffTurn(frame) && { offTurn: true }),
    };
  }

  /** A number to beat that is all the actor's own, as in rolling under a stat, can be shown before the roll. */
  private ownMarkAt(frame: Frame, overrides: Overrides): string[] {
    if (!this.opposedBy.has("actor") || this.opposedBy.has("target") || this.data.target_tags) return [];
    const { first, label, modifiers } = this.against.at(frame, overrides);
    return first === 0 ? [`Against ${label} ${totalOf(modifiers)}`] : [];
  }

  private rangeOf({ model: { file } }: Rulebook, source: NonNullable<ActionData["range"]>, names: Names): Term<Frame> {
    const path = ["actions", this.key, "range"];
    const range = file.word(path, source, BANDS, names);
    const stray = range.among?.find((word) => !BANDS.includes(word as Band));
    if (range.kind === "dice" || stray !== undefined) {
      file.fault(path, `A range is melee, short, long or a number of feet.${suggestion(stray ?? "", BANDS)}`);
    }
    return range;
  }
}

/** Stands for the row of a list that doesn't exist, so that each use of it isn't one more fault. */
function unknownRow(each = ""): Names {
  const row = each.includes(" in ") ? each.split(" ")[0] : "row";
  return {
    names: () => [],
    member(name) {
      if (name === row) throw new AlreadyTold();
      return undefined;
    },
  };
}
