import type { Space } from "../../map/units";
import type { Refusal } from "../../refusal";
import type { FightCommand } from "../../table/commands/without-log";
import type { Seat } from "../../table/records/play";
import type { Table } from "../../table/table";
import { knowledgeOf } from "../../table/view/knowledge-of";
import type { TokenView } from "../../table/view/records";
import { tokensOn, tokenView } from "../../table/view/token-view";
import { NEUTRAL } from "../../tokens/piece";
import { healthOf } from "../abilities";
import {
  type Choice,
  chooseReaction,
  chooseTurn,
  interruption,
  MOST_CHOICES,
  type SoFar,
  TURN_START,
} from "../choose-turn";
import { type SideKnowledge, sideKnowledgeOf } from "../side-knowledge";
import type { TurnCache } from "../surroundings";

/** Where a fight is played: a table, and the way in which its commands are run. */
export interface FightRunner {
  readonly table: Table;
  readonly scene: string;

  run(command: FightCommand): Refusal | undefined;
  cacheFor(known: SideKnowledge): TurnCache;
}

export type Chooser = (known: SideKnowledge, token: TokenView, soFar: SoFar, cache: TurnCache) => Choice;

export interface FightResult {
  /** The only side left standing. Without one, the fight is undecided. */
  readonly winner?: string;
  readonly rounds: number;
  /** Each token that went down, and where it first did. */
  readonly falls: ReadonlyMap<string, Space>;
}

export const SIMULATED_GM: Seat = { id: "simulator", name: "Simulator", role: "gm", color: "#888888" };

/** A fight is given up after so many rounds in which no harm or healing is tried, or in which healing keeps up with harm. */
const QUIET_ROUNDS = 40;
const LEVEL_ROUNDS = 150;

function knowledgeFor({ table, scene }: FightRunner, token: TokenView): SideKnowledge {
  const whole = knowledgeOf(table, SIMULATED_GM, scene);
  if (!whole) throw new Error("The fight's scene is gone");
  return sideKnowledgeOf(whole, table, token);
}

class Fight {
  private readonly falls = new Map<string, Space>();
  /** The sides that have anyone standing. */
  private standing: string[] = [];
  private lowest = { health: Infinity, round: 1 };
  private lastAimed = 1;
  /** The version of the characters when they were last counted. */
  private counted = -1;

  constructor(
    private readonly runner: FightRunner,
    private readonly choose: Chooser,
  ) {}

  play(): FightResult {
    const { table, scene } = this.runner;
    const fighters = tokensOn(table, scene).filter(({ side }) => side !== NEUTRAL);
    const alreadyDown = fighters.filter(({ down }) => down);
    this.run({ type: "start-encounter", scene, tokens: fighters.map(({ id }) => id), reveal: true });
    let rounds = 1;
    while (this.standing.length > 1) {
      const { turn, round = rounds } = table.get("encounters", scene) ?? {};
      if (turn === undefined || round - this.lastAimed > QUIET_ROUNDS || round - this.lowest.round > LEVEL_ROUNDS)
        break;
      rounds = round;
      this.playTurn(turn, round);
      if (this.standing.length > 1) this.run({ type: "next-turn", scene });
    }
    for (const { id } of alreadyDown) this.falls.delete(id);
    return { winner: this.standing.length === 1 ? this.standing[0] : undefined, rounds, falls: this.falls };
  }

  /** All but its end. */
  private playTurn(id: string, round: number): void {
    const { runner } = this;
    const { table } = runner;
    let soFar = TURN_START;
    for (let choices = 0; choices < MOST_CHOICES; choices++) {
      const token = tokenView(table, id, true);
      if (!token || token.down) break;
      const known = knowledgeFor(runner, token);
      const choice = this.choose(known, token, soFar, runner.cacheFor(known));
      soFar = choice.soFar;
      for (const command of choice.commands) {
        if (command.type === "act" && (command.target ?? command.aim) && !choice.futile) this.lastAimed = round;
        if (command.type === "next-turn") return;
        const refusal = this.run(command);
        if (this.standing.length < 2) return;
        // The rest of a choice counted on this, as when a parting blow has felled the mover.
        const now = tokenView(table, id, true);
        if (refusal || !now || now.down) return;
        const afresh = interruption(choice, command, now, table);
        if (!afresh) continue;
        soFar = afresh;
        break;
      }
    }
  }

  private run(command: FightCommand): Refusal | undefined {
    const { table } = this.runner;
    const refusal = this.runner.run(command);
    if (table.all("prompts").size > 0) this.react();
    if (table.version("characters") !== this.counted) this.count();
    return refusal;
  }

  private react(): void {
    const { runner } = this;
    const { table } = runner;
    for (const offer of [...table.all("prompts")]) {
      const token = table.get("prompts", offer[0]) && tokenView(table, offer[1].character, true);
      const known = token && knowledgeFor(runner, token);
      const reaction = known && chooseReaction(known, token, offer, runner.cacheFor(known));
      if (reaction) runner.run(reaction);
    }
  }

  private count(): void {
    const { table, scene } = this.runner;
    this.counted = table.version("characters");
    this.standing = [];
    let health = 0;
    for (const token of tokensOn(table, scene)) {
      if (token.side === NEUTRAL) continue;
      health += healthOf(token)[0];
      if (token.down && !this.falls.has(token.id)) this.falls.set(token.id, token.at);
      if (!token.down && !this.standing.includes(token.side)) this.standing.push(token.side);
    }
    if (health < this.lowest.health) this.lowest = { health, round: table.get("encounters", scene)?.round ?? 1 };
  }
}

/** Starts an encounter with every token that isn't neutral, and plays it until only one side has anyone standing. */
export function playFight(runner: FightRunner, choose: Chooser = chooseTurn): FightResult {
  return new Fight(runner, choose).play();
}
