import { createStore } from "zustand/vanilla";
import type { Point, Space } from "../../map/units";
import type { KnownRecords } from "../link";
import { stopAll, type TableClient } from "../table-client";
import { SELECT_TOOL, type UiState } from "../ui-state";
import { Pointing } from "./aiming/pointing";
import { shotsAtTarget } from "./aiming/shots";
import { actorFor, knownTo, tokensAt } from "./known";
import { pendingMarks } from "./moving/move-marks";
import { Moving } from "./moving/moving";
import { bandMarks, reachMarks, type Shading } from "./tints";

/** A move that waits to be confirmed, as its bar shows it. */
interface PlannedMove {
  readonly to: Space;
  readonly summary: string;
  readonly refused: boolean;
  readonly waypoints: number;
}

/** What the play bars show. It changes by clicks and keys, never as the pointer moves. */
export interface PlayState {
  readonly planned?: PlannedMove;
  /** Whether a token or a box is being dragged. */
  readonly dragging: boolean;
  /** The door that the GM has picked. */
  readonly door?: string;
  readonly showBands: boolean;
  /** The shot that the shaded spaces would give. */
  readonly shading?: Shading;
}

/** The collections that no mark here is drawn from. */
const UNSEEN: readonly (keyof KnownRecords)[] = ["log", "seats", "sight", "sighted", "templates", "prompts", "library"];
const CHOICES: readonly (keyof UiState)[] = ["scene", "tool", "selection", "target", "aiming"];

/** One person's moving and aiming, with the marks that show them, kept true as the table changes. */
export class Play {
  readonly store = createStore<PlayState>(() => ({ dragging: false, showBands: false }));
  readonly moving: Moving;
  readonly pointing: Pointing;
  private readonly unsubscribe: () => void;
  /** The turn, and the player's first token, that have been selected for them already. */
  private offered: { readonly turn?: string; readonly own?: string } = {};

  constructor(readonly client: TableClient) {
    this.moving = new Moving(client, this.store, () => this.drawAim());
    this.pointing = new Pointing(client);
    this.unsubscribe = stopAll(
      client.records.subscribe((changes) => {
        if (changes.every(({ collection }) => UNSEEN.includes(collection))) return;
        this.offerToken();
        this.draw();
      }),
      client.ui.subscribe((now, before) => {
        if (now.menu && now.menu !== before.menu) this.selectForMenu(now.menu.at);
        if (now.selection !== before.selection) this.store.setState({ door: undefined });
        if (CHOICES.some((choice) => now[choice] !== before[choice])) this.draw();
      }),
      client.link.state.subscribe((now, before) => {
        if (now.pending !== before.pending || now.status !== before.status) this.draw();
      }),
      this.store.subscribe(
        (now, before) => (now.showBands !== before.showBands || now.door !== before.door) && this.draw(),
      ),
    );
    this.offerToken();
    this.draw();
  }

  stop(): void {
    this.unsubscribe();
    this.moving.cancel();
    for (const name of Object.keys(this.client.marks.getState()))
      if (name.startsWith("play-")) this.client.mark(name, []);
  }

  hover(point: Point | undefined): void {
    if (this.pointing.hover(point)) this.drawAim();
  }

  /** Selects a player's token when they get it, and anyone's token when its turn comes, unless they are busy. */
  private offerToken(): void {
    const { client, offered } = this;
    const encounter = client.encounter;
    const onTurn = client.records.get("tokens", encounter?.turn ?? "");
    const own = client.isGm ? undefined : client.ownTokens.at(0);
    this.offered = { turn: onTurn && `${encounter?.round} ${onTurn.id}`, own: own && `${own.scene} ${own.id}` };
    const busy = this.moving.plan || this.store.getState().dragging || !this.inHand;
    // What a GM's dialog or menu does, it does to the selection.
    const { dialog, menu } = client.ui.getState();
    if (busy || (client.isGm && (dialog || menu))) return;
    const theirs = onTurn && (client.isGm ? onTurn.seat === undefined : client.controls(onTurn));
    if (theirs && this.offered.turn !== offered.turn) client.select([onTurn.id]);
    else if (own && this.offered.own !== offered.own && !actorFor(client)) client.select([own.id]);
  }

  /** A right click on a token is about that token. */
  private selectForMenu(at: Point): void {
    const { client } = this;
    const own = tokensAt(client, at).filter((token) => client.controls(token));
    const { selection } = client.ui.getState();
    if (this.inHand && own.length && !own.some(({ id }) => selection.includes(id))) client.select([own[0].id]);
  }

  private get inHand(): boolean {
    return this.client.ui.getState().tool === SELECT_TOOL;
  }

  private draw(): void {
    const { client, store } = this;
    this.moving.refresh();
    const actor = this.inHand ? actorFor(client) : undefined;
    const known = actor && knownTo(client);
    const shotFrom = known && !actor.down ? shotsAtTarget(client, known, actor) : undefined;
    const reach = known && !this.pointing.aimsArea ? reachMarks(client, known, actor, shotFrom) : undefined;
    client.mark("play-reach", reach?.marks ?? []);
    client.mark("play-bands", known && store.getState().showBands ? bandMarks(known, actor) : []);
    client.mark("play-pending", pendingMarks(client));
    this.drawAim();

    const door = this.inHand && client.isGm ? client.ground?.walls.get(store.getState().door ?? "") : undefined;
    client.mark("play-door", door ? [{ kind: "line", points: [door.wall.from, door.wall.to], ink: "accent" }] : []);
    const shading = reach?.shading;
    if (shading !== store.getState().shading || door?.id !== store.getState().door)
      store.setState({ shading, door: door?.id });
  }

  /** A move shows the shot from its end instead. */
  private drawAim(): void {
    this.client.mark("play-aim", this.inHand && !this.moving.plan ? this.pointing.marks() : []);
  }
}
