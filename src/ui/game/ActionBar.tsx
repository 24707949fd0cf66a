import { ChevronUp, Footprints, ScrollText, Tags, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { acting, actionsOf, chooseAction, dropAction } from "../../client/game/acting";
import { actorFor } from "../../client/play/known";
import { formatSpacesLeft } from "../../map/scale";
import { sameName } from "../../rules/conditions";
import { type ActionSpec, REACTION } from "../../rules/game";
import { gameOf } from "../../table/game";
import { leftOf } from "../../table/verdicts/turn-budget";
import type { TokenView } from "../../table/view/records";
import { rateOf } from "../../tokens/budget";
import { Button, IconButton } from "../kit/Button";
import { Menu } from "../kit/overlays/Menu";
import { BottomBar } from "../kit/overlays/slots";
import { useClient, useLinkState, useRecord, useTable, useUi } from "../use-client";
import { NextRollNote } from "./rolls/NextRoll";
import { Vitals } from "./sheet/Vitals";

/** Checks come first, and what only a GM does last. */
function menuPlace({ kind, gmOnly }: ActionSpec): number {
  return gmOnly ? 2 : Number(kind !== "check");
}

function TurnLeft({ token }: { token: TokenView }): ReactNode {
  const grid = useRecord("scenes", token.scene)?.grid;
  const encounter = useRecord("encounters", token.scene);
  const readying = useTable(({ records }) => gameOf(records).conditions?.filter(({ readies }) => readies));
  if (!grid || !token.budget || token.down) return null;
  const rate = rateOf(grid, token);
  const { spent } = token.budget;
  const { action: actions, move: _, ...others } = leftOf(grid, token);
  const onTurn = encounter?.turn === token.id;
  const holds =
    others[REACTION] > 0 && readying?.some(({ name }) => token.conditions.some((each) => sameName(each.name, name)));
  const offTurn = holds ? "Action held: take it at any time" : "Waiting";
  return (
    <>
      <span className={`vital ${onTurn ? "move-left" : ""}`}>
        <Footprints size={14} />
        <span className="muted">Move</span>{" "}
        <b>{onTurn ? `${formatSpacesLeft(Math.max(0, rate - spent))} of ${rate}` : rate}</b>
      </span>
      {encounter && (
        <span className={`vital ${(onTurn ? actions > 0 : holds) ? "ready" : "muted"}`}>
          <Zap size={14} />
          {onTurn ? (["Action used", "Action ready"][actions] ?? `${actions} actions ready`) : offTurn}
        </span>
      )}
      {encounter &&
        Object.entries(others)
          .filter(([name, left]) => left > 0 && (onTurn || name === REACTION))
          .map(([name, left]) => (
            <span key={name} className="tag">
              {left} {name.replaceAll("_", " ")}
            </span>
          ))}
    </>
  );
}

/** The selected token's state, and all that it can do. */
export function ActionBar(): ReactNode {
  const client = useClient();
  useUi((state) => state.selection);
  const chosen = useUi((state) => state.aiming?.action);
  useUi((state) => state.target);
  useLinkState((state) => state.pending);
  const token = useTable(actorFor);
  const specs = useTable(() => (token ? actionsOf(client, token) : []));
  const active = useTable(acting)?.spec.id;
  if (!token) return null;

  const attacks = specs.filter(({ kind }) => kind === "attack");
  const others = specs
    .filter(({ kind }) => kind !== "attack")
    .toSorted((a, b) => menuPlace(a) - menuPlace(b))
    .map((spec) => ({ ...spec, section: String(menuPlace(spec)), run: () => chooseAction(client, spec) }));
  return (
    <BottomBar label={`${token.name}'s actions`} className="action-bar">
      <Vitals tracks={token.tracks} down={token.down} conditions={token.conditions} owner={token.id}>
        <TurnLeft token={token} />
        <NextRollNote token={token} />
      </Vitals>
      <div className="action-row">
        <div className="action-attacks">
          {attacks.map((spec) => (
            <Button
              key={spec.id}
              active={spec.id === active}
              isDisabled={token.down}
              onPress={() => (spec.id === chosen ? dropAction(client) : chooseAction(client, spec))}
            >
              {spec.label}
            </Button>
          ))}
        </div>
        <IconButton
          className="narrow-only"
          icon={Tags}
          label="Conditions"
          onPress={() => client.openDialog("conditions")}
        />
        <Menu
          placement="top end"
          items={others}
          trigger={
            <Button variant="quiet" aria-label="More actions">
              More <ChevronUp size={15} />
            </Button>
          }
        />
        <Button
          variant="quiet"
          className="wide-only"
          icon={ScrollText}
          onPress={() => client.ui.setState(({ sheet }) => ({ sheet: sheet === token.id ? undefined : token.id }))}
        >
          Sheet
        </Button>
      </div>
    </BottomBar>
  );
}
