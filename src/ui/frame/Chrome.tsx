// Fetched with the panels, so that whatever is on the screen works offline.
import "../play/Bars";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Action, Feature, FeatureMaker } from "../feature";
import { gameFeature } from "../game/feature";
import { fetchDialogs } from "../kit/overlays/lazy-dialog";
import { SlotsContext } from "../kit/overlays/slots";
import { pagesFeature } from "../pages/feature";
import { sharingFeature } from "../sharing/feature";
import { Announcer } from "../turns/Announcer";
import { TurnBar } from "../turns/TurnBar";
import { ActionsContext } from "./actions";
import { frameFeature } from "./feature";
import { FeaturesContext } from "./features";
import { LinkNotices } from "./notices/LinkNotices";
import { TableNotices } from "./notices/TableNotices";
import { Toasts } from "./notices/Toasts";
import { Prompts } from "./Prompts";
import { Rail } from "./Rail";
import { SidePanel } from "./SidePanel";
import { ContextMenu, MainBar, SelectionBar, ViewBar } from "./Toolbars";

/** The map comes first, so the dialogs wait this long. */
const SETTLED_MS = 3_000;

/** Their tools come before a GM's on the rail, and the others' after. */
export const SHARING_FEATURES: readonly FeatureMaker[] = [sharingFeature];
export const CHROME_FEATURES: readonly FeatureMaker[] = [gameFeature, pagesFeature, frameFeature];

interface ChromeProps {
  features: readonly Feature[];
  actions: readonly Action[];
  /** The features' overlays. */
  children: ReactNode;
}

/** All that floats over the map. */
export function Chrome({ features, actions, children }: ChromeProps): ReactNode {
  const [top, setTop] = useState<HTMLElement | null>(null);
  const [bottom, setBottom] = useState<HTMLElement | null>(null);
  const slots = useMemo(() => ({ top, bottom }), [top, bottom]);
  useEffect(() => {
    const stop = (): void => clearInterval(timer);
    // Offline, it is tried again.
    const timer = setInterval(() => fetchDialogs().then(stop, () => {}), SETTLED_MS);
    return stop;
  }, []);
  return (
    <ActionsContext value={actions}>
      <div className="chrome">
        <MainBar />
        <Rail />
        <TurnBar />
        <div className="top-slot" ref={setTop}>
          <div className="banners">
            <LinkNotices />
            <TableNotices />
          </div>
        </div>
        <div className="middle">
          <Prompts />
        </div>
        <SelectionBar />
        <div className="bottom-slot" ref={setBottom} />
        <ViewBar />
        <SidePanel panels={features.flatMap((feature) => feature.panels ?? [])} />
      </div>
      <SlotsContext value={slots}>
        <FeaturesContext value={features}>{children}</FeaturesContext>
      </SlotsContext>
      <ContextMenu />
      <Announcer />
      <Toasts />
    </ActionsContext>
  );
}
