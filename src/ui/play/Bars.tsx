import { type ReactNode, useEffect, useRef } from "react";
import { useStore } from "zustand";
import { SHOT_WORDS } from "../../client/play/aiming/shots";
import { actorFor } from "../../client/play/known";
import type { Play } from "../../client/play/play";
import { samePoint } from "../../map/plane";
import { tokenCentre } from "../../tokens/footprint";
import { TopBar } from "../kit/overlays/slots";
import { useClient, useTable, useUi } from "../use-client";
import { DoorsInReach, PickedDoor } from "./DoorBars";
import { MoveBar } from "./MoveBar";
import { ElsewhereBar, StairsBar } from "./StairsBar";
import "./play.css";

export default function Bars({ play }: { play: Play }): ReactNode {
  return (
    <>
      <ShadingKey play={play} />
      <PickedDoor play={play} />
      <DoorsInReach />
      <ElsewhereBar />
      <StairsBar />
      <MoveBar play={play} />
      <MovedInView />
    </>
  );
}

/** A move may end under a bar, or open one over the token. A token that is off the screen is left there. */
function MovedInView(): ReactNode {
  const client = useClient();
  useUi((state) => state.selection);
  const token = useTable(actorFor);
  const last = useRef(token);
  useEffect(() => {
    const before = last.current;
    last.current = token;
    const { camera, ground } = client;
    if (!camera || !ground || !token || before?.id !== token.id || samePoint(before.at, token.at)) return;
    const centre = tokenCentre(ground.grid, token);
    if (document.elementFromPoint(...camera.toScreen(centre))) camera.bringIntoView(centre);
  }, [client, token]);
  return null;
}

/** Says what the shading of the spaces within reach means. */
function ShadingKey({ play }: { play: Play }): ReactNode {
  const shading = useStore(play.store, (state) => state.shading);
  if (!shading) return null;
  return (
    <TopBar label="Shading" className="shading-key small">
      <span className={`shade ${shading}`}>{SHOT_WORDS[shading]}</span>
    </TopBar>
  );
}
