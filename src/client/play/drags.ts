import { boxBetween, holds } from "../../map/box";
import type { Grid } from "../../map/grid";
import { rectangle } from "../../map/segments";
import type { Point } from "../../map/units";
import type { TokenView } from "../../table/view/records";
import { anchorAt, tokenCentre } from "../../tokens/footprint";
import type { TableClient } from "../table-client";
import type { ToolPointer } from "../tool";
import { actorFor } from "./known";
import { headingFor } from "./moving/move-marks";
import type { Moving } from "./moving/moving";
import { gathered, type Placed, place, placeCopies, placingMarks, shifted } from "./moving/placing";

/** Carries a token along its route. A GM's Shift, Alt or larger selection makes it a placing instead, at any moment. */
export class TokenDrag {
  /** From the pointer to the token's centre. */
  private readonly grip: Point;
  private placing?: { readonly places: readonly Placed[]; readonly copy: boolean };

  constructor(
    private readonly client: TableClient,
    private readonly moving: Moving,
    private readonly grid: Grid,
    private readonly token: TokenView,
    pressedAt: Point,
  ) {
    const centre = tokenCentre(grid, token);
    // A token of one space goes to the space under the pointer, wherever it was picked up.
    this.grip = token.size === 1 && !grid.gridless ? [0, 0] : [centre[0] - pressedAt[0], centre[1] - pressedAt[1]];
    moving.cancel();
    if (!client.ui.getState().selection.includes(token.id)) client.select([token.id]);
  }

  move({ at, shift, alt }: ToolPointer): void {
    const { client, grid, moving } = this;
    const { selected } = client;
    const token = selected.find(({ id }) => id === this.token.id);
    if (!token) {
      this.cancel();
      return;
    }
    const held: Point = [at[0] + this.grip[0], at[1] + this.grip[1]];
    const to = anchorAt(grid, token.size, held);
    const actor = actorFor(client);
    if (client.isGm && (shift || alt || selected.length > 1)) {
      moving.cancel();
      const shape = shifted(client, grid, selected, headingFor(client, token), to);
      const places = shape && !shift && !alt ? gathered(client, shape, token.id) : (shape ?? this.placing?.places);
      if (!places) return;
      this.placing = { places, copy: alt };
      client.mark("play-placing", placingMarks(grid, places, alt));
      client.link.publish({ drag: alt ? undefined : { token: token.id, at: held, path: [] } });
    } else if (actor) {
      this.endPlacing();
      moving.goTo(actor, to, held);
    }
  }

  drop(): void {
    if (this.placing?.copy) void placeCopies(this.client, this.placing.places);
    else if (this.placing) place(this.client, this.placing.places);
    else this.moving.confirm();
    this.endPlacing();
  }

  cancel(): void {
    this.moving.cancel();
    this.endPlacing();
  }

  private endPlacing(): void {
    if (!this.placing) return;
    this.placing = undefined;
    this.client.mark("play-placing", []);
    this.client.link.publish({ drag: undefined });
  }
}

/** Selects the tokens whose centres are in a box; with a modifier, as well as those already selected. */
export class BoxDrag {
  private end: Point;

  constructor(
    private readonly client: TableClient,
    private readonly grid: Grid,
    private readonly start: ToolPointer,
  ) {
    this.end = start.at;
  }

  move({ at }: ToolPointer): void {
    const points = rectangle({ from: this.start.at, to: at });
    this.end = at;
    this.client.mark("play-box", [{ kind: "polygon", points, ink: "accent", filled: true }]);
  }

  drop(): void {
    const { client, grid, start, end } = this;
    const box = boxBetween(start.at, end);
    const boxed = client.tokens.filter((token) => holds(box, tokenCentre(grid, token))).map(({ id }) => id);
    const kept = start.shift || start.mod ? client.ui.getState().selection : [];
    client.select([...new Set([...kept, ...boxed])]);
    this.cancel();
  }

  cancel(): void {
    this.client.mark("play-box", []);
  }
}
