import { Upload } from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { addTokens } from "../../client/tokens/adding";
import { BETWEEN_FILES, textOfFile } from "../../client/tokens/stat-blocks";
import { SELECT_TOOL } from "../../client/ui-state";
import { type MonsterProfile, profileOfStats, STAT_BLOCK_GAME } from "../../formats/stat-blocks/profile";
import { readStatBlocks } from "../../formats/stat-blocks/read";
import type { Stats } from "../../formats/stat-blocks/stats";
import type { Point } from "../../map/units";
import { isRefusal } from "../../refusal";
import { gameOf } from "../../table/game";
import { MONSTERS } from "../../table/records/profiles";
import { anchorAt } from "../../tokens/footprint";
import { counted } from "../../words";
import { Button } from "../kit/Button";
import { FileButton } from "../kit/files";
import { TextField } from "../kit/forms/fields";
import { Notice } from "../kit/Notice";
import { Dialog } from "../kit/overlays/Dialog";
import { TokenFace } from "../kit/TokenFace";
import { useTask } from "../kit/use-task";
import { useClient, useTable } from "../use-client";

const MOST_SHOWN = 3;
const MOST_REMARKS = 10;
/** A text box that holds a whole book is too slow to type in. */
const LONGEST_EDITED = 20_000;

function summaryOf({ ac, hp, speed, fly, attacks, attacksPerAction = 1, effects = [] }: Stats): string {
  const parts = [
    `AC ${ac}, ${counted(hp, "hit point")}, speed ${speed}${fly ? `, fly ${fly}` : ""}`,
    ...attacks.map(
      ({ name, toHit, damage, extra }) =>
        `${name} ${toHit < 0 ? "" : "+"}${toHit} for ${damage}${extra ? ` and ${extra}` : ""}`,
    ),
    ...(attacksPerAction > 1 ? [`${attacksPerAction} attacks an action`] : []),
    ...effects.map(({ name, dc }) => `${name}, DC ${dc}`),
  ];
  return `${parts.join(". ")}.`;
}

function Found({ monsters, profiles }: { monsters: readonly Stats[]; profiles: readonly MonsterProfile[] }): ReactNode {
  return (
    <ul className="plain-list stack" aria-label="Monsters found">
      {monsters.slice(0, MOST_SHOWN).map((stats, at) => (
        <li key={at} className="row">
          <TokenFace token={{ ...profiles[at], side: MONSTERS }} size={40} />
          <div className="grow">
            <b>{stats.name}</b>
            <p className="muted small">{summaryOf(stats)}</p>
          </div>
        </li>
      ))}
      {monsters.length > MOST_SHOWN && <li className="muted">And {monsters.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}

/** Shows what pasted or dropped stat blocks read as, and puts them in the library. A single one also goes on the map, `at`. */
export function StatBlocksDialog({ brought = "", at }: { brought?: string; at: Point }): ReactNode {
  const client = useClient();
  const settings = useTable(({ settings }) => settings);
  const [text, setText] = useState(brought);
  const task = useTask();
  const settled = useDeferredValue(text);
  const { readings, monsters, profiles } = useMemo(() => {
    const readings = settled.trim() === "" ? [] : settled.split(BETWEEN_FILES).map(readStatBlocks);
    const monsters = readings.flatMap((read) => (read.ok ? read.monsters : []));
    return { readings, monsters, profiles: monsters.map(profileOfStats) };
  }, [settled]);
  if (!settings) return null;

  const game = gameOf(client.records);
  // A table's own copy of the game takes them too.
  const switches = game.id !== STAT_BLOCK_GAME && profiles.length > 0 && !game.parseSheet(profiles[0].sheet).ok;
  const places = profiles.length === 1 && client.ground !== undefined;
  const add = async (place: boolean): Promise<void> => {
    if (switches && !(await client.run({ type: "configure", game: STAT_BLOCK_GAME })).ok) return;
    if (!(await client.run({ type: "add-to-library", profiles })).ok) return;
    const grid = client.ground?.grid;
    if (profiles.length > 1 && grid) return client.openDialog("add-token");
    client.closeDialog();
    if (!place || !grid) return;
    client.pickTool(SELECT_TOOL);
    await addTokens(client, [{ at: anchorAt(grid, profiles[0].size, at), profile: profiles[0] }]);
  };
  const choose = (files: File[]): void =>
    task.run(async () => setText((await Promise.all(files.map(textOfFile))).join(BETWEEN_FILES)));

  const what = places ? "to the map" : `${profiles.length > 1 ? `${profiles.length} ` : ""}to the library`;
  const footer = (
    <>
      <FileButton icon={Upload} multiple onFiles={choose}>
        Choose files
      </FileButton>
      <span className="grow" />
      {places && !switches && <Button onPress={() => task.run(() => add(false))}>Library only</Button>}
      <Button
        variant="primary"
        autoFocus={brought !== ""}
        isDisabled={profiles.length === 0}
        isPending={task.busy}
        onPress={() => task.run(() => add(places))}
      >
        {switches ? `Switch to ${STAT_BLOCK_GAME} and add ${what}` : `Add ${what}`}
      </Button>
    </>
  );
  const remarks = new Set(readings.flatMap((read) => (read.ok ? read.remarks : [])));
  const faults = new Set([
    ...readings.filter(isRefusal).map(({ message }) => message),
    ...(task.error ? [task.error] : []),
  ]);
  return (
    <Dialog title="Stat blocks" footer={footer}>
      {switches && (
        <Notice tone="warn">
          This table plays {game.name}, and stat blocks are for {STAT_BLOCK_GAME}. Present sheets are kept, in case you
          switch back.
        </Notice>
      )}
      {text.length <= LONGEST_EDITED && !text.includes(BETWEEN_FILES) && (
        <TextField
          label="Paste one stat block, or many"
          hint="Fifth edition in either layout, 5e-database's JSON, or old-school lines."
          placeholder="Orc: AC 14, HD 2, HP 9, #At 1, Dam 1d8, Mv 40'"
          rows={6}
          autoFocus={brought === ""}
          spellCheck={false}
          value={text}
          onChange={setText}
        />
      )}
      {monsters.length > 0 && <Found monsters={monsters} profiles={profiles} />}
      {[...remarks].slice(0, MOST_REMARKS).map((remark) => (
        <p key={remark} className="muted small">
          {remark}
        </p>
      ))}
      {[...faults].map((fault) => (
        <Notice key={fault} tone="bad">
          {fault}
        </Notice>
      ))}
    </Dialog>
  );
}
