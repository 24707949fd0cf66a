import { type RefObject, useEffect, useState } from "react";
import type { FeatureMaker } from "../feature";

const MOST_WAIT_MS = 1_500;

type LaterParts = typeof import("./Chrome") & { readonly GM_FEATURES?: readonly FeatureMaker[] };

/** Settles when the board has framed its scene, or is plainly not about to. */
function mapShown(map: HTMLElement | null): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      observer.disconnect();
      resolve();
    };
    const observer = new MutationObserver(done);
    if (map) observer.observe(map, { subtree: true, attributeFilter: ["data-camera"] });
    setTimeout(done, MOST_WAIT_MS);
  });
}

async function fetchParts(forGm: boolean, map: HTMLElement | null): Promise<LaterParts> {
  if (!forGm) await mapShown(map);
  const [chrome, gm] = await Promise.all([import("./Chrome"), forGm ? import("./gm-features") : undefined]);
  return { ...chrome, ...gm };
}

/** A player gets the map first and the panels next. A GM's tools come with the panels, at once. */
export function useLaterParts(forGm: boolean, map: RefObject<HTMLElement | null>): LaterParts | undefined {
  const [state, setState] = useState<{ parts?: LaterParts; fault?: unknown }>({});
  useEffect(() => {
    fetchParts(forGm, map.current).then(
      (parts) => setState({ parts }),
      (fault: unknown) => setState({ fault }),
    );
  }, [forGm, map]);
  if (state.fault) throw state.fault;
  return state.parts;
}
