import type { WallKind } from "../../map/scene";
import { wallInPlay } from "../../table/records/grounds";
import { counted } from "../../words";
import type { TableClient } from "../table-client";

export type ExportFormat = "uvtt" | "scenario";

export interface ExportNotes {
  /** What a player would learn from the file. */
  readonly exposes: readonly string[];
  readonly leavesOut: readonly string[];
  readonly changes: readonly string[];
}

const some = (count: number, noun: string, more = ""): string[] => (count > 0 ? [counted(count, noun) + more] : []);
const when = (holds: unknown, text: string): string[] => (holds ? [text] : []);

/** What one scene's export would do to what is on that scene now. */
export function exportNotes({ records }: TableClient, id: string, format: ExportFormat): ExportNotes {
  const scene = records.get("scenes", id);
  const walls = [...records.on("walls", id)].map(([door, wall]) => wallInPlay(wall, records.get("doors", door)));
  const ofKind = (kind: WallKind): number => walls.filter((wall) => wall.kind === kind).length;
  const tokens = [...records.on("tokens", id).values()];
  const props = [...records.on("props", id).values()];
  const notes = records.on("notes", id).size;
  const wholeMap = "The whole map, explored or not";
  const zonesAndStairs = [
    ...some(records.on("zones", id).size, "zone"),
    ...when(records.on("stairs", id).size, "Stairs"),
  ];
  const templates = some(records.on("templates", id).size, "area template");
  const neverKept = ["Drawings, and what the party has explored"];

  if (format === "scenario") {
    return {
      exposes: [
        wholeMap,
        ...some(ofKind("secret-door"), "secret door"),
        ...some(tokens.filter(({ hidden }) => hidden).length, "hidden token"),
        ...when(tokens.length, "Every token's sheet"),
        ...some(props.filter(({ hidden, stamp }) => hidden && stamp).length, "hidden prop"),
        ...some(notes, "GM's note"),
        ...zonesAndStairs,
      ],
      leavesOut: [
        ...when(scene?.picture, "The picture"),
        ...some(props.filter(({ stamp }) => !stamp).length, "prop", " made from a picture"),
        ...when(tokens.length, "The tokens' icons, pictures and conditions"),
        ...neverKept,
      ],
      changes: [],
    };
  }
  return {
    exposes: [wholeMap, ...some(ofKind("secret-door"), "secret door", ", which anyone will see as plain")],
    leavesOut: [
      ...some(tokens.length, "token"),
      ...some(notes, "GM's note"),
      ...when(records.on("terrain", id).size, "Terrain and heights"),
      ...some(props.length, "prop"),
      ...zonesAndStairs,
      ...some(ofKind("fence"), "fence"),
      ...some([...records.on("lights", id).values()].filter(({ off }) => off).length, "unlit light"),
      ...templates,
      ...neverKept,
    ],
    changes: [
      ...when(scene?.grid.kind !== "square", "The grid becomes squares"),
      ...when(scene?.grid.feet !== 5, "A space becomes 5 feet"),
      ...when(!scene?.picture, "The walls are drawn on a plain floor, as the picture"),
      ...when(ofKind("curtain"), "Curtains become walls"),
      ...when(ofKind("barrier"), "Barriers become windows"),
      ...when(
        walls.some(({ open, locked }) => open || locked),
        "Every door is closed and unlocked",
      ),
    ],
  };
}
