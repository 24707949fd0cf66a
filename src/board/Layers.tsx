import type { ReactElement } from "react";
import { FogLayer } from "./fog/FogLayer";
import { PictureLayer } from "./picture/PictureLayer";

/** From the bottom up. */
export function Layers(): ReactElement {
  return (
    <>
      <PictureLayer />
      <FogLayer />
    </>
  );
}
