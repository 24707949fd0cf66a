import type { ReactElement } from "react";
import { Layer } from "../Layer";
import { paintFog } from "./paint-fog";

export function FogLayer(): ReactElement {
  return <Layer paint={paintFog} />;
}
