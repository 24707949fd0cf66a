import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { Play } from "../../client/play/play";
import { TopBar } from "../kit/slots";

/** Says what the shading of the spaces within reach means. */
export function ShadingKey({ play }: { play: Play }): ReactNode {
  if (!useStore(play.store, (state) => state.shading)) return null;
  return (
    <TopBar label="Shading" className="shading-key small">
      <span className="shade clear">Clear shot</span>
      <span className="shade covered">Covered</span>
      <span className="shade none">No shot</span>
    </TopBar>
  );
}
