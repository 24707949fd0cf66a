import { Download, FileCode } from "lucide-react";
import { type ReactNode, useOptimistic, useState, useTransition } from "react";
import { titleOf } from "../../rules/registry";
import type { CommandOf } from "../../table/commands/schema";
import { gameOf } from "../../table/game";
import { mapRulesOf } from "../../table/records/grounds";
import { ONLY, type TableOptions } from "../../table/records/play";
import type { ViewRecords } from "../../table/view/records";
import { NEUTRAL } from "../../tokens/piece";
import { Fields, GameSelect } from "../game/Fields";
import { GAME_EDITOR } from "../game-editor/game-files";
import { Button } from "../kit/Button";
import { Checkbox, Segmented, Select } from "../kit/forms/fields";
import { NameField } from "../kit/forms/NameField";
import { Confirm, Dialog } from "../kit/overlays/Dialog";
import { useClient, useRecord, useTable } from "../use-client";

const ENFORCEMENT = [
  { value: "enforce", label: "Enforce" },
  { value: "warn", label: "Warn" },
  { value: "off", label: "Off" },
] as const;
const BANDS = [
  { value: "spaces", label: "The same spaces at any scale" },
  { value: "feet", label: "The same feet at any scale" },
] as const;

const DIAGONAL_COSTS = [
  { value: "one", label: "1 space" },
  { value: "alternating", label: "1, then 2, by turns" },
  { value: "two", label: "2 spaces" },
] as const;

type Settings = ViewRecords["settings"];
type Edit = Pick<CommandOf<"configure">, "options" | "gameOptions">;

function MapOptions({
  settings,
  change,
}: {
  settings: Settings;
  change(options: Partial<TableOptions>): void;
}): ReactNode {
  const { options } = settings;
  const diagonals = useTable(({ records }) => mapRulesOf(records).diagonals);
  const characters = useTable(({ records }) => records.all("characters"));
  const organized = options.organizedSides;
  const sides = new Set([...Array.from(characters.values(), ({ side }) => side), ...organized]);
  sides.delete(NEUTRAL);
  const organize = (side: string, on: boolean): void =>
    change({ organizedSides: on ? [...organized, side] : organized.filter((other) => other !== side) });
  return (
    <>
      <h3>On the map</h3>
      <Segmented
        label="Rates, turns and range bands"
        hint="Warn lets a player break a rule, and says so."
        options={ENFORCEMENT}
        value={options.enforcement}
        onChange={(enforcement) => change({ enforcement })}
      />
      <Select
        label="A diagonal step costs"
        options={DIAGONAL_COSTS}
        value={diagonals}
        onChange={(diagonals) => change({ diagonals })}
      />
      <Select label="Range bands" options={BANDS} value={options.bandsIn} onChange={(bandsIn) => change({ bandsIn })} />
      <div>
        <Checkbox
          label="Stop a move when a new enemy comes into sight"
          value={options.stopOnSighting}
          onChange={(stopOnSighting) => change({ stopOnSighting })}
        />
        <Checkbox
          label="Show players the monsters' numbers and the chance to hit"
          value={options.showNumbers}
          onChange={(showNumbers) => change({ showNumbers })}
        />
        <Checkbox
          label="Let players type in the d20 they rolled by hand"
          value={options.physicalDice}
          onChange={(physicalDice) => change({ physicalDice })}
        />
        {[...sides].sort().map((side) => (
          <Checkbox
            key={side}
            label={`The side “${side}” fights as an organized group`}
            value={organized.includes(side)}
            onChange={(on) => organize(side, on)}
          />
        ))}
      </div>
    </>
  );
}

function SettingsForm({ saved }: { saved: Settings }): ReactNode {
  const client = useClient();
  const [nextGame, setNextGame] = useState<string>();
  const [, startTransition] = useTransition();
  const [settings, expect] = useOptimistic(saved, (now, edit: Edit) => ({
    ...now,
    options: { ...now.options, ...edit.options },
    gameOptions: edit.gameOptions ?? now.gameOptions,
  }));
  const change = (edit: Edit): void =>
    startTransition(async () => {
      expect(edit);
      await client.run({ type: "configure", ...edit });
    });
  const game = gameOf(client.records);
  return (
    <>
      <NameField label="Table name" value={settings.name} save={(name) => client.run({ type: "configure", name })} />
      <GameSelect label="Game" explain playing={game} value={settings.game} onChange={setNextGame} />
      <div className="row">
        <Button icon={FileCode} onPress={() => client.openDialog(GAME_EDITOR)}>
          {settings.gameFile ? "Edit the rules" : "Write your own game"}
        </Button>
      </div>
      <MapOptions settings={settings} change={(options) => change({ options })} />
      {game.optionFields.length > 0 && (
        <>
          <h3>{game.name} options</h3>
          <Fields
            fields={game.optionFields}
            values={settings.gameOptions}
            onChange={(gameOptions) => change({ gameOptions })}
          />
        </>
      )}
      {nextGame && (
        <Confirm
          title={`Change to ${titleOf(nextGame)?.name}?`}
          verb="Change the game"
          onClose={() => setNextGame(undefined)}
          onConfirm={() => client.run({ type: "configure", game: nextGame })}
        >
          Each game has its own sheets. These are kept, and come back if you change back.
        </Confirm>
      )}
    </>
  );
}

export function SettingsDialog({ onClose }: { onClose(): void }): ReactNode {
  const client = useClient();
  const settings = useRecord("settings", ONLY);
  if (!settings) return null;
  const footer = (
    <>
      <Button icon={Download} onPress={() => client.openDialog("snapshots")}>
        Export and snapshots
      </Button>
      <Button variant="primary" onPress={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="Table settings" footer={footer} onClose={onClose}>
      <SettingsForm saved={settings} />
    </Dialog>
  );
}
