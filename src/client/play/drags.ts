import { boxBetween, holds } from "../../map/box";
import type { Grid } from "../../map/grid";
import type { Point } from "../../map/units";
import type { TokenView } from "../../table/view/records";
import { anchorAt, tokenCentre } from "../../tokens/footprint";
import { boxMark } from "../marks";
import type { Drag, ToolPointer } from "../tool";
import { actorFor } from "./known";
import { headingFor } from "./moving/move-marks";
import { gathered, type Placed, place, placeCopies, placingMarks, shifted } from "./moving/placing";
import type { Play } from "./play";

export interface PlayDrag extends Drag {
  cancel(): void;
}

/** Carries a token along its route. A GM's Shift, Alt or larger selection makes it a placing instead, at any moment. */
export function tokenDrag({ client, moving }: Play, grid: Grid, pressed: TokenView, press: ToolPointer): PlayDrag {
  const [x, y] = tokenCentre(grid, pressed);
  // From the pointer to the token's centre. One of a single space goes to the space under the pointer.
  const grip = pressed.size === 1 && !grid.gridless ? [0, 0] : [x - press.at[0], y - press.at[1]];
  let placing: { readonly places: readonly Placed[]; readonly copy: boolean } | undefined;
  moving.cancel();
  if (!client.ui.getState().selection.includes(pressed.id)) client.select([pressed.id]);

  function endPlacing(): void {
    if (!placing) return;
    placing = undefined;
    client.mark("play-placing", []);
    client.link.publish({ drag: undefined });
  }

  function cancel(): void {
    moving.cancel();
    endPlacing();
  }

  function move({ at, shift, alt }: ToolPointer): void {
    const { selected } = client;
    const token = selected.find(({ id }) => id === pressed.id);
    if (!token) {
      cancel();
      return;
    }
    const held: Point = [at[0] + grip[0], at[1] + grip[1]];
    const to = anchorAt(grid, token.size, held);
    const actor = actorFor(client);
    if (client.isGm && (shift || alt || selected.length > 1)) {
      moving.cancel();
      const shape = shifted(client, grid, selected, headingFor(client, token), to);
      const places = shape && !shift && !alt ? gathered(client, shape, token.id) : (shape ?? placing?.places);
      if (!places) return;
      placing = { places, copy: alt };
      client.mark("play-placing", placingMarks(grid, places, alt));
      client.link.publish({ drag: alt ? undefined : { token: token.id, at: held, path: [] } });
    } else if (actor) {
      endPlacing();
      moving.goTo(actor, to, held);
    }
  }

  function drop(): void {
    if (placing?.copy) void placeCopies(client, placing.places);
    else if (placing) place(client, placing.places);
    else moving.confirm();
    endPlacing();
  }

  return { move, drop, cancel };
}

/** Selects the tokens whose centres are in a box; with a modifier, as well as those already selected. */
export function boxDrag({ client }: Play, grid: Grid, press: ToolPointer): PlayDrag {
  const cancel = (): void => client.mark("play-box", []);
  return {
    move: ({ at }) => client.mark("play-box", [boxMark(press.at, at)]),
    drop({ at }) {
      const box = boxBetween(press.at, at);
      const boxed = client.tokens.filter((token) => holds(box, tokenCentre(grid, token))).map(({ id }) => id);
      const kept = press.shift || press.mod ? client.ui.getState().selection : [];
      client.select([...new Set([...kept, ...boxed])]);
      cancel();
    },
    cancel,
  };
}
