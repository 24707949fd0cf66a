import { createContext, type ReactNode, Suspense, useLayoutEffect, useState } from "react";
import type { Feature, FeatureMaker } from "../feature";
import { Guard } from "../kit/Guard";
import { useClient } from "../use-client";

export const FeaturesContext = createContext<readonly Feature[]>([]);

/** Starts the features, and gives the client their tools. */
export function useFeatures(makers: readonly FeatureMaker[] | undefined): readonly Feature[] {
  const client = useClient();
  const [features, setFeatures] = useState<readonly Feature[]>([]);
  useLayoutEffect(() => {
    if (!makers) return;
    const made = makers.map((make) => make(client));
    const removers = made.flatMap(({ tools = [] }) => tools.map(({ tool }) => client.addTool(tool)));
    setFeatures(made);
    return () => {
      for (const remove of removers) remove();
      for (const feature of made) feature.stop?.();
    };
  }, [client, makers]);
  return features;
}

/** A part of the page that may fail, or wait for its script, without the rest. */
export function Isolated({ children }: { children: ReactNode }): ReactNode {
  const client = useClient();
  return (
    <Guard onFault={() => client.toast("Part of the page stopped working. Reload to get it back.", "bad")}>
      <Suspense>{children}</Suspense>
    </Guard>
  );
}

export function Overlays({ features }: { features: readonly Feature[] }): ReactNode {
  return features.map(({ Overlay }, index) => <Isolated key={index}>{Overlay && <Overlay />}</Isolated>);
}
