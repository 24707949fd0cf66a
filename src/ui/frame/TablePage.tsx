import "./frame.css";
import "./panel.css";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { Board } from "../../board/Board";
import { SELECT_TOOL } from "../../client/ui-state";
import { ONLY } from "../../table/records/play";
import { Guard } from "../kit/Guard";
import { playFeature } from "../play/feature";
import { useClient, useRecord } from "../use-client";
import { Overlays, useFeatures } from "./features";
import { useKeyboard } from "./keys/use-keyboard";
import { useLaterParts } from "./use-later-parts";

const ON_THE_MAP = [playFeature];

/** Holds the places of the panel and the bars, so that the map is framed between them. */
const PANEL_TO_COME = (
  <div className="chrome">
    {["main-bar", "rail", "bottom-slot"].map((part) => (
      <div key={part} className={`${part} to-come`} data-covers-map />
    ))}
    <div className="panel floating" data-covers-map />
  </div>
);

const MAP_FAULT = (
  <p className="board-message" role="alert">
    The map stopped drawing. Reload the page.
  </p>
);

export function TablePage({ forGm }: { forGm: boolean }): ReactNode {
  const client = useClient();
  const map = useRef<HTMLDivElement>(null);
  const later = useLaterParts(forGm, map);
  const onTheMap = useFeatures(ON_THE_MAP);
  const sharing = useFeatures(later?.SHARING_FEATURES);
  const forGms = useFeatures(later?.GM_FEATURES);
  const inChrome = useFeatures(later?.CHROME_FEATURES);

  // While a GM views as a player, the GM's tools are put away.
  const isGm = useRecord("you", ONLY)?.role === "gm";
  useEffect(() => void (isGm || client.pickTool(SELECT_TOOL)), [client, isGm]);
  const features = useMemo(
    () => [...onTheMap, ...sharing, ...(isGm ? forGms : []), ...inChrome],
    [onTheMap, sharing, forGms, inChrome, isGm],
  );
  const actions = useMemo(() => features.flatMap((feature) => feature.actions ?? []), [features]);
  useKeyboard(actions, map);

  return (
    <main className="table">
      <div
        ref={map}
        className="map"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: with this role, a screen reader passes the arrow keys on
        tabIndex={0}
        aria-label="Map. N selects your next token, arrows plan a move, Enter makes it."
        onPointerDownCapture={() => map.current?.focus({ focusVisible: false })}
      >
        <Guard fallback={MAP_FAULT}>{(later || !forGm) && <Board client={client} />}</Guard>
      </div>
      {later ? (
        <later.Chrome features={features} actions={actions}>
          <Overlays features={onTheMap} />
          <Overlays features={sharing} />
          <Overlays features={inChrome} />
          <Overlays features={forGms} />
        </later.Chrome>
      ) : (
        PANEL_TO_COME
      )}
    </main>
  );
}
