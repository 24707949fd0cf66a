import { extend } from "@pixi/react";
import type { Container } from "pixi.js";
import { memo, type ReactElement, type Ref, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useStore } from "zustand";
import { grown, holds } from "../../map/box";
import type { Grid } from "../../map/grid";
import type { Space } from "../../map/units";
import { clamp } from "../../numbers";
import type { TokenView } from "../../table/view/records";
import { tokenCentre } from "../../tokens/footprint";
import { Strokes } from "../draw/strokes";
import type { CachedSprite } from "../draw/texture-cache";
import { useTableOf } from "../follow";
import { useBoard } from "../Layer";
import { Badges } from "./Badges";
import { FACE_UNITS } from "./face";
import { drawHalo, type HaloStates } from "./halos";
import { Motion, pendingPlaces } from "./motion";
import { copyNumber, roomForNames } from "./names";
import { Painted, useDrawing } from "./Painted";
import { faceOf, facePixels, NAME_HEIGHT, showName, widthOf } from "./show-token";

declare module "@pixi/react" {
  interface PixiElements {
    pixiStrokes: { ref: Ref<Strokes> };
  }
}

extend({ Strokes });

/** The least width in pixels of a token that has its name under it, and of one that wears it on its face. */
const LEAST_NAMED_PIXELS = { under: 30, worn: 38 };

interface TokenProps {
  readonly token: TokenView;
  readonly grid: Grid;
  readonly motion: Motion;
  /** Where a command that the server has yet to answer would put it. */
  readonly pending?: Space;
}

/** A face and its badges, in the face's units. Off the screen, it holds no textures. */
const Token = memo(function Token({ token, grid, motion, pending }: TokenProps): ReactElement {
  const board = useBoard();
  const container = useRef<Container>(null);
  const width = widthOf(board, token);
  useDrawing((now) => {
    container.current?.position.set(...motion.centreOf(grid, token, pending, now));
    return motion.isGliding(token);
  });
  const whileInView = (show: (sprite: CachedSprite, pixels: number) => void) => (sprite: CachedSprite, now: number) => {
    const inView = holds(grown(board.view, token.size + 1), motion.centreOf(grid, token, pending, now));
    if (inView) show(sprite, facePixels(board, width));
    else sprite.clear();
    return motion.isGliding(token);
  };
  // The fallen lie under the standing, the low under the high, and the large under the small.
  const depth = token.elevation * 100 - (token.down ? 50 : 0) - token.size;
  return (
    <pixiContainer ref={container} scale={width / FACE_UNITS} alpha={pending ? 0.6 : 1} zIndex={depth}>
      <Painted draw={whileInView(faceOf(board, token))} />
      <Badges token={token} whileInView={whileInView} />
    </pixiContainer>
  );
});

interface NameProps extends TokenProps {
  /** Its `Room`. With none, it wears its name, unless it has a number to go by. */
  readonly left: number;
  readonly right: number;
}

const Name = memo(function Name({ token, grid, motion, pending, left, right }: NameProps): ReactElement {
  const room = left + right;
  const board = useBoard();
  const width = widthOf(board, token);
  const least = room > 0 ? LEAST_NAMED_PIXELS.under : copyNumber(token.name) ? Infinity : LEAST_NAMED_PIXELS.worn;
  const draw = (sprite: CachedSprite, now: number): boolean => {
    const pixel = 1 / board.lens.pose.scale;
    const [x, y] = motion.centreOf(grid, token, pending, now);
    if (width / pixel >= least && holds(grown(board.view, token.size + 1), [x, y])) {
      showName(board, sprite, token, room || width);
      const half = (NAME_HEIGHT / 2 - 1) * pixel;
      const shift = room > 0 ? clamp(0, sprite.width / 2 - left, right - sprite.width / 2) : 0;
      sprite.position.set(...board.sharp([x + shift, y + (room > 0 ? 0.49 * width + half : 0.35 * width - half)]));
    } else sprite.clear();
    return motion.isGliding(token);
  };
  return <Painted draw={draw} />;
});

const Halo = memo(function Halo({
  token,
  grid,
  motion,
  pending,
  ...states
}: TokenProps & Omit<HaloStates, "pending">): ReactElement {
  const board = useBoard();
  const strokes = useRef<Strokes>(null);
  useDrawing((now) => {
    if (!strokes.current) return false;
    const centre = motion.centreOf(grid, token, pending, now);
    const halo = { ...states, pending: pending !== undefined };
    drawHalo(strokes.current, centre, widthOf(board, token), 1 / board.lens.pose.scale, halo);
    strokes.current.finish();
    return motion.isGliding(token);
  });
  return <pixiStrokes ref={strokes} />;
});

/** The tokens of the scene on the board: halos under all faces, and names over them. */
export function Tokens(): ReactElement {
  const board = useBoard();
  const { client } = board;
  const { tokens, grid, turn } = useTableOf(client, ({ tokens, ground, records, scene }) => ({
    tokens,
    grid: ground?.grid,
    turn: records.get("encounters", scene?.id ?? "")?.turn,
  }));
  const selected = new Set(useStore(client.ui, (state) => state.selection));
  const target = useStore(client.ui, (state) => state.target);
  const pending = pendingPlaces(useStore(client.link.state, (state) => state.pending).values());
  const [motion] = useState(() => new Motion());
  useLayoutEffect(() => motion.follow(board), [motion, board]);

  const shown = grid ? tokens.map((token) => ({ token, grid, motion, pending: pending.get(token.id) })) : [];
  const rooms = useMemo(
    () =>
      grid
        ? roomForNames(tokens.map((token) => ({ centre: tokenCentre(grid, token), width: widthOf(board, token) })))
        : [],
    [board, grid, tokens],
  );

  return (
    <pixiContainer isRenderGroup>
      <pixiContainer>
        {shown.map((props) => {
          const { id } = props.token;
          const states = { selected: selected.has(id), targeted: id === target, hasTurn: id === turn };
          return (props.pending || Object.values(states).includes(true)) && <Halo key={id} {...props} {...states} />;
        })}
      </pixiContainer>
      <pixiContainer sortableChildren>
        {shown.map((props) => (
          <Token key={props.token.id} {...props} />
        ))}
      </pixiContainer>
      <pixiContainer>
        {shown.map((props, index) => (
          <Name key={props.token.id} {...props} left={rooms[index][0]} right={rooms[index][1]} />
        ))}
      </pixiContainer>
    </pixiContainer>
  );
}
