import { type ReactNode, useState } from "react";
import { TEXT_LENGTH } from "../../../rules/shape";
import type { Profile } from "../../../table/records/play";
import { Button } from "../../kit/Button";
import { TextField } from "../../kit/forms/fields";
import { lazyDialog } from "../../kit/overlays/lazy-dialog";
import { TokenFace } from "../../kit/TokenFace";

const LookPicker = lazyDialog(async () => (await import("../../tokens/LookPicker")).LookPicker);

export type Named = Pick<Profile, "name" | "look">;

interface IdentityProps {
  token: Named & Pick<Profile, "side">;
  onChange(change: Partial<Named>): void;
}

/** A character's face and name. */
export function Identity({ token, onChange }: IdentityProps): ReactNode {
  const [picking, setPicking] = useState(false);
  return (
    <>
      <div className="sheet-identity row">
        <TokenFace token={token} size={56} />
        <TextField
          className="grow"
          label="Character's name"
          maxLength={TEXT_LENGTH.short}
          value={token.name}
          onChange={(name) => onChange({ name })}
        />
        <Button aria-expanded={picking} onPress={() => setPicking(!picking)}>
          Look
        </Button>
      </div>
      {picking && <LookPicker token={token} onChange={(look) => onChange({ look })} />}
    </>
  );
}
