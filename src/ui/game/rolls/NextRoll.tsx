import { X } from "lucide-react";
import type { ReactNode } from "react";
import { clearNextRoll, nextRollOf, setOwnModifier } from "../../../client/game/next-roll";
import { GM_MODIFIER, signed } from "../../../rules/rolls";
import type { TokenView } from "../../../table/view/records";
import { IconButton } from "../../kit/Button";
import { NumberField } from "../../kit/forms/NumberField";
import { useClient, useRecord } from "../../use-client";
import { MOST_OVERRIDE } from "./RollOptions";

/** Says that the GM has changed a token's next roll, and lets the GM take that back. */
export function NextRollNote({ token }: { token: TokenView }): ReactNode {
  const client = useClient();
  const next = nextRollOf(client, token);
  if (!next) return null;
  const own = next.overrides[GM_MODIFIER];
  return (
    <span className="vital next-roll">
      <span className="tag accent">Next roll: {own ? `${signed(own)} from` : "set by"} the GM</span>
      {client.isGm && (
        <IconButton icon={X} label="Clear the next roll's changes" onPress={() => clearNextRoll(client, token)} />
      )}
    </span>
  );
}

/** The GM's modifier to whatever a character rolls next. It is stored at once. */
export function NextRollField({ character }: { character: string }): ReactNode {
  const client = useClient();
  const token = useRecord("tokens", character);
  if (!token) return null;
  return (
    <NumberField
      label="Add to its next roll"
      min={-MOST_OVERRIDE}
      max={MOST_OVERRIDE}
      whenTyped
      value={token.nextRoll?.overrides[GM_MODIFIER] ?? 0}
      onChange={(value) => setOwnModifier(client, token, value)}
    />
  );
}
