import { type ReactNode, Suspense, useEffect, useLayoutEffect, useState } from "react";
import type { Feature, FeatureMaker } from "../feature";
import { Guard } from "../kit/Guard";
import { useClient } from "../use-client";

const NONE: readonly FeatureMaker[] = [];

/** Starts the features, and gives the client their tools. */
export function useFeatures(makers: readonly FeatureMaker[]): readonly Feature[] {
  const client = useClient();
  const [features, setFeatures] = useState<readonly Feature[]>([]);
  useLayoutEffect(() => {
    const made = makers.map((make) => make(client));
    const removers = made.flatMap(({ tools = [] }) => tools.map((tool) => client.addTool(tool)));
    setFeatures(made);
    return () => {
      for (const remove of removers) remove();
      for (const feature of made) feature.stop?.();
    };
  }, [client, makers]);
  return features;
}

/** The features whose script only a GM fetches. */
export function useGmMakers(wanted: boolean): readonly FeatureMaker[] {
  const client = useClient();
  const [makers, setMakers] = useState(NONE);
  useEffect(() => {
    if (!wanted) return;
    import("./gm-features").then(
      ({ GM_FEATURES }) => setMakers(GM_FEATURES),
      () => client.toast("The GM's tools couldn't be loaded. Check your connection, then reload the page.", "bad"),
    );
  }, [client, wanted]);
  return makers;
}

export function Overlays({ features }: { features: readonly Feature[] }): ReactNode {
  const client = useClient();
  const tell = (): void => client.toast("Part of the page stopped working. Reload to get it back.", "bad");
  return features.map(
    ({ Overlay }, index) =>
      Overlay && (
        <Guard key={index} onFault={tell}>
          <Suspense>
            <Overlay />
          </Suspense>
        </Guard>
      ),
  );
}
