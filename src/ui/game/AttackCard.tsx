import { Crosshair } from "lucide-react";
import type { ReactNode } from "react";
import { acting, actionsOf, dropAction, hindrance, takeAction } from "../../client/game/acting";
import { leaveToPlayer } from "../../client/game/next-roll";
import { describeArea } from "../../client/measuring/templates";
import { knownTo } from "../../client/play/known";
import type { TableClient } from "../../client/table-client";
import { spacesInWords } from "../../map/scale";
import { isRefusal } from "../../refusal";
import { signed, totalOf } from "../../rules/rolls";
import { type AimedAction, obstacleName } from "../../table/verdicts/aiming";
import type { TokenView } from "../../table/view/records";
import { tokenDistance } from "../../tokens/distance";
import { capitalized } from "../../words";
import { Button } from "../kit/Button";
import { Menu, type MenuEntry } from "../kit/overlays/Menu";
import { useClient, useLinkState, useRecord, useTable, useUi } from "../use-client";
import { actionEntries } from "./ActionBar";
import { RollCard } from "./rolls/RollCard";
import { percent, verbOf } from "./wording";

function reachOf(client: TableClient, { preview: { band, area }, range, line }: AimedAction): string | undefined {
  const [scale, known] = [client.scene?.grid, knownTo(client)];
  if (range === undefined || !scale) return undefined;
  const within = band === "melee" ? "melee" : `reaches ${spacesInWords(range)}`;
  if (area) return `${describeArea(scale, area)}${area.shape === "radius" ? ` · ${within}` : ""}`;
  if (!line || !known) return capitalized(within);
  const cover = line.result === "partial" && `${obstacleName(known, line)} gives cover`;
  return `${spacesInWords(line.distance)} away · ${cover || within}`;
}

/** Every token that could be aimed at, the nearest first. */
function targetEntries(client: TableClient, actor: TokenView, self: boolean): MenuEntry[] {
  const { ground } = client;
  if (!ground) return [];
  return client.tokens
    .filter((token) => self || token.id !== actor.id)
    .map((token) => ({ token, distance: tokenDistance(ground, actor, token) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ token, distance }) => ({
      label: token.id === actor.id ? `${token.name} (self)` : `${token.name}, ${spacesInWords(distance)}`,
      run: () => client.ui.setState({ target: token.id }),
    }));
}

function Caught({ targets }: Pick<AimedAction, "targets">): ReactNode {
  if (targets.length === 0) return <p className="muted">Nobody that you can see is caught.</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ul className="roll-caught plain-list" aria-label="Caught in the area" tabIndex={0}>
      {targets.map(({ token, situation, preview, odds }) => (
        <li key={token.id} className={situation.ally ? "tag bad" : "tag"}>
          {token.name}
          {situation.ally && " (ally)"}
          {odds
            ? ` · ${percent(odds.chance)}`
            : preview.dice !== "" && preview.modifiers.length > 0 && ` · ${signed(totalOf(preview.modifiers))}`}
        </li>
      ))}
    </ul>
  );
}

/** The selected token's next action, from the moment that it has one or a target. */
export function AttackCard(): ReactNode {
  const client = useClient();
  useUi((state) => state.selection);
  useUi((state) => state.aiming);
  useLinkState((state) => state.pending);
  const targetId = useUi((state) => state.target);
  const current = useTable(acting);
  const aimedAt = useRecord("tokens", targetId);
  const seat = useRecord("seats", current?.token.seat);
  if (!current) return null;

  const { token, spec, plan } = current;
  const aimed = isRefusal(current.aimed) ? undefined : current.aimed;
  const target = (spec.kind === "attack" || aimed?.range !== undefined) && !aimed?.preview.area && aimedAt;
  const player = client.isGm && !spec.gmOnly ? seat : undefined;
  return (
    <RollCard
      key={`${token.id} ${spec.id}`}
      label="Action"
      className="aiming"
      title={target ? `${spec.label} → ${target.name}` : spec.label}
      subtitle={aimed && reachOf(client, aimed)}
      others={() => actionEntries(client, actionsOf(client, token))}
      fields={spec.fields.filter((field) => client.isGm || !field.gmOnly)}
      plan={plan}
      onChange={(aiming) => client.ui.setState({ aiming })}
      preview={aimed?.preview}
      odds={aimed?.odds}
      targets={aimed?.targets}
      hindrance={hindrance(current.aimed)}
      objection={aimed?.objection?.message}
      unaimed={aimed?.needs !== undefined}
      startsOpen={spec.builder || (spec.kind !== "attack" && spec.fields.length > 0)}
      actor={token.id}
      target={targetId}
      verb={verbOf(spec, aimed?.preview)}
      onRoll={() => takeAction(client)}
      handOver={player && { player: player.name, run: () => leaveToPlayer(client) }}
      closeLabel="Cancel"
      onClose={() => dropAction(client)}
      tools={
        aimed &&
        (aimed.needs || aimed.preview.self) && (
          <Menu
            placement="top end"
            items={() => targetEntries(client, token, aimed.preview.self === true)}
            trigger={<Button variant="quiet" className="icon-only" icon={Crosshair} aria-label="Choose from a list" />}
          />
        )
      }
    >
      {aimed?.area && <Caught targets={aimed.targets} />}
    </RollCard>
  );
}
