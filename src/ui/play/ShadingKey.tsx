import type { ReactNode } from "react";
import { useStore } from "zustand";
import { SHOT_WORDS } from "../../client/play/aiming/shots";
import type { Play } from "../../client/play/play";
import { TopBar } from "../kit/slots";

/** Says what the shading of the spaces within reach means. */
export function ShadingKey({ play }: { play: Play }): ReactNode {
  const shading = useStore(play.store, (state) => state.shading);
  if (!shading) return null;
  return (
    <TopBar label="Shading" className="shading-key small">
      <span className={`shade ${shading}`}>{SHOT_WORDS[shading]}</span>
    </TopBar>
  );
}
