import isEqual from "fast-deep-equal";
import type { Picture, Wall } from "../../../map/scene";
import type { Point } from "../../../map/units";
import { isRefusal, type Refusal } from "../../../refusal";
import type { Question } from "../../../tracing/tracer";
import type { TableClient } from "../../table-client";
import { editedSceneOf } from "../edit-mode";
import { addWall, build } from "../walls/build";
import type { Review, WallStore } from "../walls/options";
import type { RemoteTracer } from "./remote-tracer";

const NOTHING_FOUND = "No more walls like these were found. Draw along a few others, and try again.";

/** Finds walls in the scene's picture, and keeps the proposal up with the walls that are drawn meanwhile. */
export class Tracing {
  private opened?: { readonly subject: unknown; readonly tracer: RemoteTracer; readonly stops: (() => void)[] };
  private isAsking = false;

  constructor(
    private readonly client: TableClient,
    private readonly options: WallStore,
    private readonly open: (client: TableClient, picture: Picture) => RemoteTracer,
  ) {}

  get review(): Review | undefined {
    return this.options.getState().review;
  }

  find(): void {
    this.options.setState({ review: { struck: [], doors: [] } });
    void this.refresh();
  }

  /** Changes what is struck out, or which doors are taken. */
  revise(change: Partial<Review>): void {
    this.update(change);
    void this.refresh();
  }

  accept(): void {
    const [scene, { proposal, progress, doors = [] } = {} as Partial<Review>] = [
      editedSceneOf(this.client)?.scene,
      this.review,
    ];
    if (!scene || !proposal || progress !== undefined) return;
    const made = this.client.editLayout([
      ...proposal.walls.map((wall) => addWall(scene, { ...wall, kind: "wall" })),
      ...doors.map((door) => addWall(scene, { ...door, kind: "door" })),
    ]);
    if (made) this.discard();
  }

  /** Also stops any work, and frees the picture. */
  discard(): void {
    for (const stop of this.opened?.stops ?? []) stop();
    this.opened?.tracer.close();
    this.opened = undefined;
    this.isAsking = false;
    const { mode } = this.options.getState();
    this.options.setState({ review: undefined, strokes: [], mode: mode === "review" ? "line" : mode });
  }

  /** Adds the walls that follow the picture along a stroke, as one step. */
  async draw(points: readonly Point[]): Promise<void> {
    const { client, options } = this;
    const [tracer, grid] = [this.tracer(), client.scene?.grid.kind];
    if (!tracer || !grid) return;
    const learnt = options.getState().mode === "review";
    const kind = learnt ? "wall" : options.getState().kind;
    options.setState(({ strokes }) => ({ strokes: [...strokes, points] }));
    const walls = await tracer.follow({ points, walls: this.walls(), grid, learnt });
    const edited = editedSceneOf(client);
    if (tracer !== this.opened?.tracer) return;
    options.setState(({ strokes }) => ({ strokes: strokes.filter((stroke) => stroke !== points) }));
    if (isRefusal(walls)) this.fail(walls);
    else if (walls.length === 0) client.toast("Draw on the picture, where there is no wall yet.");
    else if (edited) client.editLayout(build(edited, walls, kind));
  }

  private walls(): Wall[] {
    const walls = this.client.onBoard("walls").values();
    return Array.from(walls, ({ from, to, kind }) => ({ from, to, kind }));
  }

  private tracer(): RemoteTracer | undefined {
    const { client } = this;
    const picture = client.scene?.picture;
    if (this.opened || !picture) return this.opened?.tracer;
    const subject = (): unknown => [client.scene?.id, client.scene?.picture, client.scene?.grid];
    let known = this.walls();
    const stops = [
      client.ui.subscribe((now, before) => {
        if (now.scene !== before.scene || (now.tool !== before.tool && this.isIdle())) this.discard();
      }),
      client.records.subscribe((changes) => {
        if (!client.isGm || !isEqual(subject(), this.opened?.subject)) return this.discard();
        if (!changes.some(({ collection }) => collection === "walls") || isEqual(known, this.walls())) return;
        known = this.walls();
        void this.refresh();
      }),
    ];
    this.opened = { subject: subject(), tracer: this.open(client, picture), stops };
    return this.opened.tracer;
  }

  private isIdle(): boolean {
    return !this.review && this.options.getState().strokes.length === 0;
  }

  /** One question at a time. An answer that is already out of date is asked for again. */
  private async refresh(): Promise<void> {
    const question = (): Question => ({
      walls: this.walls(),
      struck: this.review?.struck ?? [],
      doors: this.review?.doors ?? [],
      grid: this.client.scene?.grid.kind ?? "none",
    });
    const tracer = this.review && !this.isAsking && this.tracer();
    if (!tracer) return;
    const asked = question();
    this.isAsking = true;
    this.update({ progress: 0 });
    const proposal = await tracer.propose(asked, (progress) => this.update({ progress }));
    if (tracer !== this.opened?.tracer) return;
    this.isAsking = false;
    if (!isEqual(asked, question())) return this.refresh();
    const isFirst = !this.review?.proposal;
    if (isRefusal(proposal)) return this.fail(proposal);
    if (isFirst && proposal.walls.length === 0) return this.fail({ message: NOTHING_FOUND });
    this.update({ proposal, progress: undefined });
    if (isFirst) this.options.setState({ mode: "review" });
  }

  private fail({ message }: Pick<Refusal, "message">): void {
    this.discard();
    this.client.toast(message);
  }

  private update(change: Partial<Review>): void {
    if (this.review) this.options.setState({ review: { ...this.review, ...change } });
  }
}
