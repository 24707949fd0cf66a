import { memo, type ReactElement } from "react";
import { useStore } from "zustand";
import { meet } from "../../map/box";
import { boxOfProp, byDepth, type Prop } from "../../map/props/prop";
import type { Pen } from "../draw/canvas";
import type { CachedSprite } from "../draw/texture-cache";
import { useTableOf } from "../follow";
import { useBoard } from "../Layer";
import type { Surface } from "../surface";
import { artOf } from "../tokens/art";
import { Painted } from "../tokens/Painted";
import { paintStamp } from "./art";

/** The longest side of a prop's texture. */
const MOST_PIXELS = 1024;
/** Room for an outline that strays past the frame. */
const PADDING = 1.06;

/** Paints it for the next step of zoom up, so that a zoom doesn't paint every prop at every frame. */
function showProp(board: Surface, sprite: CachedSprite, prop: Prop): void {
  const { stamp, picture } = prop;
  const [width, height] = prop.size;
  const inView = meet(board.view, boxOfProp(prop, 1));
  const bitmap = inView && !stamp ? artOf(board, { picture }) : undefined;
  if (!inView || !(stamp || bitmap)) {
    sprite.clear();
    return;
  }
  const wanted = Math.SQRT2 ** Math.ceil(2 * Math.log2(board.view.scale * board.resolution));
  const density = Math.min(wanted, MOST_PIXELS / Math.max(width, height));
  const paint = (pen: Pen): void => {
    pen.imageSmoothingQuality = "high";
    if (stamp) paintStamp(pen, stamp, width, height);
    else if (bitmap instanceof ImageBitmap) pen.drawImage(bitmap, -width / 2, -height / 2, width, height);
  };
  const design = { width: width * PADDING, height: height * PADDING, density, paint };
  sprite.show(`prop ${stamp ?? picture} ${prop.size} ${density}`, 1, () => design);
  sprite.angle = prop.turn ?? 0;
}

/** Its shadow is a sprite of its own, which falls to the south-east however the prop is turned. */
const PropSprite = memo(function PropSprite({ prop, ghost }: { prop: Prop; ghost?: boolean }): ReactElement {
  const board = useBoard();
  const stands = prop.cover || prop.blocksWay || prop.blocksSight;
  const reach = 0.03 + 0.06 * Math.min(3, ...prop.size);
  const draw = (sprite: CachedSprite): undefined => void showProp(board, sprite, prop);
  const drawShadow = (sprite: CachedSprite): undefined => draw(Object.assign(sprite, { tint: 0, alpha: 0.24 }));
  return (
    <pixiContainer x={prop.at[0]} y={prop.at[1]} alpha={prop.hidden ? 0.45 : ghost ? 0.75 : 1}>
      {stands && !prop.hidden && <Painted draw={drawShadow} x={reach} y={reach} />}
      <Painted draw={draw} />
    </pixiContainer>
  );
});

/** The props of the scene on the board, and over them any that a tool is about to put down. */
export function Props(): ReactElement {
  const { client } = useBoard();
  const props = useTableOf(client, ({ records, scene }) => [...records.on("props", scene?.id ?? "")]);
  // Ties go by id, since each browser has met the records in an order of its own.
  props.sort(([idA, a], [idB, b]) => byDepth(a, b) || (idA < idB ? -1 : 1));
  return (
    <pixiContainer isRenderGroup>
      <pixiContainer>
        {props.map(([id, prop]) => (
          <PropSprite key={id} prop={prop} />
        ))}
      </pixiContainer>
      <Ghost />
    </pixiContainer>
  );
}

function Ghost(): ReactElement | undefined {
  const prop = useStore(
    useBoard().client.marks,
    (marks) =>
      Object.values(marks)
        .flat()
        .find((mark) => mark.kind === "prop")?.prop,
  );
  return prop && <PropSprite prop={prop} ghost />;
}
