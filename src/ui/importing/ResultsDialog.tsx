import { Grid3x3 } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { ALIGN_TOOL, type AlignTool } from "../../client/importing/align-tool";
import type { FileResult, MapImport } from "../../client/importing/map-import";
import { formatLength } from "../../map/scale";
import type { ImportSummary } from "../../sync/pictures";
import { counted } from "../../words";
import { Button } from "../kit/Button";
import { Notice } from "../kit/Notice";
import { SubmitDialog } from "../kit/overlays/Dialog";
import { useClient, useRecord } from "../use-client";
import { KIND_NAMES } from "./grid-fields";

const FORMAT_NAMES: Readonly<Record<ImportSummary["format"], string>> = {
  picture: "Picture",
  uvtt: "Universal VTT",
  foundry: "Foundry scene",
  "one-page-dungeon": "One Page Dungeon",
  scenario: "Scenario",
};

function Summary(props: Extract<FileResult, { scene: string }> & { align: AlignTool }): ReactNode {
  const { scene: sceneId, summary, unsure, guesses = [], align } = props;
  const client = useClient();
  const scene = useRecord("scenes", sceneId);
  const fog = useRecord("sceneStates", sceneId)?.fog;
  const { format, grid, walls, doors, windows, lights, notes, pinned } = summary;
  const counts = Object.entries({
    wall: walls,
    door: doors,
    window: windows,
    light: lights,
    "GM's note": pinned.length,
  });
  const startAligning = (): void => {
    if (scene?.picture) align.offer(scene.picture.id, guesses);
    client.openDialog(ALIGN_TOOL, sceneId);
  };
  return (
    <section className="stack" aria-label={scene?.name}>
      <h3 className="import-name">{scene?.name}</h3>
      <p>
        {FORMAT_NAMES[format]}. {KIND_NAMES[grid.kind]}: {grid.columns} by {grid.rows} spaces of{" "}
        {formatLength(grid, grid.feet)}
        {scene?.picture && grid.pixels && `, ${Number(grid.pixels.toFixed(2))} pixels each`}.
      </p>
      {format !== "picture" && (
        <div className="row wrap">
          {counts.map(
            ([noun, count]) =>
              count > 0 && (
                <span key={noun} className="tag">
                  {counted(count, noun)}
                </span>
              ),
          )}
        </div>
      )}
      {unsure && <Notice tone="warn">The grid is a guess. Check it against the picture before you play.</Notice>}
      {notes.length > 0 && (
        <ul className="import-notes muted small">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      <div className="row wrap">
        {scene?.picture && (
          <Button icon={Grid3x3} variant={unsure ? "primary" : undefined} onPress={startAligning}>
            {guesses.length > 1 ? "Choose the grid" : "Align the grid"}
          </Button>
        )}
        {fog === "covered" && (
          <Button onPress={() => client.run({ type: "reset-fog", scene: sceneId, to: "uncovered" })}>Reveal all</Button>
        )}
      </div>
    </section>
  );
}

/** What came in from each file and what was guessed, or why nothing did. */
export function ResultsDialog({ imports, align }: { imports: MapImport; align: AlignTool }): ReactNode {
  const results = useStore(imports.state, (state) => state.results);
  const title = results.some((result) => "scene" in result) ? "Map imported" : "Nothing was imported";
  return (
    <SubmitDialog title={title} verb="Done" button={{ autoFocus: true }} submit={() => true}>
      {results.map((result) =>
        "scene" in result ? (
          <Summary key={result.scene} {...result} align={align} />
        ) : (
          <Notice key={result.file} tone="bad">
            <b className="import-name">{result.file}</b>: {result.error}
          </Notice>
        ),
      )}
    </SubmitDialog>
  );
}
