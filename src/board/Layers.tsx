import type { ReactElement } from "react";
import { FogLayer } from "./fog/FogLayer";
import { badgeLayer } from "./ground/badge-layer";
import { groundLayer } from "./ground/ground-layer";
import { sketchLayer } from "./ground/sketch-layer";
import { Layer } from "./Layer";
import { markLayer, tintLayer } from "./marks/mark-layers";
import { PictureLayer } from "./picture/PictureLayer";
import { Tokens } from "./tokens/Tokens";

/** From the bottom up. */
export function Layers(): ReactElement {
  return (
    <>
      <PictureLayer />
      <Layer paint={groundLayer} />
      <FogLayer />
      <Layer paint={sketchLayer} />
      <Layer paint={tintLayer} />
      <Tokens />
      <Layer paint={badgeLayer} />
      <Layer paint={markLayer} />
    </>
  );
}
