import { without } from "../../collections";
import { isRefusal, type Refusal } from "../../refusal";
import type { Dice } from "../../rules/dice/term";
import { type FightCommand, runnerWithoutLog } from "../../table/commands/without-log";
import type { Context } from "../../table/decision";
import { actorOf, compiledGame, gameOf } from "../../table/game";
import { type Character, playSchemas } from "../../table/records/play";
import { noteSightings, walkersIn } from "../../table/sight/sightings";
import { Table, type TableChange, type TableRecords, type TableWrite } from "../../table/table";
import { tokenView } from "../../table/view/token-view";
import { mayBeWithin } from "../../tokens/distance";
import type { SideKnowledge } from "../side-knowledge";
import type { TurnCache } from "../surroundings";
import { cachedGame } from "./cached-game";
import { type Chooser, type FightResult, type FightRunner, playFight, SIMULATED_GM } from "./fight";
import { FightCaches } from "./fight-caches";

/** One scene and all that is on it, as records. */
export interface Setup {
  readonly scene: string;
  readonly writes: readonly TableWrite[];
}

/** All that a fight can change. */
const PLAYED = [...Object.keys(playSchemas), "sightings", "sighted"] as (keyof TableRecords)[];

/** The dice of one fight among a seed's, by SplitMix32. */
export function seededDice(seed: number, fight: number): Dice {
  const mix = (value: number): number => {
    const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
    const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
    return second ^ (second >>> 15);
  };
  let state = mix(mix(mix(seed) + Math.floor(seed / 2 ** 32)) + fight);
  return {
    roll(sides) {
      state = (state + 0x9e3779b9) | 0;
      return 1 + Math.floor(((mix(state) >>> 0) / 2 ** 32) * sides);
    },
  };
}

/** For commands at a table that keeps no undo journal. */
export function bareContext(dice: Dice, bundledGame: Context["bundledGame"] = () => undefined): Context {
  let count = 0;
  const journal = { timeOf: () => undefined, latestFirst: () => [] };
  return { id: "simulated", now: 1, dice, newId: () => `made${count++}`, bundledGame, journal };
}

/** A private table on which one fight is played over and over, with no log, fog or undo journal, and nobody in a seat. */
export class Simulator implements FightRunner {
  readonly table: Table;
  readonly scene: string;
  private readonly start: readonly (readonly [keyof TableRecords, ReadonlyMap<string, unknown>])[];
  private readonly caches: FightCaches;
  private readonly runner: ReturnType<typeof runnerWithoutLog>;
  /** Where light moves, a sight can't be remembered. */
  private readonly lightMoves: boolean;
  private dice = seededDice(0, 0);

  constructor({ scene, writes }: Setup) {
    const table = new Table(writes);
    [this.table, this.scene] = [table, scene];
    table.presume(compiledGame, table.settings.gameFile ?? table.settings, cachedGame(gameOf(table)));
    for (const character of [...table.played.values()]) {
      table.set("characters", character.id, { ...without(character, "seat"), hero: true });
    }
    this.start = PLAYED.map((collection) => [collection, new Map<string, unknown>(table.all(collection))]);
    this.caches = new FightCaches(table, scene);
    this.runner = runnerWithoutLog(table, SIMULATED_GM, bareContext({ roll: (sides) => this.dice.roll(sides) }));
    const torches = [...table.all("characters").values()].some(({ torch }) => torch > 0);
    this.lightMoves = torches && table.get("scenes", scene)?.lighting === "dark";
  }

  /** Plays one fight from the start, and leaves the table as that ends. */
  play(dice: Dice, choose?: Chooser): FightResult {
    const { table } = this;
    for (const [collection, records] of this.start) {
      for (const id of table.all(collection).keys()) if (!records.has(id)) table.set(collection, id, undefined);
      for (const [id, record] of records) table.set(collection, id, record as TableRecords[typeof collection]);
    }
    this.dice = dice;
    return playFight(this, choose);
  }

  run(command: FightCommand): Refusal | undefined {
    const { table, scene } = this;
    const changes = this.runner(command);
    if (isRefusal(changes)) return changes;
    // Nobody is seated, so a condition keeps its source wherever that stands.
    if (command.type === "start-encounter")
      for (const id of table.on("tokens", scene).keys()) table.set("sighted", id, { scene });
    if (command.type === "start-encounter" || changes.some((change) => this.mayChangeSightings(change))) {
      const sees = this.lightMoves ? table.sight.seeingOn(scene) : this.caches.layout.sights.sees;
      noteSightings(table, scene, walkersIn(changes), sees);
    }
    return undefined;
  }

  cacheFor(known: SideKnowledge): TurnCache {
    return this.caches.cacheFor(known);
  }

  private mayChangeSightings({ collection, before, after }: TableChange): boolean {
    const { table, scene } = this;
    switch (collection) {
      case "tokens":
        return before?.at !== after?.at || before?.elevation !== after?.elevation;
      case "characters":
        return this.isDown(before) !== this.isDown(after);
      case "encounters": {
        // One whose turn has ended next to where a foe was last seen gives that place up.
        const ended = tokenView(table, before?.turn ?? "", true);
        return (table.get("sightings", scene)?.list ?? []).some(
          ({ token, at, inSight }) =>
            !inSight && (!ended || mayBeWithin(ended, { at, size: tokenView(table, token, true)?.size ?? 1 }, 1)),
        );
      }
      default:
        return collection === "doors";
    }
  }

  private isDown(character: Character | undefined): boolean {
    const { table } = this;
    return !character || character.down || gameOf(table).status(actorOf(character), table.settings.gameOptions).down;
  }
}
