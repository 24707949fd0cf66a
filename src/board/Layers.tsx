import type { ReactElement } from "react";
import { FogLayer } from "./fog/FogLayer";
import { badgeLayer } from "./ground/badge-layer";
import { groundLayer } from "./ground/ground-layer";
import { sketchLayer } from "./ground/sketch-layer";
import { Layer } from "./Layer";
import { markLayer, tintLayer } from "./marks/mark-layers";
import { PictureLayer } from "./picture/PictureLayer";
import { tokenLayer } from "./tokens/token-layer";

/** From the bottom up. */
export function Layers(): ReactElement {
  return (
    <>
      <PictureLayer />
      <Layer paint={groundLayer} />
      <FogLayer />
      <Layer paint={sketchLayer} />
      <Layer paint={tintLayer} />
      <Layer paint={tokenLayer} />
      <Layer paint={badgeLayer} />
      <Layer paint={markLayer} />
    </>
  );
}
