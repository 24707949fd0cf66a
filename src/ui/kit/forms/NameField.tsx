import { type ReactNode, useState } from "react";
import { SCENE_LIMITS } from "../../../map/limits";
import { type FieldProps, TextField } from "./fields";

interface NameFieldProps extends Omit<FieldProps<string>, "onChange"> {
  size?: number;
  save(name: string): unknown;
}

/** Saves a name when the typing ends. An empty or refused one gives way to the old one. */
export function NameField({ value, save, ...field }: NameFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const settle = async (): Promise<void> => {
    const name = typed?.trim();
    if (name && name !== value) await save(name);
    setTyped((latest) => (latest === typed ? undefined : latest));
  };
  return (
    <TextField
      {...field}
      maxLength={SCENE_LIMITS.nameLength}
      value={typed ?? value}
      onChange={setTyped}
      onBlur={settle}
      onKeyDown={(event) => (event.key === "Enter" || event.key === "Escape") && settle()}
    />
  );
}
