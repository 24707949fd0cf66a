import equal from "fast-deep-equal";
import { addTo, without } from "../../collections";
import { ONLY } from "../records/play";
import type { Table, TableChange, TableRecords } from "../table";
import {
  ALLOW_LIST,
  type AllowListEntry,
  type AnyViewer,
  GROUND,
  type GroundCollection,
  type ViewCollection,
  type Viewer,
  viewerOf,
} from "./allow-list";
import type { ViewWrite } from "./records";

/** Some of a view's collections, and those of them that each of the table's fills. */
class Part<Who> {
  private readonly fedBy = new Map<keyof TableRecords, string[]>();

  constructor(private readonly entries: Readonly<Record<string, AllowListEntry<unknown, Who>>>) {
    for (const [collection, { source }] of Object.entries(entries)) addTo(this.fedBy, source, collection);
  }

  all(viewer: Who): ViewWrite[] {
    return Object.entries(this.entries)
      .flatMap(([collection, { ids }]) => Array.from(ids(viewer), (id) => this.show(viewer, collection, id)))
      .filter((write) => write.after !== undefined);
  }

  /** Adds the records that have the same id as a changed one, and are filled from it. */
  follow(viewer: Who, change: TableChange, writes: ViewWrite[]): void {
    for (const fed of this.fedBy.get(change.collection) ?? []) writes.push(this.show(viewer, fed, change.id));
  }

  show(viewer: Who, collection: string, id: string): ViewWrite {
    return { collection, id, after: this.entries[collection].show(viewer, id) } as ViewWrite;
  }
}

export const WHOLE_VIEW = new Part<Viewer>(ALLOW_LIST);
export const WITHOUT_GROUND = new Part<Viewer>(without(ALLOW_LIST, ...(Object.keys(GROUND) as GroundCollection[])));
const GROUND_ALONE = new Part<AnyViewer>(GROUND);

function show(viewer: Viewer, collection: ViewCollection, id: string): ViewWrite {
  return WHOLE_VIEW.show(viewer, collection, id);
}

/** All that a seat may know, but for the log. */
export function viewFor(table: Table, seatId: string, part = WHOLE_VIEW): ViewWrite[] {
  const seat = table.get("seats", seatId);
  return seat ? part.all(viewerOf(table, seat)) : [];
}

/** What any GM, or any player on a scene, may know of the ground. */
export function groundView(viewer: AnyViewer): ViewWrite[] {
  return GROUND_ALONE.all(viewer);
}

export function groundPatch(viewer: AnyViewer, changes: readonly TableChange[]): ViewWrite[] {
  const writes: ViewWrite[] = [];
  for (const change of changes) GROUND_ALONE.follow(viewer, change, writes);
  return writes;
}

/** Whether a change may alter which scene a seat is shown, or what it may know of everything there. */
function changesWholeView({ table, seat }: Viewer, change: TableChange): boolean {
  switch (change.collection) {
    case "settings":
      return !equal({ ...change.before, paused: false }, { ...change.after, paused: false });
    case "seats":
      return change.id === seat.id;
    case "characters":
      return (change.before?.seat === seat.id) !== (change.after?.seat === seat.id);
    case "tokens": {
      const { before, after } = change;
      return before?.scene !== after?.scene && table.get("characters", change.id)?.seat === seat.id;
    }
    default:
      return false;
  }
}

/** The records of a seat's view that these changes, already applied, may have touched. */
export function viewPatch(
  table: Table,
  seatId: string,
  changes: readonly TableChange[],
  part = WHOLE_VIEW,
): ViewWrite[] | "everything" {
  const seat = table.get("seats", seatId);
  if (!seat) return "everything";
  const viewer = viewerOf(table, seat);
  if (changes.some((change) => changesWholeView(viewer, change))) return "everything";

  const writes: ViewWrite[] = [];
  const characters = new Set<string>();
  for (const change of changes) {
    const { collection, id } = change;
    if (change.collection === "tokens" && change.before?.hidden !== change.after?.hidden) {
      writes.push(show(viewer, "sight", id), show(viewer, "lights", id));
    }
    if (collection === "tokens" || collection === "characters" || collection === "sighted" || collection === "met")
      characters.add(id);
    if (collection === "pages") writes.push(show(viewer, "pageTexts", id));
    if (collection === "zoneStates") writes.push(show(viewer, "zones", id));
    if (collection !== "tokens" && collection !== "characters") part.follow(viewer, change, writes);
  }
  for (const id of characters) writes.push(show(viewer, "tokens", id), show(viewer, "characters", id));
  if (characters.size > 0 && !viewer.gm) {
    // These two name only the tokens and sides in sight.
    if (viewer.scene !== undefined) writes.push(show(viewer, "encounters", viewer.scene));
    if (table.settings.options.organizedSides.length > 0) writes.push(show(viewer, "settings", ONLY));
  }
  if (viewer.gm) return writes;
  const showAgain = (collection: ViewCollection): void => {
    for (const id of table.on(ALLOW_LIST[collection].source, viewer.scene ?? "").keys())
      writes.push(show(viewer, collection, id));
  };
  const groundChanged = changes.some(({ collection }) =>
    ["fog", "sceneStates", "scenes", "seats"].includes(collection),
  );
  if (groundChanged) for (const id of ALLOW_LIST.zones.ids(viewer)) writes.push(show(viewer, "zones", id));
  if (groundChanged || characters.size > 0) showAgain("templates");
  if (groundChanged || characters.size > 0 || changes.some(({ collection }) => collection === "stairs"))
    showAgain("stairs");
  return writes;
}
