import type { ReactElement } from "react";

export function FogLayer(): ReactElement {
  return <pixiContainer />;
}
