import type { ReactNode } from "react";
import { GAMES, gameById } from "../../rules/registry";
import { type FieldProps, Select } from "../kit/fields";

/** With `explain`, the chosen game's blurb stands beneath it. */
export function GameSelect({ explain, ...field }: FieldProps<string> & { explain?: boolean }): ReactNode {
  const options = GAMES.map(({ id, name }) => ({ value: id, label: name }));
  return <Select {...field} options={options} hint={explain ? gameById(field.value)?.blurb : undefined} />;
}
