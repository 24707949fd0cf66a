import { clamp } from "../../numbers";
import type { Choices } from "../fields";
import { joined, only } from "../formula/terms";
import { type Badge, ONE_ACTION, type Status, type Track } from "../game";
import { consequence } from "../rolls";
import type { Names, Read } from "./compiling";
import { effectsOf, labelOf, type Rulebook, type Step } from "./effects";
import type { Input } from "./fields";
import { type Creature, type Frame, frameOf, type Subject } from "./frame";
import type { Condition, Model } from "./model";
import { AMOUNT, type Asked, askedOf, withLets } from "./names";
import type { Run } from "./run";
import type { Formula, GameData } from "./schema";

const MOST_FEET = 10_000;
const MOST_RATE = 100;
const USUAL_RATE = 6;

function wholeWithin(least: number, most: number, value: number): number {
  return clamp(Math.floor(value), least, most) + 0;
}

/** How a file's characters are harmed and healed, and what the map is told of them. */
export class Health {
  readonly asked: Asked;
  /** The first track that starts full. Harm and healing go to it, unless the file says otherwise. */
  readonly main: Input | undefined;
  readonly budgets: ReadonlyMap<string, Read<number>>;
  readonly isDown: Read<number>;
  private readonly isDead: Read<number>;
  private readonly takenOf: Read<number>;
  private readonly immune: Read<number>;
  private readonly bars: readonly { track: Input; shown: Read<number> }[];
  private readonly map;
  private readonly hindrances;
  private steps?: Record<"wound" | "harmed" | "heal" | "down", Step>;

  constructor(
    private readonly model: Model,
    private readonly data: GameData,
  ) {
    const { file, own, sheet } = model;
    const { harm = {}, map = {}, turn = {} } = data;
    const tracks = sheet.inputs.filter(({ kind }) => kind === "track");
    this.main = tracks.find((track) => track.data.start === undefined);
    this.asked = askedOf(model, ["harm", "ask"], harm.ask);
    this.takenOf = file.number(["harm", "taken"], harm.taken ?? "amount", this.harmNames());
    this.isDown = file.number(["harm", "down"], harm.down ?? (this.main ? `${this.main.key} = 0` : false), own);
    this.isDead = file.number(["harm", "dead"], harm.dead ?? false, own);
    const condition = only<Frame>("condition", { kind: "text", run: ({ choices }) => String(choices.condition) });

    this.immune = file.number(["harm", "immune"], harm.immune ?? false, joined(condition, own));
    this.bars = tracks.map((track) => ({
      track,
      shown: file.number([...track.path, "bar"], track.data.bar ?? true, own),
    }));

    const optional = (path: string[], source: Formula | undefined): Read<number> | undefined =>
      source === undefined ? undefined : file.number(path, source, own);
    const [speed, rate, small, heavy, reach] = (["speed", "rate", "small", "heavy_armor", "reach"] as const).map(
      (key) => optional(["map", key], map[key]),
    );
    this.map = { speed, rate, small, heavy, reach };
    this.hindrances = model.conditions
      .filter(({ data }) => data.speed !== undefined || data.rate !== undefined)
      .map((each) => ({
        condition: each,
        speed: optional(["conditions", each.key, "speed"], each.data.speed),
        rate: optional(["conditions", each.key, "rate"], each.data.rate),
      }));
    const budgets = Object.entries(turn.budgets ?? ONE_ACTION);
    if (turn.budgets?.move !== undefined)
      file.fault(["turn", "budgets", "move"], "Every turn has one move. Set its length under map.");
    this.budgets = new Map(budgets.map(([key, source]) => [key, file.number(["turn", "budgets", key], source, own)]));
  }

  /** Compiles the effects, which may call on the whole of the file. */
  link(book: Rulebook): void {
    const { data, main, model } = this;
    const usual = (sign: string): GameData["healing"] => (main ? [{ change: { [main.key]: `${sign}amount` } }] : []);
    const [names, inner, quiet] = [this.harmNames(), true, true];
    this.steps = {
      wound: effectsOf(book, ["harm", "do"], data.harm?.do ?? usual("-"), { names, inner, quiet }).run,
      harmed: effectsOf(book, ["triggers", "harmed"], data.triggers?.harmed, { names, inner }).run,
      heal: effectsOf(book, ["healing"], data.healing ?? usual(""), { names: joined(AMOUNT, model.own), inner, quiet })
        .run,
      down: effectsOf(book, ["triggers", "down"], data.triggers?.down, { names: model.own, inner }).run,
    };
  }

  /** What gets through to a character. */
  taken(victim: Creature, amount: number, choices: Choices): number {
    return amount > 0 ? Math.max(0, Math.floor(this.takenOf(frameOf(victim, { choices, amount: () => amount })))) : 0;
  }

  wound(run: Run, victim: Creature, amount: number, choices: Choices): void {
    run.parts.push(consequence(`${amount} damage`, victim.id));
    if (amount === 0) return;
    const frame = frameOf(victim, { choices, amount: () => amount });
    this.steps?.wound(run, frame);
    this.steps?.harmed(run, frame);
  }

  heal(run: Run, creature: Creature, amount: number): void {
    const before = this.main && this.valueOf(this.main, creature.now);
    this.steps?.heal(run, frameOf(creature, { amount: () => amount }));
    const healed = this.main && before !== undefined ? this.valueOf(this.main, creature.now) - before : amount;
    run.parts.push(consequence(`${healed} healed`, creature.id));
  }

  /** The condition that keeps a character from acting. */
  hindranceOf({ now }: Creature): string | undefined {
    const { model } = this;
    return model.conditions.find((each) => each.data.acts === false && model.holds(each).read(now, 0))?.label;
  }

  isImmune(creature: Creature, { key }: Condition): boolean {
    return Boolean(this.immune(frameOf(creature, { choices: { condition: key } })));
  }

  /** Tells what has come over a character since `before`, and sets off what that brings. */
  notice(run: Run, creature: Creature, before: Subject): void {
    const fell = this.isDown(frameOf(creature)) && !this.isDown(frameOf({ id: creature.id, now: before }));
    const had = this.badges(before).map(({ name }) => name);
    const news = this.badges(creature.now).filter(({ name }) => !had.includes(name));
    run.parts.push(...(fell && news.length === 0 ? [{ name: "Down" }] : news).map(({ name }) => consequence(name)));
    if (fell) this.steps?.down(run, frameOf(creature));
  }

  status(creature: Creature): Status {
    const { model, map } = this;
    const frame = frameOf(creature);
    const bars = this.bars
      .filter(({ shown }) => shown(frame))
      .map(({ track }) => ({ track, bar: this.barOf(track, creature) }));
    // How much of the main track is gone tells nothing of how much there is.
    const publicTracks = bars.flatMap(({ track, bar }): Track[] =>
      track.data.public ? [bar] : track === this.main ? [{ label: "Hurt", taken: Math.min(1, bar.taken) }] : [],
    );
    const hindrances = this.hindrances.filter(({ condition }) => model.holds(condition).read(creature.now, 0));
    const factor = hindrances.reduce((all, { speed }) => all * (speed?.(frame) ?? 1), 1);
    const share = Math.max(0, factor);
    const [small, heavyArmor] = [Boolean(map.small?.(frame)), Boolean(map.heavy?.(frame))];
    const added = hindrances.reduce((all, { rate }) => all + (rate?.(frame) ?? 0), map.rate?.(frame) ?? 0);
    const usual = USUAL_RATE - Number(small) - Number(heavyArmor);
    const dead = Boolean(this.isDead(frame));
    return {
      tracks: bars.map(({ bar }) => bar),
      publicTracks,
      conditions: this.badges(creature.now),
      down: dead || Boolean(this.isDown(frame)),
      dead,
      hindered: this.hindranceOf(creature) !== undefined,
      small,
      heavyArmor,
      rateBonus: wholeWithin(-MOST_RATE, MOST_RATE, map.speed ? added * share : (usual + added) * share - usual),
      speed: map.speed && wholeWithin(0, MOST_FEET, map.speed(frame) * share),
      reach: map.reach && wholeWithin(0, MOST_FEET, map.reach(frame)),
      budgets:
        this.data.turn?.budgets &&
        Object.fromEntries([...this.budgets].map(([key, full]) => [key, wholeWithin(0, MOST_RATE, full(frame))])),
    };
  }

  private harmNames(): Names {
    return withLets(this.model, ["harm", "let"], this.data.harm?.let, joined(this.asked.names, AMOUNT, this.model.own));
  }

  private valueOf(track: Input, subject: Subject): number {
    return this.model.cellOf(this.model.sheet, track).read(subject, 0) as number;
  }

  private barOf(track: Input, creature: Creature): Track {
    const { model } = this;
    const value = this.valueOf(track, creature.now);
    const of = model.limitOf(model.sheet, track).read(creature.now, 0) as number;
    const label = labelOf(model, track, creature);
    const field = { key: track.key, main: track === this.main, gmOnly: track.data.gm ?? false };
    return track.data.start === undefined
      ? { label, taken: of - value, of, countsDown: true, field }
      : { label, taken: value, of, field };
  }

  /** The conditions that follow from a sheet. */
  private badges(subject: Subject): Badge[] {
    const { model } = this;
    return model.conditions
      .filter((each) => each.data.while !== undefined && model.follows(each).read(subject, 0))
      .filter(({ label }) => subject.conditions.every(({ name }) => name !== label))
      .map(({ label }) => ({ name: label }));
  }
}
