import equal from "fast-deep-equal";
import { ONLY } from "../records/play";
import type { Table, TableChange, TableRecords } from "../table";
import { ALLOW_LIST, type ViewCollection, type Viewer, viewerOf } from "./allow-list";
import type { ViewWrite } from "./records";

const COLLECTIONS = Object.keys(ALLOW_LIST) as ViewCollection[];

/** The collections of a view that each of the table's fills. */
const FED_BY: ReadonlyMap<keyof TableRecords, readonly ViewCollection[]> = new Map(
  Object.values(ALLOW_LIST).map(({ source }) => [
    source,
    COLLECTIONS.filter((fed) => ALLOW_LIST[fed].source === source),
  ]),
);

function show(viewer: Viewer, collection: ViewCollection, id: string): ViewWrite {
  return { collection, id, after: ALLOW_LIST[collection].show(viewer, id) } as ViewWrite;
}

/** All that a seat may know, but for the log. */
export function viewFor(table: Table, seatId: string): ViewWrite[] {
  const seat = table.get("seats", seatId);
  if (!seat) return [];
  const viewer = viewerOf(table, seat);
  return COLLECTIONS.flatMap((collection) =>
    Array.from(ALLOW_LIST[collection].ids(viewer), (id) => show(viewer, collection, id)),
  ).filter((write) => write.after !== undefined);
}

/** Whether a change may alter which scene a seat is shown, or what it may know of everything there. */
function changesOutlook({ table, seat }: Viewer, change: TableChange): boolean {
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
export function viewPatch(table: Table, seatId: string, changes: readonly TableChange[]): ViewWrite[] | "everything" {
  const seat = table.get("seats", seatId);
  if (!seat) return "everything";
  const viewer = viewerOf(table, seat);
  if (changes.some((change) => changesOutlook(viewer, change))) return "everything";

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
    if (collection === "tokens" || collection === "characters") continue;
    for (const fed of FED_BY.get(collection) ?? []) writes.push(show(viewer, fed, id));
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
