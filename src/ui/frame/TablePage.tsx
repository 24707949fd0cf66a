import "./frame.css";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { Board } from "../../board/Board";
import { SELECT_TOOL } from "../../client/ui-state";
import { ONLY } from "../../table/play";
import { gameFeature } from "../game/feature";
import { Guard } from "../kit/Guard";
import { Notice } from "../kit/Notice";
import { SlotsContext } from "../kit/slots";
import { playFeature } from "../play/feature";
import { togetherFeature } from "../together/feature";
import { Announcer } from "../turns/Announcer";
import { TurnBar } from "../turns/TurnBar";
import { useClient, useRecord } from "../use-client";
import { ActionsContext } from "./actions";
import { frameFeature } from "./feature";
import { Overlays, useFeatures, useGmMakers } from "./features";
import { LinkNotices } from "./LinkNotices";
import { Prompts } from "./Prompts";
import { SidePanel } from "./SidePanel";
import { TableNotices } from "./TableNotices";
import { Toasts } from "./Toasts";
import { ContextMenu, MainBar, Rail, SelectionBar, ViewBar } from "./Toolbars";
import { useKeyboard } from "./use-keyboard";

const FOR_ALL = [playFeature, gameFeature, togetherFeature];
const FRAME = [frameFeature];
const SETTLED_MS = 4_000;

/** Fetched once the map is up, so that menus and dialogs open at once, and while the connection is down. */
function usePopupsReady(): void {
  useEffect(() => {
    const fetchThem = (): unknown => Promise.allSettled([import("../kit/popups"), import("../kit/Dialog")]);
    const timer = setTimeout(fetchThem, SETTLED_MS);
    return () => clearTimeout(timer);
  }, []);
}

export function TablePage(): ReactNode {
  const client = useClient();
  const isGm = useRecord("you", ONLY)?.role === "gm";
  const forAll = useFeatures(FOR_ALL);
  const forGms = useFeatures(useGmMakers(isGm));
  const frame = useFeatures(FRAME);
  const features = useMemo(() => [...forAll, ...(isGm ? forGms : []), ...frame], [forAll, forGms, frame, isGm]);
  const actions = useMemo(() => features.flatMap((feature) => feature.actions ?? []), [features]);

  const map = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState<HTMLElement | null>(null);
  const [bottom, setBottom] = useState<HTMLElement | null>(null);
  const slots = useMemo(() => ({ top, bottom }), [top, bottom]);
  useKeyboard(actions, map);
  usePopupsReady();
  // A GM who views as a player must not be left holding a GM's tool.
  useEffect(() => void (isGm || client.pickTool(SELECT_TOOL)), [client, isGm]);

  return (
    <ActionsContext value={actions}>
      <SlotsContext value={slots}>
        <main className="table">
          <div
            ref={map}
            className="map"
            role="application"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: with this role, a screen reader passes the arrow keys on
            tabIndex={0}
            aria-label="Map. N selects your next token, arrows plan a move, Enter makes it."
            onPointerDownCapture={() => map.current?.focus()}
          >
            <Guard
              fallback={
                <div className="board-message">
                  <Notice tone="bad">The map stopped drawing. Reload the page.</Notice>
                </div>
              }
            >
              <Board client={client} />
            </Guard>
          </div>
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
            <div className="bottom-slot" ref={setBottom}>
              <SelectionBar />
            </div>
            <ViewBar />
            <SidePanel panels={features.flatMap((feature) => feature.panels ?? [])} />
          </div>
          <Overlays features={forAll} />
          <Overlays features={forGms} />
          <Overlays features={frame} />
          <ContextMenu />
          <Announcer />
          <Toasts />
        </main>
      </SlotsContext>
    </ActionsContext>
  );
}
