import { createStore, type StoreApi } from "zustand/vanilla";
import type { Ground } from "../map/ground";
import type { Scene } from "../map/scene";
import type { Point } from "../map/units";
import type { Refusal } from "../refusal";
import type { SketchRecords } from "../sync/documents";
import type { Command } from "../table/commands/schema";
import type { Reply } from "../table/decision";
import type { Presence } from "../table/presence";
import { Grounds } from "../table/records/grounds";
import type { LayoutRecords } from "../table/records/layout";
import { ONLY } from "../table/records/play";
import type { Records, Write } from "../table/records/records";
import { belongsToTurn } from "../table/verdicts/knowledge";
import type { EncounterView, TokenView, ViewRecords, You } from "../table/view/records";
import { type Stand, tokenCentre } from "../tokens/footprint";
import { commandStep, History, type StepResult } from "./history";
import type { EditStep, KnownRecords, Link } from "./link";
import type { Mark } from "./marks";
import type { CameraControl, Tool } from "./tool";
import { SELECT_TOOL, type Toast, type UiState } from "./ui-state";

/** One person at a table: what they know, what they have chosen, and the ways in which they act. */
export class TableClient {
  readonly records: Records<KnownRecords>;
  readonly ui: StoreApi<UiState> = createStore<UiState>(() => ({
    tool: SELECT_TOOL,
    selection: [],
    toasts: [],
    canUndo: false,
    canRedo: false,
  }));
  /** Passing drawings, by who asked for them. Only the board listens. */
  readonly marks = createStore<Readonly<Record<string, readonly Mark[]>>>(() => ({}));
  /** This person's latest ping, which the link doesn't echo, and a count of the camera's moves. */
  readonly own = createStore<{ readonly ping?: Presence["ping"]; readonly looks: number }>(() => ({ looks: 0 }));
  readonly history = new History((state) => this.ui.setState(state));
  /** Set by the board while it is on screen. */
  camera?: CameraControl;
  /** Where the pointer last was on the map, for pasting and placing. */
  pointer?: Point;

  private readonly grounds: Grounds;
  private readonly tools = new Map<string, Tool>();
  private toastCount = 0;
  private stage?: string;

  constructor(readonly link: Link) {
    this.records = link.records;
    this.grounds = Grounds.of(this.records);
    this.records.subscribe(() => this.followRecords());
    this.followRecords();
  }

  get you(): You | undefined {
    return this.records.get("you", ONLY);
  }

  /** False while a GM views as a player. */
  get isGm(): boolean {
    return this.you?.role === "gm";
  }

  get settings(): ViewRecords["settings"] | undefined {
    return this.records.get("settings", ONLY);
  }

  get scene(): Scene | undefined {
    return this.records.get("scenes", this.ui.getState().scene ?? "");
  }

  /** The grid, walls and terrain of the scene on the board, as far as this seat knows them. */
  get ground(): Ground | undefined {
    return this.grounds.get(this.ui.getState().scene ?? "");
  }

  /** The tokens on the scene on the board. */
  get tokens(): TokenView[] {
    return [...this.onBoard("tokens").values()];
  }

  /** Those of them that this seat may move. */
  get ownTokens(): TokenView[] {
    return this.tokens.filter((token) => this.controls(token));
  }

  get encounter(): EncounterView | undefined {
    return this.records.get("encounters", this.ui.getState().scene ?? "");
  }

  /** The commands that have no reply yet, in the order sent. */
  get pending(): Command[] {
    return [...this.link.state.getState().pending.values()];
  }

  /** The point of the map in the middle of the view. */
  get viewCentre(): Point {
    return this.camera?.current().centre ?? [0, 0];
  }

  get selected(): TokenView[] {
    return this.ui.getState().selection.flatMap((id) => this.records.get("tokens", id) ?? []);
  }

  get tool(): Tool | undefined {
    return this.tools.get(this.ui.getState().tool);
  }

  groundOf(scene: string): Ground | undefined {
    return this.grounds.get(scene);
  }

  /** The records that are on the scene on the board. */
  onBoard<Name extends keyof KnownRecords>(collection: Name): ReadonlyMap<string, KnownRecords[Name]> {
    return this.records.on(collection, this.ui.getState().scene ?? "");
  }

  /** Whether a token, a character or a template is this seat's own. */
  owns({ seat }: { readonly seat?: string }): boolean {
    return seat !== undefined && seat === this.you?.id;
  }

  controls(thing: { readonly seat?: string }): boolean {
    return this.isGm || this.owns(thing);
  }

  select(selection: readonly string[]): void {
    const before = this.ui.getState().selection;
    if (before.length === selection.length && before.every((id, i) => id === selection[i])) return;
    this.ui.setState({ selection, target: undefined, aiming: undefined });
  }

  /** A GM's choice; a player's scene follows their view. */
  showScene(scene: string | undefined): void {
    if (scene === this.ui.getState().scene) return;
    this.tool?.cancel?.();
    this.ui.setState({ scene, selection: [], target: undefined, aiming: undefined, menu: undefined });
    this.link.openSketch(scene);
    this.link.publish({ scene, cursor: undefined, ruler: undefined, drag: undefined, ping: undefined });
  }

  lookAt(scene: string, point: Point): void {
    this.showScene(scene);
    this.camera?.lookAt(point);
  }

  bringIntoView(token: Stand): void {
    if (this.ground) this.camera?.bringIntoView(tokenCentre(this.ground.grid, token));
  }

  /** Returns a function that removes the tool. */
  addTool(tool: Tool): () => void {
    this.tools.set(tool.id, tool);
    if (this.tool === tool) tool.enter?.();
    return () => {
      if (this.tool === tool) this.pickTool(SELECT_TOOL);
      this.tools.delete(tool.id);
    };
  }

  pickTool(id: string): void {
    if (id === this.ui.getState().tool) return;
    this.tool?.cancel?.();
    this.tool?.exit?.();
    this.ui.setState({ tool: id });
    this.tool?.enter?.();
  }

  /** Replaces the marks drawn under this name. */
  mark(name: string, marks: readonly Mark[]): void {
    if (marks.length > 0 || this.marks.getState()[name]?.length) this.marks.setState({ [name]: marks });
  }

  openDialog(name: string, subject?: string): void {
    this.ui.setState({ dialog: { name, subject }, menu: undefined });
  }

  /** Opens it once no other is open. */
  openDialogNext(name: string, subject?: string): void {
    const openIfFree = (): void => {
      if (this.ui.getState().dialog) return;
      stop();
      this.openDialog(name, subject);
    };
    const stop = this.ui.subscribe(openIfFree);
    openIfFree();
  }

  closeDialog(): void {
    this.ui.setState({ dialog: undefined });
  }

  toast(text: string, tone: Toast["tone"] = "plain"): void {
    const toast = { id: ++this.toastCount, text, tone };
    this.ui.setState(({ toasts }) => ({ toasts: [...toasts.filter((old) => old.text !== text).slice(-2), toast] }));
  }

  dismissToast(id: number): void {
    this.ui.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }));
  }

  /** Sends a command, shows its refusal or notice, and puts it on the undo stack. */
  async run(command: Command): Promise<Reply> {
    const sent = this.link.send(this.withItsTurn(command));
    if (command.type !== "chat") {
      const made = sent.reply.then((reply) => reply.ok && reply.undoable);
      this.history.push(commandStep(this, sent.id, made), made);
    }
    const reply = await sent.reply;
    // What was dropped has a notice of its own, which lasts.
    return this.link.state.getState().dropped.some(({ id }) => id === sent.id) ? reply : this.tell(reply);
  }

  /** One gesture's edits, as one undo step. Returns whether they were made. */
  editLayout(writes: readonly Write<LayoutRecords>[]): boolean {
    return writes.length > 0 && this.remember(this.link.editLayout(writes));
  }

  editSketch(writes: readonly Write<SketchRecords>[]): boolean {
    return writes.length > 0 && this.remember(this.link.editSketch(writes));
  }

  /** A command that belongs to a turn names it, so that it can't land in another. A GM works doors at any time. */
  private withItsTurn(command: Command): Command {
    const now = this.encounter;
    if (command.type === "end-encounter") return { ...command, encounter: now?.id };
    if (!belongsToTurn(command) || (command.type === "set-door" && this.isGm)) return command;
    return { ...command, during: now ? { encounter: now.id, round: now.round, turn: now.turn } : null };
  }

  private remember(step: EditStep | Refusal): boolean {
    if (!step.ok) {
      this.tell(step);
      return false;
    }
    const locally = (way: () => void) => async (): Promise<StepResult> => {
      if (this.link.state.getState().viewingAs !== undefined) return "held";
      way();
      return "done";
    };
    this.history.push({ undo: locally(() => step.undo()), redo: locally(() => step.redo()) });
    return true;
  }

  /** Shows a refusal, a notice or the offer of a rewind. */
  tell(reply: Reply): Reply {
    if ("rewind" in reply) this.ui.setState({ offer: reply, dialog: { name: "rewind" }, menu: undefined });
    else if (!reply.ok) this.toast(reply.message, "bad");
    else if (reply.notice) this.toast(reply.notice);
    return reply;
  }

  /** Keeps the choices pointing at things that still exist. */
  private followRecords(): void {
    const stage = this.you?.scene;
    if (!this.isGm || !this.scene || stage !== this.stage) {
      this.showScene(stage ?? (this.isGm ? this.records.all("scenes").keys().next().value : undefined));
    }
    this.stage = stage;

    const { selection, target } = this.ui.getState();
    const here = this.onBoard("tokens");
    this.select(selection.filter((id) => here.has(id)));
    if (target !== undefined && !here.has(target)) this.ui.setState({ target: undefined });
  }
}

/** One function that ends all of these subscriptions. */
export function stopAll(...stops: (() => void)[]): () => void {
  return () => {
    for (const stop of stops) stop();
  };
}
