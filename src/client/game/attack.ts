import type { TableClient } from "../table-client";
import { acting, takeAction } from "./acting";

/** Makes the attack that the token has chosen, or else its first, on this target. */
export function attack(client: TableClient, attacker: string, target: string): Promise<void> {
  client.select([attacker]);
  const aiming = acting(client)?.spec.kind === "attack" ? client.ui.getState().aiming : undefined;
  client.ui.setState({ target, aiming: aiming && { ...aiming, aim: undefined } });
  return takeAction(client);
}
