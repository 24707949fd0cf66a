import { createStore } from "zustand/vanilla";
import type { Ground } from "../../map/ground";
import { knowledgeIn } from "../../table/verdicts/knowledge";
import type { EncounterView, TokenView } from "../../table/view/records";
import { chooseTurn, type SoFar, TURN_START } from "../../tactics/choose-turn";
import { type SideKnowledge, sideKnowledgeOf } from "../../tactics/side-knowledge";
import { newTurnCache, type TurnCache } from "../../tactics/surroundings";
import type { KeyRing } from "../connection/admission";
import type { KnownRecords } from "../link";
import { stopAll, type TableClient } from "../table-client";
import { type Proposal, proposalMarks } from "./proposal";
import { TurnPlayer } from "./turn-player";

export interface TacticsState {
  readonly proposal?: Proposal;
  /** While turns are being played: what is going on. */
  readonly playing?: string;
  /** The heroes that the GM has handed over, by id. */
  readonly handed: readonly string[];
}

/** The collections that no choice depends on. */
const IDLE: readonly (keyof KnownRecords)[] = ["log", "sight", "fog", "sighted", "library", "seats", "templates"];
/** Past so many remembered answers, the cache is begun afresh. */
const MOST_ANSWERS = 200_000;

/** A GM's helper: it proposes each turn that no player takes, and plays turns when asked. */
export class Tactics {
  readonly store = createStore<TacticsState>(() => ({ handed: [] }));
  private run?: TurnPlayer;
  private cached?: { ground: Ground; version: number; settings: TableClient["settings"]; cache: TurnCache };
  private progress?: { readonly turn: string; readonly soFar: SoFar };
  private timer?: ReturnType<typeof setTimeout>;
  private readonly unsubscribe: () => void;

  /** `storage` keeps the handed heroes over a reload. */
  constructor(
    readonly client: TableClient,
    private readonly storage?: KeyRing,
  ) {
    const isHere = (id: string): boolean =>
      client.link.others.getState().has(client.records.get("characters", id)?.seat ?? "");
    const kept = storage?.getItem(this.slot)?.split("\n") ?? [];
    this.keep(kept.filter((id) => id !== "" && !isHere(id)));
    this.unsubscribe = stopAll(
      client.records.subscribe(
        (changes) => changes.every(({ collection }) => IDLE.includes(collection)) || this.proposeSoon(),
      ),
      client.ui.subscribe((now, before) => now.scene === before.scene || this.proposeSoon()),
      client.link.others.subscribe((now, before) => {
        // A player who comes back has their hero again.
        const isBack = (seat?: string): boolean => seat !== undefined && now.has(seat) && !before.has(seat);
        for (const id of this.store.getState().handed)
          if (isBack(client.records.get("characters", id)?.seat)) this.hand(id, false);
      }),
    );
    this.proposeSoon();
  }

  stop(): void {
    this.unsubscribe();
    this.halt();
    clearTimeout(this.timer);
    this.client.mark("tactics", []);
  }

  get encounter(): EncounterView | undefined {
    return this.client.isGm ? this.client.encounter : undefined;
  }

  /** The token whose turn it is, wherever it stands. */
  get onTurn(): TokenView | undefined {
    return this.client.records.get("tokens", this.encounter?.turn ?? "");
  }

  /** Whether its turns are for this helper: it is no hero, or has been handed over. */
  plays({ id, hero }: TokenView): boolean {
    return !hero || this.store.getState().handed.includes(id);
  }

  hand(id: string, over: boolean): void {
    this.keep([...this.store.getState().handed.filter((each) => each !== id), ...(over ? [id] : [])]);
    this.propose();
  }

  /** Plays the proposed turn to its end. Asked again meanwhile, it plays one more. */
  accept(): void {
    if (this.run) this.run.turns++;
    else this.start(1);
  }

  /** Plays turns until one is a player's. */
  playOn(): void {
    if (this.run) this.run.turns = Infinity;
    else this.start(Infinity);
  }

  halt(): void {
    this.run?.halt();
  }

  /** What a token's side knows, if it is on the scene on the board. */
  knowledgeFor(token: TokenView): SideKnowledge | undefined {
    const { records, ground, scene } = this.client;
    const whole = ground && scene?.id === token.scene ? knowledgeIn(records, token.scene, ground) : undefined;
    return whole && sideKnowledgeOf(whole, records, token);
  }

  cacheFor(known: SideKnowledge): TurnCache {
    const { ground } = known;
    const [{ cached }, { settings }] = [this, this.client];
    const holds = cached?.ground === ground && cached.version === ground.version && cached.settings === settings;
    if (holds && cached.cache.map.size + cached.cache.abilities.size < MOST_ANSWERS) return cached.cache;
    this.cached = { ground, settings, version: ground.version, cache: newTurnCache(known) };
    return this.cached.cache;
  }

  /** Notes what the table doesn't record of the present turn. */
  note(soFar: SoFar): void {
    this.progress = { turn: this.turnKey, soFar };
  }

  /** Works out the proposal for the table as it now stands, and draws it. */
  propose(): Proposal | undefined {
    clearTimeout(this.timer);
    const token = this.onTurn;
    const known = token && this.plays(token) ? this.knowledgeFor(token) : undefined;
    if (this.progress?.turn !== this.turnKey) this.progress = undefined;
    const choice = token && known && chooseTurn(known, token, this.progress?.soFar ?? TURN_START, this.cacheFor(known));
    const proposal = choice && { token, known, choice, reason: choice.reason() };
    this.store.setState({ proposal });
    this.client.mark("tactics", proposal ? proposalMarks(proposal) : []);
    return proposal;
  }

  private get slot(): string {
    return `sightline/handed/${this.client.link.tableId}`;
  }

  private keep(handed: readonly string[]): void {
    this.store.setState({ handed });
    this.storage?.setItem(this.slot, handed.join("\n"));
  }

  private get turnKey(): string {
    const { id, round, turn } = this.encounter ?? {};
    return `${id} ${round} ${turn}`;
  }

  /** After the board has drawn the change, and once for a run of them. */
  private proposeSoon(): void {
    clearTimeout(this.timer);
    if (!this.run) this.timer = setTimeout(() => this.propose());
  }

  private start(turns: number): void {
    const run = new TurnPlayer(this, turns);
    this.run = run;
    void run.finished.finally(() => {
      this.run = undefined;
      this.store.setState({ playing: undefined });
      this.propose();
    });
  }
}
