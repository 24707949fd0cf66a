import equal from "fast-deep-equal";
import type * as Y from "yjs";
import { createStore } from "zustand/vanilla";
import { type Refusal, refuse } from "../../refusal";
import { type EditedShape, LAYOUT, SKETCH, type SketchRecords } from "../../sync/documents";
import { checkCounts, checkSketchEdit } from "../../sync/edit-rules";
import { VIEW_AS_HEADER } from "../../sync/http";
import { SYNC_LIMITS } from "../../sync/limits";
import { newId } from "../../sync/new-id";
import { CLOSE } from "../../sync/protocol";
import type { Command } from "../../table/commands/schema";
import type { Reply } from "../../table/decision";
import type { LogLine } from "../../table/log";
import type { Presence } from "../../table/presence";
import type { LayoutRecords } from "../../table/records/layout";
import { ONLY } from "../../table/records/play";
import type { Change, Write } from "../../table/records/records";
import type { EditStep, KnownRecords, Link, LinkState } from "../link";
import type { EditedListener } from "./document-feed";
import { editStep } from "./edit-step";
import { EditedFeed } from "./edited-feed";
import { type Destination, Endpoint } from "./endpoint";
import { answerTo, requester } from "./http";
import { Mirror } from "./mirror";
import { Outbox } from "./outbox";
import { OwnPresence } from "./own-presence";
import { PageFeed } from "./page-feed";
import { UnsentEdits } from "./unsent-edits";
import { ViewFeed, type ViewListener } from "./view-feed";

const VIEWING = refuse("viewing", "You are viewing as a player. Go back to your own view first.");

function isBeingAdded(pending: LinkState["pending"], page: string): boolean {
  return [...pending.values()].some((command) => command.type === "add-page" && command.page === page);
}

class TableLink implements Link {
  private readonly mirror = new Mirror<KnownRecords>();
  readonly records = this.mirror.records;
  readonly tableId: string;
  readonly state = createStore<LinkState>(() => ({
    status: "connecting",
    loaded: false,
    pending: new Map(),
    dropped: [],
    unsent: false,
    ignored: [],
  }));
  readonly others = createStore<ReadonlyMap<string, Presence>>(() => new Map());

  private readonly endpoint: Endpoint;
  private readonly view: ViewFeed;
  private readonly outbox = new Outbox(
    () => this.update(),
    (latest) => this.state.setState(({ dropped }) => ({ dropped: [...dropped, latest] })),
  );
  private readonly presence = new OwnPresence((presence) => this.view.send({ type: "presence", presence }));
  private readonly editedListener: EditedListener = {
    changed: () => this.update(),
    rejected: (reason, writes) => this.state.setState({ rejected: { reason, json: JSON.stringify(writes) } }),
  };
  private layout?: EditedFeed<LayoutRecords>;
  /** The open one, and those of other scenes that still hold unsent edits. */
  private readonly sketches = new Map<string, EditedFeed<SketchRecords>>();
  private sketchScene?: string;
  /** The same for pages. */
  private readonly pages = new Map<string, PageFeed>();
  private page?: string;
  private borrowed?: { readonly seat: string; readonly view: ViewFeed };
  private ending?: { readonly status: LinkState["status"]; readonly reason: string };

  constructor(destination: Destination) {
    this.tableId = destination.tableId;
    this.endpoint = new Endpoint(destination);
    this.view = this.openView("view", {
      ended: ({ code, reason }) => this.end(code === CLOSE.outdated ? "outdated" : "refused", reason),
      synced: () => {
        this.outbox.resend();
        this.presence.merge({});
        this.openSketch(this.sketchScene);
      },
      seatsRequested: (seatRequests) => this.state.setState({ seatRequests }),
      replied: ({ id, reply, layout }) => this.outbox.answer(id, reply, layout ? this.layout?.roundTrip() : undefined),
    });
    // A turn may be waiting for a pause to end.
    this.view.records.subscribe(
      (changes) => changes.some(({ collection }) => collection === "settings") && this.update(),
    );
  }

  send(command: Command): { id: string; reply: Promise<Reply> } {
    const refusal = this.barred();
    if (refusal) return { id: newId(), reply: Promise.resolve(refusal) };
    return this.outbox.add(command, this.layout ? SYNC_LIMITS.gmMessageBytes : SYNC_LIMITS.playerMessageBytes);
  }

  editLayout(writes: readonly Write<LayoutRecords>[]): EditStep | Refusal {
    const layout = this.layout;
    if (!layout) return refuse("gm-only", "Only a GM can edit the map.");
    const edit = (some: readonly Write<LayoutRecords>[]): Change<LayoutRecords>[] | Refusal =>
      this.barred() ?? layout.edit(some, (net) => checkCounts(layout.records, net));
    return editStep(writes, edit, () => layout.records);
  }

  editSketch(writes: readonly Write<SketchRecords>[]): EditStep | Refusal {
    const scene = this.sketchScene ?? "";
    const edit = (some: readonly Write<SketchRecords>[]): Change<SketchRecords>[] | Refusal => {
      const sketch = this.sketches.get(scene);
      const seat = this.view.records.get("you", ONLY);
      if (!sketch || !seat) return refuse("no-scene", "There is no scene to draw on.");
      const locked = this.view.records.get("sceneStates", scene)?.sketchLocked ?? false;
      return this.barred() ?? sketch.edit(some, (net) => checkSketchEdit(sketch.records, net, { seat, scene, locked }));
    };
    return editStep(writes, edit, () => this.sketches.get(scene)?.records);
  }

  openSketch(scene: string | undefined): void {
    this.sketchScene = scene;
    if (scene !== undefined && !this.ending && this.sketches.get(scene)?.ended !== false) {
      this.sketches.set(scene, this.openEdited(`sketch/${scene}`, SKETCH));
    }
    this.update();
  }

  openPage(page: string | undefined): void {
    this.page = page;
    if (page !== undefined && !this.ending && this.pages.get(page)?.ended !== false) {
      const [path, isNew] = [`page/${page}`, !this.view.records.get("pages", page)];
      this.pages.set(page, new PageFeed(this.endpoint, path, this.unsentIn(path), this.editedListener, isNew));
    }
    this.update();
  }

  publish(presence: Presence): void {
    this.presence.merge(presence);
  }

  olderLog(before: number): Promise<readonly LogLine[]> {
    return answerTo(this.request(`/log?before=${before}`));
  }

  viewAs(seat: string | undefined): void {
    if (seat === this.borrowed?.seat || this.ending) return;
    this.borrowed?.view.close();
    this.borrowed = seat
      ? { seat, view: this.openView(`view/${seat}`, { ended: () => this.viewAs(undefined) }) }
      : undefined;
    this.update();
  }

  request(path: string, init?: RequestInit): Promise<Response> {
    const headers = new Headers(init?.headers);
    const { viewingAs } = this.state.getState();
    if (viewingAs) headers.set(VIEW_AS_HEADER, viewingAs);
    return requester(this.endpoint.base, this.endpoint.destination.key)(path, { ...init, headers });
  }

  close(): void {
    this.end("offline", "You have left the table.");
  }

  /** The view on the screen: a borrowed one takes over once it has arrived. */
  private get shown(): ViewFeed {
    return this.borrowed?.view.filled ? this.borrowed.view : this.view;
  }

  private barred(): Refusal | undefined {
    if (this.ending) return refuse("closed", this.ending.reason);
    return this.borrowed && VIEWING;
  }

  private openView(path: string, listener: Omit<ViewListener, "changed">): ViewFeed {
    const view = new ViewFeed(this.endpoint, path, { ...listener, changed: () => this.update() });
    view.others.subscribe(() => this.others.setState(this.shown.others.getState(), true));
    return view;
  }

  private openEdited<Shape>(path: string, shape: EditedShape<Shape>): EditedFeed<Shape> {
    return new EditedFeed(this.endpoint, path, shape, this.unsentIn(path), this.editedListener);
  }

  private unsentIn<Edit>(path: string): UnsentEdits<Edit> {
    const seat = this.view.records.get("you", ONLY)?.id;
    return new UnsentEdits(this.endpoint.destination.storage, `${this.tableId}/${seat}/${path}`);
  }

  private end(status: LinkState["status"], reason: string): void {
    if (this.ending) return;
    this.ending = { status, reason };
    for (const view of [this.view, this.borrowed?.view]) view?.close();
    for (const feed of this.edited) feed.close(status === "refused" ? reason : undefined);
    this.presence.close();
    this.endpoint.close();
    this.outbox.refuseAll(refuse("closed", reason));
    this.update();
  }

  /** Brings all that follows from the feeds' state up to date. */
  private update(): void {
    if (!this.layout && !this.ending && this.view.records.get("you", ONLY)?.role === "gm") {
      this.layout = this.openEdited("layout", LAYOUT);
    }
    for (const [scene, sketch] of this.sketches) {
      if (scene === this.sketchScene || sketch.unsent) continue;
      sketch.close();
      this.sketches.delete(scene);
    }
    this.tendPages();
    // A command may rest on an edit, such as a door just drawn, that travels on another socket.
    if (!this.view.live || !this.layout?.unsent) {
      const paused = !this.layout && this.view.records.get("settings", ONLY)?.paused === true;
      for (const message of this.outbox.take(this.view.live, paused)) this.view.send(message);
    }

    if (this.loaded) {
      const layout = this.shown === this.view ? this.layout : undefined;
      const feeds = [this.shown, layout, this.sketches.get(this.sketchScene ?? "")];
      this.mirror.follow(feeds.flatMap((feed) => feed?.records ?? []));
    }
    this.others.setState(this.shown.others.getState(), true);
    this.report();
  }

  private tendPages(): void {
    for (const [id, feed] of this.pages) {
      if (this.view.records.get("pages", id)) feed.start();
      else if (!feed.filled && !isBeingAdded(this.outbox.pending, id)) feed.close("That page isn't there.");
      if (id === this.page || feed.unsent) continue;
      feed.close();
      this.pages.delete(id);
    }
  }

  private get pageText(): Y.Text | undefined {
    return this.borrowed ? undefined : this.pages.get(this.page ?? "")?.text;
  }

  private get edited(): (EditedFeed<LayoutRecords> | EditedFeed<SketchRecords> | PageFeed)[] {
    return [...(this.layout ? [this.layout] : []), ...this.sketches.values(), ...this.pages.values()];
  }

  private get loaded(): boolean {
    return this.view.filled && this.layout?.filled !== false;
  }

  private report(): void {
    const { view, layout, edited } = this;
    const live = view.live && (!layout || layout.live || layout.complaint !== undefined);
    const lost = (this.loaded || view.lost) && [view, layout].some((feed) => feed && !feed.live && !feed.moving);
    const ignored = Array.from(layout?.faults ?? [], ([entry, fault]) => `${entry}: ${fault}`);
    const before = this.state.getState();
    const now: LinkState = {
      status: this.ending?.status ?? (live ? "live" : lost ? "offline" : "connecting"),
      reason: this.ending?.reason ?? [view, ...edited].find((feed) => feed.complaint)?.complaint,
      loaded: this.loaded,
      pending: this.outbox.pending,
      dropped: before.dropped,
      unsent: edited.some((feed) => feed.unsent),
      pageText: this.pageText,
      ignored: equal(ignored, before.ignored) ? before.ignored : ignored,
      viewingAs: this.shown === view ? undefined : this.borrowed?.seat,
    };
    if (Object.entries(now).some(([name, value]) => before[name as keyof LinkState] !== value))
      this.state.setState(now);
  }
}

export function connect(destination: Destination): Link {
  return new TableLink(destination);
}
