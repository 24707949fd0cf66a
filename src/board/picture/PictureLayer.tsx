import type { ReactElement } from "react";

export function PictureLayer(): ReactElement {
  return <pixiContainer />;
}
