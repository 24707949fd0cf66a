import type { ReactElement } from "react";
import { Layer } from "../Layer";
import { paintPicture } from "./paint-picture";

export function PictureLayer(): ReactElement {
  return <Layer paint={paintPicture} />;
}
