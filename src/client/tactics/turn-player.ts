import type { Command } from "../../table/commands/schema";
import type { Prompt } from "../../table/records/play";
import type { TokenView } from "../../table/view/records";
import { chooseReaction, interruption, MOST_CHOICES, type TurnStep } from "../../tactics/choose-turn";
import { tokenCentre } from "../../tokens/footprint";
import { NEUTRAL } from "../../tokens/piece";
import { commandStep } from "../history";
import type { Tactics } from "./tactics";

/** How long the table is given to follow each kind of step, in milliseconds. */
const PACE: Record<TurnStep["type"], number> = { move: 700, act: 1_100, "set-door": 400, "next-turn": 300 };
/** How long a player is given to take a reaction that a move has offered. */
const REACTION_MS = 10_000;
const GLANCE_MS = 100;

/** Some turns, played as ordinary commands at a pace that can be followed. They are one step to undo. */
export class TurnPlayer {
  readonly finished: Promise<void>;
  private halted = false;
  private wake?: () => void;
  /** The latest command that left something to take back. */
  private latest?: string;
  private readonly answered = new Set<string>();

  constructor(
    private readonly tactics: Tactics,
    /** Still to end, the present one included. */
    public turns: number,
  ) {
    this.finished = this.play();
  }

  halt(): void {
    this.halted = true;
    this.wake?.();
  }

  private async play(): Promise<void> {
    const { tactics } = this;
    const { client } = tactics;
    for (let choices = 1; !this.halted && this.turns > 0; choices++) {
      const token = tactics.onTurn;
      if (!token || !tactics.plays(token)) return;
      client.showScene(token.scene);
      const proposal = tactics.propose();
      const { id, round, turn } = tactics.encounter ?? {};
      if (!proposal || id === undefined || round === undefined) return;
      const { choice, reason } = proposal;
      const steps: readonly TurnStep[] =
        choices > MOST_CHOICES ? [{ type: "next-turn", scene: token.scene }] : choice.commands;
      const targets = steps.flatMap(
        (step) => (step.type === "act" && client.records.get("tokens", step.target ?? "")) || [],
      );
      for (const step of steps) {
        this.say(`${token.name}: ${reason}`);
        if (!(await this.send({ ...step, during: { encounter: id, round, turn } }))) return;
        client.mark("tactics", []);
        const now = client.records.get("tokens", token.id);
        if (now && step.type !== "next-turn") this.show(now, targets);
        const afresh = now && interruption(choice, step, now, client.records);
        if (step.type === "next-turn") [this.turns, choices] = [this.turns - 1, 0];
        else if (afresh) tactics.note(afresh);
        else if (step === steps.at(-1)) tactics.note(choice.soFar);
        if (this.turns > 0 && (step.type !== "next-turn" || this.goesOn)) await this.pause(PACE[step.type]);
        await this.answerPrompts();
        if (this.halted || (step.type === "act" && this.isDecided)) return;
        if (afresh || client.records.get("tokens", token.id)?.down !== false) break;
      }
      if (choices === 0 && this.isDecided) return;
    }
  }

  private get goesOn(): boolean {
    const { onTurn } = this.tactics;
    return onTurn !== undefined && this.tactics.plays(onTurn);
  }

  /** Whether no two sides in the order have anyone standing. */
  private get isDecided(): boolean {
    const { encounter, client } = this.tactics;
    const tokens = encounter?.order.flatMap(({ token }) => client.records.get("tokens", token) ?? []) ?? [];
    return new Set(tokens.filter(({ down, side }) => !down && side !== NEUTRAL).map(({ side }) => side)).size < 2;
  }

  /** Those of the tokens that it plays, itself. For a player's reaction it waits, since the turn's end would let it lapse. */
  private async answerPrompts(): Promise<void> {
    const { tactics } = this;
    const { records, link } = tactics.client;
    for (const [id, prompt] of records.all("prompts")) {
      const token = records.get("tokens", prompt.character);
      if (!token || this.halted || this.answered.has(id)) continue;
      this.answered.add(id);
      if (tactics.plays(token)) {
        const answer = this.answerTo(id, prompt);
        if (answer && (await this.send(answer))) await this.pause(PACE.act);
      } else if (prompt.reaction && (token.seat === undefined || link.others.getState().has(token.seat))) {
        this.say(`Waiting for ${token.name}: ${prompt.reaction.label}`);
        for (let waited = 0; waited < REACTION_MS && !this.halted && records.get("prompts", id); waited += GLANCE_MS) {
          await this.pause(GLANCE_MS);
        }
      }
    }
  }

  private answerTo(id: string, prompt: Prompt): Command | undefined {
    const { tactics } = this;
    if (!prompt.reaction) return { type: "answer-prompt", prompt: id, choices: {} };
    const token = tactics.client.records.get("tokens", prompt.character);
    const known = token && tactics.knowledgeFor(token);
    return known && chooseReaction(known, token, [id, prompt], tactics.cacheFor(known));
  }

  private async send(command: Command): Promise<boolean> {
    const { client } = this.tactics;
    const { id, reply: answer } = client.link.send(command);
    const reply = client.tell(await answer);
    if (!reply.ok || !reply.undoable) return reply.ok;
    if (this.latest === undefined) {
      const made = this.finished.then(() => true);
      const step = commandStep(client, id, made, () => this.latest);
      const undo = (): ReturnType<typeof step.undo> => {
        this.halt();
        return step.undo();
      };
      client.history.push({ ...step, undo }, made);
    }
    this.latest = id;
    return true;
  }

  private show(actor: TokenView, targets: readonly TokenView[]): void {
    const { ground, camera } = this.tactics.client;
    if (!ground) return;
    camera?.bringIntoView(tokenCentre(ground.grid, actor), ...targets.map((each) => tokenCentre(ground.grid, each)));
  }

  private say(playing: string): void {
    this.tactics.store.setState({ playing });
  }

  private pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      if (this.halted) resolve();
      else setTimeout(resolve, ms);
    });
  }
}
