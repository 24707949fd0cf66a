import { Download, FileCode } from "lucide-react";
import { type ReactNode, useOptimistic, useTransition } from "react";
import { titleOf } from "../../rules/registry";
import type { CommandOf } from "../../table/commands/schema";
import { gameOf } from "../../table/game";
import { mapRulesOf } from "../../table/records/grounds";
import { ONLY, type TableOptions } from "../../table/records/play";
import type { ViewRecords } from "../../table/view/records";
import { NEUTRAL } from "../../tokens/piece";
import { Fields } from "../game/Fields";
import { GameChange, GameSelect } from "../game/GameSelect";
import { GAME_EDITOR } from "../game-editor/game-files";
import { Button } from "../kit/Button";
import { binder, Checkbox, type Editing, Segmented, Select } from "../kit/forms/fields";
import { NameField } from "../kit/forms/NameField";
import { SubmitDialog } from "../kit/overlays/Dialog";
import { useDialog } from "../kit/overlays/slots";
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

function MapOptions({ value: options, onChange: change }: Editing<TableOptions>): ReactNode {
  const field = binder(options, change);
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
        {...field("enforcement")}
      />
      <Select label="A diagonal step costs" options={DIAGONAL_COSTS} {...field("diagonals", diagonals)} />
      <Select label="Range bands" options={BANDS} {...field("bandsIn")} />
      <div>
        <Checkbox label="Stop a move when a new enemy comes into sight" {...field("stopOnSighting")} />
        <Checkbox label="Show players the monsters' numbers and the chance to hit" {...field("showNumbers")} />
        <Checkbox label="Let players type in the d20 they rolled by hand" {...field("physicalDice")} />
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
  const [dialog, open] = useDialog();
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
  const changeGame = (next: string): void =>
    open(<GameChange name={titleOf(next)?.name} submit={() => client.run({ type: "configure", game: next })} />);
  return (
    <>
      <NameField label="Table name" value={settings.name} save={(name) => client.run({ type: "configure", name })} />
      <GameSelect label="Game" explain playing={game} value={settings.game} onChange={changeGame} />
      <div className="row">
        <Button icon={FileCode} onPress={() => client.openDialog(GAME_EDITOR)}>
          {settings.gameFile ? "Edit the rules" : "Write your own game"}
        </Button>
      </div>
      <MapOptions value={settings.options} onChange={(options) => change({ options })} />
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
      {dialog}
    </>
  );
}

export function SettingsDialog(): ReactNode {
  const client = useClient();
  const settings = useRecord("settings", ONLY);
  if (!settings) return null;
  const footer = (
    <Button icon={Download} onPress={() => client.openDialog("snapshots")}>
      Export and snapshots
    </Button>
  );
  return (
    <SubmitDialog title="Table settings" footer={footer} verb="Done" submit={() => true}>
      <SettingsForm saved={settings} />
    </SubmitDialog>
  );
}
