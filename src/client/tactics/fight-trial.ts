import equal from "fast-deep-equal";
import { createStore } from "zustand/vanilla";
import { sumBy } from "../../numbers";
import { isRefusal, type Refusal } from "../../refusal";
import { FRESH_BUDGET, ONLY } from "../../table/records/play";
import type { TableWrite } from "../../table/table";
import type { TokenView } from "../../table/view/records";
import type { Setup } from "../../tactics/simulation/simulator";
import type { Summary } from "../../tactics/simulation/trial";
import { isFoeOfParty, isParty } from "../../tokens/sides";
import type { Mark } from "../marks";
import type { TableClient } from "../table-client";
import type { Request } from "./worker";

export const RUNS = 1_000;
/** Always the same, so that a change in the result comes from a change in the fight. */
const SEED = 1;
/** A change is run once the table has been still for this long. */
const SETTLED_MS = 400;
const PLACES_LABELLED = 3;
/** Fewer fights than this say nothing of the odds. */
export const ENOUGH_TO_TELL = 30;
/** After so many fights, it is clear enough where heroes fall. */
const ENOUGH_TO_FRAME = 100;
/** All of a scene that a fight reads, beside its tokens. */
const READ = ["walls", "doors", "terrain", "props", "lights", "zones", "zoneStates", "sighted"] as const;

export interface FightTrialState {
  readonly open: boolean;
  readonly running: boolean;
  readonly summary?: Summary;
  readonly fault?: string;
  /** Whether some of the scene's tokens are left out by a selection. */
  readonly picked?: boolean;
}

/** A selection picks the party's fighters if it holds any of them, and likewise their foes. */
export function leftAside(tokens: readonly TokenView[], selection: readonly string[]): string[] {
  return [isParty, isFoeOfParty].flatMap((belongs) => {
    const ids = tokens.filter(belongs).map(({ id }) => id);
    return ids.some((id) => selection.includes(id)) ? ids.filter((id) => !selection.includes(id)) : [];
  });
}

/** The scene on the board as a table's records, without some of its tokens. Nobody's turn has begun. */
export function setupOf(
  { records, scene, settings, tokens }: TableClient,
  aside: readonly string[],
): Setup | undefined {
  if (!scene || !settings) return undefined;
  const { name, game, gameFile, gameOptions, options } = settings;
  const writes: TableWrite[] = [
    {
      collection: "settings",
      id: ONLY,
      after: { name, game, gameFile, gameOptions, options, paused: false, stage: scene.id },
    },
    { collection: "scenes", id: scene.id, after: scene },
    ...READ.flatMap((collection) =>
      [...records.on(collection, scene.id)].map(([id, after]) => ({ collection, id, after }) as TableWrite),
    ),
  ];
  for (const { id, at, elevation, hidden } of tokens.filter(({ id }) => !aside.includes(id))) {
    writes.push({ collection: "characters", id, after: records.get("characters", id) });
    writes.push({
      collection: "tokens",
      id,
      after: { id, scene: scene.id, at, elevation, hidden, budget: FRESH_BUDGET },
    });
  }
  return { scene: scene.id, writes };
}

/** A disc on each space where a hero fell, larger where more did. */
function fallMarks({ ground }: TableClient, { falls }: Summary): Mark[] {
  const total = sumBy(falls, ({ count }) => count);
  return falls.flatMap(({ at: space, count }, rank): Mark[] => {
    const at = ground?.grid.centre(space) ?? space;
    const radius = 0.08 + 0.4 * Math.sqrt(count / falls[0].count);
    const label: Mark = {
      kind: "label",
      at,
      text: `${Math.round((100 * count) / total)}% of falls`,
      ink: "bad",
      below: true,
    };
    const isApart = falls
      .slice(0, rank)
      .every(({ at: [x, y] }) => Math.abs(x - space[0]) > 3 || Math.abs(y - space[1]) > 1);
    return [
      { kind: "circle", at, radius, ink: "bad", filled: true },
      ...(rank < PLACES_LABELLED && isApart ? [label] : []),
    ];
  });
}

/** Plays the scene's fight many times in a worker, and again whenever it changes. It sends the table nothing. */
export class FightTrial {
  readonly store = createStore<FightTrialState>(() => ({ open: false, running: false }));
  private worker?: Worker;
  private setup?: Setup;
  private aside: readonly string[] = [];
  private framed = false;
  private timer?: ReturnType<typeof setTimeout>;
  private stops: (() => void)[] = [];

  constructor(private readonly client: TableClient) {}

  /** Tokens that are added later take part, whatever was selected. */
  open(selection: readonly string[] = []): void {
    const { client } = this;
    this.close();
    this.framed = false;
    this.aside = leftAside(client.tokens, selection);
    this.stops = [
      client.records.subscribe(() => {
        clearTimeout(this.timer);
        if (!client.isGm) this.close();
        else this.timer = setTimeout(() => equal(setupOf(client, this.aside), this.setup) || this.run(), SETTLED_MS);
      }),
      client.ui.subscribe((now, before) => now.scene === before.scene || this.close()),
    ];
    this.run();
  }

  run(): void {
    this.cancel();
    this.setup = setupOf(this.client, this.aside);
    if (!this.setup) return;
    this.show({ running: true });
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.worker = worker;
    worker.onmessage = ({ data }: MessageEvent<Summary | Refusal>): void => {
      if (isRefusal(data) || data.runs === RUNS) this.cancel();
      this.show(
        isRefusal(data) ? { running: false, fault: data.message } : { running: data.runs < RUNS, summary: data },
      );
    };
    worker.onerror = (): void => {
      this.cancel();
      this.show({ running: false, fault: "The fight couldn't be played. Check the connection, and try again." });
    };
    worker.postMessage({ setup: this.setup, runs: RUNS, seed: SEED } satisfies Request);
  }

  /** Brings the worst places for falls out from under the card: once, since the GM may go on to change the scene. */
  showFalls(): void {
    const { ground, camera } = this.client;
    const { running, summary } = this.store.getState();
    if (this.framed || !ground || !summary || (running && summary.runs < ENOUGH_TO_FRAME)) return;
    const { falls } = summary;
    const [worst, ...rest] = falls
      .filter(({ count }) => count >= falls[0].count / 4)
      // With the space below, for its label.
      .flatMap(({ at }) => [at, [at[0], at[1] + 1] as const].map(ground.grid.centre));
    this.framed = worst !== undefined;
    if (worst) camera?.bringIntoView(worst, ...rest);
  }

  /** Keeps what has been found so far. */
  cancel(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.store.setState({ running: false });
  }

  close(): void {
    this.cancel();
    clearTimeout(this.timer);
    for (const stop of this.stops.splice(0)) stop();
    this.store.setState({ open: false, running: false }, true);
    this.client.mark("falls", []);
  }

  private show(state: Omit<FightTrialState, "open">): void {
    this.store.setState({ open: true, picked: this.aside.length > 0, ...state }, true);
    const { summary } = state;
    this.client.mark("falls", summary && summary.runs >= ENOUGH_TO_TELL ? fallMarks(this.client, summary) : []);
  }
}
