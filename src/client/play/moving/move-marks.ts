import type { Grid } from "../../../map/grid";
import type { Ground } from "../../../map/ground";
import { pointAlong, TOUCH } from "../../../map/plane";
import type { Point, Space } from "../../../map/units";
import type { Command } from "../../../table/commands/schema";
import type { MoveVerdict } from "../../../table/verdicts/moves";
import type { TokenView } from "../../../table/view/records";
import { footprint, type Stand, tokenCentre } from "../../../tokens/footprint";
import { splitLegs, walkPath } from "../../../tokens/path";
import type { Ink, Mark } from "../../marks";
import type { TableClient } from "../../table-client";
import type { MovePreview } from "./move-preview";

/** The ground that a token would stand on. */
export function standMark(grid: Grid, stand: Stand, ink: Ink): Mark {
  return grid.gridless
    ? { kind: "circle", at: tokenCentre(grid, stand), radius: stand.size / 2, ink }
    : { kind: "spaces", spaces: footprint(grid, stand), ink, pattern: "outline" };
}

/** Where a label clears a token. */
export function above(grid: Grid, stand: Stand): Point {
  const [x, y] = tokenCentre(grid, stand);
  return [x, y - stand.size / 2];
}

/** A path cut where the budget runs out. Both parts hold the place of the cut. */
function cutAtBudget(
  ground: Ground,
  token: TokenView,
  path: readonly Space[],
  judged: MoveVerdict,
): [Space[], Space[]] {
  const { gridless } = ground.grid;
  const budget = judged.budget.had;
  const { strides } = gridless ? walkPath(ground, token, splitLegs(token.at, path)) : judged.walk;
  const all = [{ at: token.at, cost: 0 }, ...strides];
  const last = all.findLastIndex(({ cost }) => cost <= budget + TOUCH);
  const places = all.map(({ at }) => at);
  const [from, to] = [all[last], all.at(last + 1)];
  const cut = gridless && to ? pointAlong(from.at, to.at, (budget - from.cost) / (to.cost - from.cost)) : from.at;
  return [
    [...places.slice(0, last + 1), ...(cut === from.at ? [] : [cut])],
    [cut, ...places.slice(last + 1)],
  ];
}

export function moveMarks(ground: Ground, preview: MovePreview, summary: readonly string[]): Mark[] {
  const { grid } = ground;
  const { token, plan, path, judged, objection, refusal } = preview;
  const centre = (at: Space): Point => tokenCentre(grid, { at, size: token.size });
  const ink: Ink = refusal ? "bad" : objection ? "warn" : "accent";
  const end = { at: plan.to, size: token.size };
  const marks: Mark[] = [standMark(grid, end, ink)];

  if (!judged) {
    marks.push({ kind: "line", points: [token.at, ...plan.waypoints, plan.to].map(centre), ink, dashed: true });
  } else if (objection?.code === "too-far") {
    const [within, beyond] = cutAtBudget(ground, token, path, judged);
    marks.push(
      { kind: "line", points: within.map(centre), ink: "accent" },
      { kind: "line", points: beyond.map(centre), ink, dashed: true },
      { kind: "handle", at: centre(beyond[0]), ink, shape: "cross" },
    );
  } else if (path.length > 0) {
    marks.push({ kind: "line", points: [token.at, ...path].map(centre), ink, dashed: objection !== undefined });
  }
  for (const at of plan.waypoints) marks.push({ kind: "handle", at: centre(at), ink: "accent", shape: "square" });
  marks.push({ kind: "label", at: above(grid, end), text: summary.join("\n"), ink });
  return marks;
}

/** The moves in a command, each as a token's id and the spaces that it goes to. */
function movesIn(command: Command): { readonly id: string; readonly from?: Space; readonly path: readonly Space[] }[] {
  if (command.type === "move") return [{ id: command.token, from: command.from, path: command.path }];
  return command.type === "place-tokens" ? command.places.map(({ token, at }) => ({ id: token, path: [at] })) : [];
}

/** Where a token will stand once the moves already sent have been made. */
export function headingFor(client: TableClient, token: TokenView): Space {
  const sent = client.pending.flatMap(movesIn);
  return sent.findLast(({ id }) => id === token.id)?.path.at(-1) ?? token.at;
}

/** The routes of moves that the server has yet to answer. The board itself shows their tokens as pending. */
export function pendingMarks(client: TableClient): Mark[] {
  const { pending, status } = client.link.state.getState();
  const grid = client.ground?.grid;
  return [...pending.values()].flatMap(movesIn).flatMap(({ id, from, path }): Mark[] => {
    const token = client.records.get("tokens", id);
    if (!grid || !token || token.scene !== client.scene?.id) return [];
    const end = { at: path.at(-1) ?? token.at, size: token.size };
    const points = [from ?? token.at, ...path].map((at) => tokenCentre(grid, { at, size: token.size }));
    const marks: Mark[] = [{ kind: "line", points, ink: "muted", dashed: true }];
    if (status !== "live") marks.push({ kind: "label", at: above(grid, end), text: "Waiting to send", ink: "muted" });
    return marks;
  });
}
