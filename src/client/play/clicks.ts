import { lengthBetween, samePoint } from "../../map/plane";
import type { Point } from "../../map/units";
import type { PlacedWall } from "../../map/wall-index";
import type { TokenView } from "../../table/view/records";
import { anchorAt, coversPoint } from "../../tokens/footprint";
import { templateAt } from "../measuring/templates";
import { openPage } from "../pages/pages";
import type { TableClient } from "../table-client";
import type { ToolPointer } from "../tool";
import { doorHandleAt, doorsAround, toggleDoor } from "./doors";
import { actorFor, nextAfter, tokensAt } from "./known";
import type { Play } from "./play";

/** In pixels: half of a finger's target, and how near a mouse must come to a door. */
const FINGER = 22;
const NEAR_DOOR = 7;
/** A pin's radius, in spaces. */
const NOTE_PIN = 0.35;

/** Where a tap would send the selected token, it must mean just the space that it is on. */
function slackFor(client: TableClient, { touch, pixel }: ToolPointer): number {
  return touch && !actorFor(client) ? FINGER * pixel : 0;
}

/** The token that a press would pick up: one already selected, or the topmost that this seat plays. */
export function tokenToGrab(client: TableClient, pointer: ToolPointer): TokenView | undefined {
  const { selection } = client.ui.getState();
  const own = tokensAt(client, pointer.at).filter((token) => client.controls(token));
  // A GM's finger pans across a crowded map, unless it is on a selected token.
  return own.find(({ id }) => selection.includes(id)) ?? (pointer.touch && client.isGm ? undefined : own.at(0));
}

/** Opening a locked or secret door, or any by a stray finger, would show players too much: the GM is asked first. */
function clickDoor({ client, store }: Play, door: PlacedWall, { touch }: ToolPointer): void {
  if (client.isGm) store.setState({ door: door.id });
  if (!client.isGm || !(touch || door.wall.locked || door.wall.kind === "secret-door")) toggleDoor(client, door);
}

function clickToken({ client, pointing, moving }: Play, stack: readonly TokenView[], pointer: ToolPointer): void {
  const { selection, target } = client.ui.getState();
  // Clicking again goes down through tokens that stand one above another.
  const current = stack.find(({ id }) => id === target) ?? stack.find(({ id }) => selection.includes(id));
  const token = nextAfter(stack, current?.id) ?? stack[0];
  const others = selection.filter((id) => id !== token.id);
  if (client.isGm && (pointer.shift || pointer.mod)) {
    client.select(others.length < selection.length ? others : [...selection, token.id]);
  } else if (pointing.clickTargets(token)) {
    client.ui.setState({ target: token.id });
  } else if (!client.controls(token)) {
    const own = client.ownTokens.at(0);
    client.select([(own ?? token).id]);
    if (own) client.ui.setState({ target: token.id });
  } else if (!moving.cancel()) {
    // A finger has no Escape, and its tap on the ground plans a move.
    const letGo = client.isGm && pointer.touch && actorFor(client)?.id === token.id;
    client.select(letGo ? [] : [token.id]);
  }
}

/** The page that is pinned there. Only a GM has pins. */
function noteAt(client: TableClient, point: Point): string | undefined {
  const notes = [...client.onBoard("notes")];
  return notes.find(([, note]) => lengthBetween(note.at, point) <= NOTE_PIN)?.[1].page;
}

/** A finger has no right click, so the handle opens a template's menu. The rest of its space still takes a move. */
function isOnTemplateHandle(client: TableClient, pointer: ToolPointer): boolean {
  const [, template] = templateAt(client, pointer.at) ?? [];
  const handle = template && !template.token && client.ground?.grid.centre(template.origin);
  return (
    !!handle && lengthBetween(handle, pointer.at) <= Math.max(slackFor(client, pointer), NEAR_DOOR * pointer.pixel)
  );
}

function clickGround({ client, moving }: Play, pointer: ToolPointer): void {
  const actor = actorFor(client);
  const grid = client.ground?.grid;
  if (!actor || !grid || (client.isGm && !pointer.touch)) {
    if (!pointer.shift && !pointer.mod) client.select([]);
    return;
  }
  const { plan } = moving;
  const to = anchorAt(grid, actor.size, pointer.at);
  const again =
    plan && (grid.gridless ? coversPoint(grid, { at: plan.to, size: actor.size }, pointer.at) : samePoint(plan.to, to));
  if (again) moving.confirm();
  else if (grid.contains(grid.spaceAt(pointer.at))) moving.goTo(actor, to);
  else moving.cancel();
}

/** A press that stayed put. */
export function click(play: Play, pointer: ToolPointer): void {
  const { client, store, pointing } = play;
  const { at, touch, pixel } = pointer;
  if (pointing.aimsArea) {
    pointing.aimAt(at);
    return;
  }
  const slack = slackFor(client, pointer);
  const stack = tokensAt(client, at, slack);
  const door =
    doorHandleAt(client, at) ??
    (stack.length ? undefined : doorsAround(client, at, touch ? slack : Math.min(0.3, NEAR_DOOR * pixel)).at(0));
  if (door) {
    clickDoor(play, door, pointer);
    return;
  }
  store.setState({ door: undefined });
  const note = noteAt(client, at);
  if (stack.length) clickToken(play, stack, pointer);
  else if (note) openPage(client, note);
  else if (isOnTemplateHandle(client, pointer))
    client.ui.setState({ menu: { at, screen: client.camera?.toScreen(at) ?? at } });
  else clickGround(play, pointer);
}
