import { SCENE_LIMITS } from "../../map/limits";
import type { Note } from "../../map/scene";
import type { Table } from "../table";
import { wholeText } from "./markup";
import { isShared, PRIVATE_PAGE } from "./page";

/** A scene's pinned pages, as a plan holds them. */
export function notesOf(table: Table, scene: string): Note[] {
  return Array.from(table.on("notes", scene).values(), ({ at, page }) => ({
    at,
    text: wholeText(table, page).slice(0, SCENE_LIMITS.noteLength),
  }));
}

/** Makes a plan's note a page of the GM's, and pins it. The two share an id. */
export function addNote(table: Table, id: string, scene: string, { at, text }: Note): void {
  table.set("pages", id, { ...PRIVATE_PAGE, mapNote: true });
  table.set("pageTexts", id, { text });
  table.set("notes", id, { scene, at, page: id });
}

export function deletePage(table: Table, id: string): void {
  table.set("pages", id, undefined);
  table.set("pageTexts", id, undefined);
}

/** Deletes the pages that were made for this scene's pins, and are of use nowhere else. */
export function dropNotes(table: Table, scene: string): void {
  const elsewhere = new Set([...table.all("notes").values()].flatMap((pin) => (pin.scene === scene ? [] : pin.page)));
  for (const { page: id } of table.on("notes", scene).values()) {
    const page = table.get("pages", id);
    if (page?.mapNote && !page.folder && !isShared(page) && !elsewhere.has(id)) deletePage(table, id);
  }
}
