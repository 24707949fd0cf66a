import equal from "fast-deep-equal";
import type { StoreApi } from "zustand/vanilla";
import { samePoint } from "../../../map/plane";
import type { Point, Space } from "../../../map/units";
import { TABLE_LIMITS } from "../../../table/limits";
import type { Knowledge } from "../../../table/verdicts/knowledge";
import type { TokenView } from "../../../table/view/records";
import { tokenCentre } from "../../../tokens/footprint";
import type { TableClient } from "../../table-client";
import { SHOT_WORDS, shotsAtTarget } from "../aiming/shots";
import { actorFor, knownTo } from "../known";
import type { PlayState } from "../play";
import { moveMarks } from "./move-marks";
import { type MovePlan, type MovePreview, previewMove, sendMove } from "./move-preview";
import { Planner } from "./planner";

/** What stays true while the token is carried about, until the table changes. */
interface Basis {
  readonly known: Knowledge;
  readonly token: TokenView;
  readonly planner: Planner;
  readonly shotFrom: ReturnType<typeof shotsAtTarget>;
}

/** The move being made: dragged, or laid out by taps or keys and then confirmed. */
export class Moving {
  plan?: MovePlan;
  /** Where a drag holds the token's centre. */
  private held?: Point;
  private basis?: Basis;
  private preview?: MovePreview;

  constructor(
    private readonly client: TableClient,
    private readonly store: StoreApi<PlayState>,
    private readonly onStartOrEnd: () => void,
  ) {}

  /** Whether a move waits to be confirmed. */
  get planned(): boolean {
    return this.plan !== undefined && !this.held;
  }

  /** Where the plan ends or, with none, where the token is. */
  endFor(token: TokenView): Space {
    return this.plan?.token === token.id ? this.plan.to : token.at;
  }

  /** Sends the move on to another space. `held` makes it a drag. */
  goTo(token: TokenView, to: Space, held?: Point): void {
    const same = this.plan?.token === token.id && samePoint(this.plan.to, to) && !held === !this.held;
    this.held = held;
    if (same) this.showHeld();
    else this.change(token, { to });
  }

  rise(token: TokenView, by: number): void {
    const elevation = (this.plan?.token === token.id ? this.plan.elevation : token.elevation) + by;
    if (this.client.isGm || elevation >= Math.min(0, token.elevation)) this.change(token, { elevation });
  }

  addWaypoint(): void {
    const { plan, basis } = this;
    if (!plan || !basis || samePoint(plan.waypoints.at(-1) ?? basis.token.at, plan.to)) return;
    this.change(basis.token, { waypoints: [...plan.waypoints, plan.to] });
  }

  removeWaypoint(): void {
    if (this.plan && this.basis) this.change(this.basis.token, { waypoints: this.plan.waypoints.slice(0, -1) });
  }

  /** A refused drag returns its token; a refused plan stays, to be mended. */
  confirm(): void {
    const { preview, client } = this;
    if (!preview) return;
    if (sendMove(client, preview) || this.held) this.cancel();
  }

  /** Returns whether there was a move to give up. */
  cancel(): boolean {
    if (!this.plan) return false;
    this.plan = this.held = this.basis = this.preview = undefined;
    this.client.mark("play-move", []);
    this.client.mark("play-held", []);
    this.client.link.publish({ drag: undefined });
    if (this.store.getState().planned) this.store.setState({ planned: undefined });
    this.onStartOrEnd();
    return true;
  }

  /** The table, or what is chosen, has changed under the move. */
  refresh(): void {
    if (!this.plan) return;
    const token = actorFor(this.client);
    this.basis = undefined;
    if (token?.id === this.plan.token) this.change(token, {});
    else this.cancel();
  }

  private change(token: TokenView, changes: Partial<MovePlan>): void {
    const before = this.plan?.token === token.id ? this.plan : undefined;
    if (!before) this.basis = undefined;
    this.basis ??= this.basisFor(token);
    if (!this.basis) return;
    const fresh = { token: token.id, waypoints: [], to: this.endFor(token), elevation: token.elevation };
    this.plan = { ...(before ?? fresh), ...changes };
    this.show(this.basis, this.plan);
    if (!before) this.onStartOrEnd();
  }

  private basisFor(token: TokenView): Basis | undefined {
    const known = knownTo(this.client);
    if (!known) return undefined;
    const planner = new Planner(this.client, known, token);
    return { known, token, planner, shotFrom: shotsAtTarget(this.client, known, token) };
  }

  private show({ known, token, planner, shotFrom }: Basis, plan: MovePlan): void {
    const preview = previewMove(known, planner, token, plan);
    const shot = preview.judged && shotFrom?.(plan.to, plan.elevation);
    const summary = shot ? [...preview.summary, SHOT_WORDS[shot]] : preview.summary;
    this.preview = preview;
    this.client.mark("play-move", moveMarks(known.ground, preview, summary));
    this.showHeld();

    const sentences = summary.map((line) => line.replace(/\.?$/, ".")).join(" ");
    const planned = this.held
      ? undefined
      : { to: plan.to, summary: sentences, refused: preview.refusal !== undefined, waypoints: plan.waypoints.length };
    if (!equal(planned, this.store.getState().planned)) this.store.setState({ planned });
  }

  private showHeld(): void {
    if (!this.basis || !this.preview) return;
    const { token, plan, path } = this.preview;
    const at = this.held ?? tokenCentre(this.basis.known.ground.grid, { at: plan.to, size: token.size });
    this.client.mark("play-held", [{ kind: "ghost", token: token.id, at }]);
    this.client.link.publish({
      drag: { token: token.id, at, path: [token.at, ...path].slice(0, TABLE_LIMITS.pathLength) },
    });
  }
}
