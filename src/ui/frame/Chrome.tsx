import { Guard } from "../kit/Guard";
import { useClient, useUi } from "../use-client";
// Fetched with the panels, so that whatever is on the screen works offline.
import "../play/Bars";
import { type ReactNode, useDeferredValue, useEffect, useMemo, useState } from "react";
import type { Action, Feature, FeatureMaker } from "../feature";
import { gameFeature } from "../game/feature";
import { fetchDialogs } from "../kit/overlays/lazy-dialog";
import { CloseContext, SlotsContext, TopBar } from "../kit/overlays/slots";
import { pagesFeature } from "../pages/feature";
import { sharingFeature } from "../sharing/feature";
import { Announcer } from "../turns/Announcer";
import { TurnBar } from "../turns/TurnBar";
import { ActionsContext } from "./actions";
import { frameFeature } from "./feature";
import { FeaturesContext, Isolated } from "./features";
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

function ToolBar({ features }: Pick<ChromeProps, "features">): ReactNode {
  const id = useUi((state) => state.tool);
  const { label, bar } = features.flatMap(({ tools = [] }) => tools).find(({ tool }) => tool.id === id) ?? {};
  return (
    bar && (
      <TopBar key={id} label={label} className={`tool-options ${id}-options`}>
        <Isolated>{bar}</Isolated>
      </TopBar>
    )
  );
}

function OpenDialog({ features }: Pick<ChromeProps, "features">): ReactNode {
  const client = useClient();
  const dialog = useUi((state) => state.dialog);
  // Deferred, so that the menu or dialog that opened it has gone before it takes the focus.
  const shown = useDeferredValue(dialog);
  // A dialog whose work ends late mustn't close the one that has been opened since.
  const close = (): void => void (client.ui.getState().dialog === shown && client.closeDialog());
  const giveUp = (): void => {
    client.closeDialog();
    client.toast("That couldn't be opened. Check your connection, then reload the page.", "bad");
  };

  const Body = dialog && features.find(({ dialogs }) => dialogs?.[dialog.name])?.dialogs?.[dialog.name];
  if (!Body) return null;
  if (shown?.name !== dialog.name) return <span hidden data-dialog-opening />;
  return (
    <Guard key={`${shown.name} ${shown.subject}`} onFault={giveUp}>
      <CloseContext value={close}>
        <Body subject={shown.subject} />
      </CloseContext>
    </Guard>
  );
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
        <div className="top-slot" data-tips="bottom" ref={setTop}>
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
        <FeaturesContext value={features}>
          <ToolBar features={features} />
          {children}
          <OpenDialog features={features} />
        </FeaturesContext>
      </SlotsContext>
      <ContextMenu />
      <Announcer />
      <Toasts />
    </ActionsContext>
  );
}
