import { type RefObject, useEffect, useState } from "react";
import type { FeatureMaker } from "../feature";
import { useClient } from "../use-client";

const MOST_WAIT_MS = 10_000;

type LaterParts = typeof import("./Chrome") & { readonly GM_FEATURES?: readonly FeatureMaker[] };

/** Settles when the board has framed its scene, or says why it can't. */
function mapShown(map: HTMLElement): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      observer.disconnect();
      resolve();
    };
    const check = (): void => void (map.querySelector("[data-camera], .board-message") && done());
    const observer = new MutationObserver(check);
    observer.observe(map, { subtree: true, childList: true, attributeFilter: ["data-camera"] });
    setTimeout(done, MOST_WAIT_MS);
    check();
  });
}

async function fetchParts(forGm: boolean, map: HTMLElement | null): Promise<LaterParts> {
  if (map && !forGm) await mapShown(map);
  const [chrome, gm] = await Promise.all([import("./Chrome"), forGm ? import("./gm-features") : undefined]);
  return { ...chrome, ...gm };
}

/** A player gets the map first and the panels next. A GM's tools come with the panels, at once. */
export function useLaterParts(forGm: boolean, map: RefObject<HTMLElement | null>): LaterParts | undefined {
  const client = useClient();
  const [state, setState] = useState<{ parts?: LaterParts; fault?: unknown }>({});
  useEffect(() => {
    fetchParts(forGm, client.scene ? map.current : null).then(
      (parts) => setState({ parts }),
      (fault: unknown) => setState({ fault }),
    );
  }, [client, forGm, map]);
  if (state.fault) throw state.fault;
  return state.parts;
}
