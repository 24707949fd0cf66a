import { picturesIn } from "../pages/markup";
import { rightTo } from "../pages/page";
import { knowsCharacter, sceneOf, seesToken } from "../seats";
import type { Table } from "../table";

export type PictureAccess = { readonly kind: "whole" } | { readonly kind: "masked"; readonly scene: string };

/** How much of a picture a seat may fetch. A player gets a scene's picture only through its fog. */
export function pictureAccess(table: Table, seatId: string, pictureId: string): PictureAccess | undefined {
  const seat = table.get("seats", seatId);
  if (!seat) return undefined;
  if (seat.role === "gm") return { kind: "whole" };

  const scene = table.get("scenes", sceneOf(table, seat) ?? "");
  if (scene?.picture?.id === pictureId) return { kind: "masked", scene: scene.id };
  // Otherwise a player could unmask a map by naming it as their own token's picture.
  if ([...table.all("scenes").values()].some(({ picture }) => picture?.id === pictureId)) return undefined;

  const worn = [...table.all("characters").values()].some(
    (character) =>
      character.look.picture === pictureId &&
      (knowsCharacter(table, seat, character) || seesToken(table, seat, character.id)),
  );
  const placed = [...table.on("seenProps", scene?.id ?? "").values()].some(({ picture }) => picture === pictureId);
  const isInPage = (): boolean =>
    [...table.all("pageTexts")].some(
      ([id, { text }]) => rightTo(table.get("pages", id), seat) !== "none" && picturesIn(text).includes(pictureId),
    );
  return worn || placed || isInPage() ? { kind: "whole" } : undefined;
}
