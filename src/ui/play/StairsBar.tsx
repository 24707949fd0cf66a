import { Eye, Footprints } from "lucide-react";
import type { ReactNode } from "react";
import { actorFor, knownTo } from "../../client/play/known";
import { takeStairs, waysOnFrom } from "../../client/play/stairs";
import { destinationOf } from "../../map/stairs";
import { judgeStairs } from "../../table/verdicts/stairs";
import { Button } from "../kit/Button";
import { BottomBar } from "../kit/overlays/slots";
import { useClient, useLinkState, useTable, useUi } from "../use-client";

/** The offer to a token that stands on stairs. */
export function StairsBar(): ReactNode {
  const client = useClient();
  const pending = useLinkState((state) => state.pending);
  useUi((state) => state.selection);
  const [known, token] = [useTable(knownTo), useTable(actorFor)];
  const ways = useTable(({ records, isGm }) =>
    (token ? waysOnFrom(client, token) : []).map(({ id, end }) => {
      const far = isGm ? destinationOf(records.all("stairs"), id)?.scene : undefined;
      const scene = far === token?.scene ? undefined : records.get("scenes", far ?? "");
      return { id, label: `Take ${end.name}${scene ? ` to ${scene.name}` : ""}` };
    }),
  );
  if (!known || !token || ways.length === 0) return null;
  const { refusal } = judgeStairs(known, token);
  const underWay = [...pending.values()].some(
    (command) => command.type === "take-stairs" && command.token === token.id,
  );
  return (
    <BottomBar label="Stairs" className="offer">
      {ways.map(({ id, label }) => (
        <Button
          key={id}
          variant="primary"
          icon={Footprints}
          isDisabled={underWay || refusal !== undefined}
          // By the second click of a double click, the button may stand for the way back.
          onPress={({ detail }) => detail <= 1 && takeStairs(client, token.id, id)}
        >
          {label}
        </Button>
      ))}
      <span role="status" className={refusal ? "muted small" : "visually-hidden"}>
        {refusal?.message ?? `${token.name} can ${ways[0].label.replace("Take", "take")}.`}
      </span>
    </BottomBar>
  );
}

/** For a player whose characters are on different scenes. */
export function ElsewhereBar(): ReactNode {
  const client = useClient();
  const away = useTable(
    ({ you, records }) => you?.elsewhere?.flatMap((id) => records.get("characters", id) ?? []) ?? [],
  );
  if (away.length === 0) return null;
  return (
    <BottomBar label="Your characters elsewhere" className="offer">
      {away.map(({ id, name }) => (
        <Button key={id} icon={Eye} onPress={() => client.run({ type: "watch-character", character: id })}>
          Go to {name}
        </Button>
      ))}
    </BottomBar>
  );
}
