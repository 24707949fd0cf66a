import type { ReactNode } from "react";
import { GAME_TITLES, type GameTitle } from "../../rules/registry";
import { type FieldProps, Select } from "../kit/forms/fields";
import { Confirm } from "../kit/overlays/Dialog";

/** With `explain`, the chosen game's blurb stands beneath it. `playing` may be a table's own file. */
export function GameSelect({
  explain,
  playing,
  ...field
}: FieldProps<string> & { explain?: boolean; playing?: GameTitle }): ReactNode {
  const titles = new Map([...GAME_TITLES, ...(playing ? [playing] : [])].map((title) => [title.id, title]));
  const options = [...titles.values()].map(({ id, name }) => ({ value: id, label: name }));
  return <Select {...field} options={options} hint={explain ? titles.get(field.value)?.blurb : undefined} />;
}

export function GameChange({ name, submit }: { name?: string; submit(): void }): ReactNode {
  return (
    <Confirm title={`Change to ${name}?`} verb="Change the game" submit={submit}>
      Each game has its own sheets. These are kept, and come back if you change back.
    </Confirm>
  );
}
