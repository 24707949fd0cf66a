import { ScanSearch, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { answerTo } from "../../client/connection/http";
import { type AlignTool, gridOf, sizeRange } from "../../client/importing/align-tool";
import { refusing } from "../../client/importing/upload";
import { SELECT_TOOL } from "../../client/ui-state";
import { fitToPicture, gridOfColumns } from "../../map/picture-grid";
import type { FoundGrid } from "../../sync/pictures";
import { Button } from "../kit/Button";
import { hintFor } from "../kit/device";
import { Toggle } from "../kit/forms/fields";
import { NumberField } from "../kit/forms/NumberField";
import { useClient } from "../use-client";
import { CountField, KindField, ScaleField } from "./grid-fields";

const rounded = (value: number, places: number): number => Number(value.toFixed(places));

export function AlignBar({ tool }: { tool: AlignTool }): ReactNode {
  const client = useClient();
  const draft = useStore(tool.state, (state) => state.draft);
  const offered = useStore(tool.state, (state) => state.offered);
  const [finding, setFinding] = useState(false);
  // On a phone the fields would cover most of the map, and beside the guesses they would distract.
  const [open, setOpen] = useState(() => !offered?.guesses.length && matchMedia("(min-width: 721px)").matches);
  useEffect(() => tool.showHandles(), [tool]);
  const { picture } = tool;
  if (!draft || !picture) return null;
  const { kind, pixels, pin } = draft;
  const { columns } = fitToPicture(gridOf(draft), picture);

  const guesses = offered?.picture === picture.id ? offered.guesses : [];

  const find = async (): Promise<void> => {
    setFinding(true);
    const found = await refusing(() => answerTo<FoundGrid>(client.link.request(`/pictures/${picture.id}/grid`)));
    setFinding(false);
    if (!found.ok) return client.toast(found.message, "bad");
    client.toast(found.remarks.join(" "));
    tool.offer(picture.id, found.guesses ?? []);
    if (found.printed && tool.state.getState().draft) tool.lay(found.grid);
  };

  return (
    <>
      {guesses.length > 1 && (
        <fieldset className="row wrap align-guesses">
          <legend className="small muted">Best guesses, in spaces. Try each on the picture.</legend>
          {guesses.map((guess) => {
            const fit = fitToPicture(guess, picture);
            return (
              <Button
                key={guess.kind + guess.pixels}
                active={guess.kind === kind && Math.abs(guess.pixels - pixels) < 0.01}
                onPress={() => tool.lay(guess)}
              >
                {fit.columns} × {fit.rows}
                {guess.kind !== "square" && " hexes"}
              </Button>
            );
          })}
        </fieldset>
      )}
      <p className="small muted align-hint">
        Drag <b>Move</b> onto a corner of the printed grid, then <b>Size</b> onto its own. {hintFor("Click", "Tap")} a
        far corner to fine-tune there.
      </p>
      {open && (
        <div className="align-fields labels-above">
          <KindField value={kind} onChange={(value) => tool.change({ kind: value })} />
          <ScaleField value={draft} onChange={(scale) => tool.change(scale)} />
          <CountField
            label="Columns"
            value={columns}
            onChange={(value) => tool.lay(gridOfColumns(kind, value, picture.width))}
          />
          <NumberField
            label="Pixels a space"
            step={0.1}
            {...sizeRange(picture)}
            value={rounded(pixels, 3)}
            onChange={(value) => tool.change({ pixels: value })}
          />
          {["Corner across", "Corner down"].map((label, axis) => (
            <NumberField
              key={label}
              label={label}
              fractions
              value={rounded(pin[axis], 1)}
              onChange={(value) => tool.change({ pin: axis === 0 ? [value, pin[1]] : [pin[0], value] })}
            />
          ))}
        </div>
      )}
      <div className="row align-buttons">
        <Toggle icon={SlidersHorizontal} label="Kind, scale and numbers" value={open} onChange={setOpen} />
        <Button icon={ScanSearch} isDisabled={finding} onPress={find}>
          {finding ? "Looking…" : "Find it"}
        </Button>
        <span className="grow" />
        <Button onPress={() => client.pickTool(SELECT_TOOL)}>Cancel</Button>
        <Button variant="primary" onPress={() => tool.apply()}>
          Apply
        </Button>
      </div>
    </>
  );
}
