import { HeartPulse } from "lucide-react";
import type { ReactNode } from "react";
import { changeSelected, type HealthChange, healthSpec } from "../../../client/game/health";
import { IconButton } from "../../kit/Button";
import { Menu, type MenuEntry } from "../../kit/overlays/Menu";
import { useClient, useTable, useUi } from "../../use-client";

/** Applies a roll in the log to the selected tokens. */
export function ApplyRoll({ total }: { total: number }): ReactNode {
  const client = useClient();
  useUi((state) => state.selection);
  if (!useTable(() => healthSpec(client, "harm"))) return null;
  const entry = (label: string, kind: HealthChange, amount: number): MenuEntry => ({
    label: `${label} ${amount}`,
    run: () => changeSelected(client, kind, String(amount)),
  });
  return (
    <Menu
      placement="bottom end"
      items={[
        entry("Harm by", "harm", total),
        entry("Harm by half,", "harm", Math.floor(total / 2)),
        entry("Heal by", "heal", total),
      ]}
      trigger={<IconButton icon={HeartPulse} label={`Apply ${total} to the selection`} />}
    />
  );
}
