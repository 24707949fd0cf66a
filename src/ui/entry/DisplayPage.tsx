import type { ReactNode } from "react";
import { Board } from "../../board/Board";
import { Overlays, useFeatures } from "../frame/features";
import { LinkNotices } from "../frame/notices/LinkNotices";
import { TableNotices } from "../frame/notices/TableNotices";
import { sharingFeature } from "../sharing/feature";
import { useClient, useUi } from "../use-client";

const MAKERS = [sharingFeature];

/** For a TV: the party's view, and no controls. */
export function DisplayPage(): ReactNode {
  const client = useClient();
  const features = useFeatures(MAKERS);
  const hasScene = useUi((state) => state.scene !== undefined);
  return (
    <main className="table display">
      <h1 className="visually-hidden">The party's view</h1>
      <Board client={client} />
      <div className="chrome">
        <div className="top-slot">
          <LinkNotices />
          <TableNotices />
        </div>
        <div className="middle">
          {!hasScene && <p className="prompt floating">Waiting for the GM to show a scene.</p>}
        </div>
      </div>
      <Overlays features={features} />
    </main>
  );
}
