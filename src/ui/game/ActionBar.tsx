import { ChevronUp, Footprints, ScrollText, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { acting, actionsOf, chooseAction } from "../../client/game/acting";
import { actorFor } from "../../client/play/known";
import type { TableClient } from "../../client/table-client";
import { formatSpacesLeft } from "../../map/scale";
import { sameName } from "../../rules/conditions";
import { type ActionSpec, REACTION } from "../../rules/game";
import { gameOf } from "../../table/game";
import { leftOf } from "../../table/verdicts/turn-budget";
import type { TokenView } from "../../table/view/records";
import { rateOf } from "../../tokens/budget";
import { Button } from "../kit/Button";
import { focusMap, useIsPhone } from "../kit/device";
import { Menu, type MenuEntry } from "../kit/overlays/Menu";
import { BottomBar } from "../kit/overlays/slots";
import { useClient, useLinkState, useRecord, useTable, useUi } from "../use-client";
import { NextRollNote } from "./rolls/NextRoll";
import { Vitals } from "./sheet/Vitals";

/** Attacks come first, then checks, and what only a GM does last. */
function menuPlace({ kind, gmOnly }: ActionSpec): number {
  return kind === "attack" ? 0 : gmOnly ? 3 : kind === "check" ? 1 : 2;
}

/** The action's card takes the place of the button that was pressed, and the keys that aim belong to the map. */
function choose(client: TableClient, spec: ActionSpec): void {
  chooseAction(client, spec);
  focusMap();
}

export function actionEntries(client: TableClient, specs: readonly ActionSpec[]): MenuEntry[] {
  return specs
    .toSorted((a, b) => menuPlace(a) - menuPlace(b))
    .map((spec) => ({
      label: spec.label,
      section: String(menuPlace(spec)),
      run: () => choose(client, spec),
    }));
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
      <span className={`vital ${onTurn ? "in-turn-bar" : ""}`}>
        <Footprints size={14} />
        <span className="muted">Move</span>{" "}
        <b>{onTurn ? `${formatSpacesLeft(Math.max(0, rate - spent))} of ${rate}` : rate}</b>
      </span>
      {encounter && (
        <span className={`vital ${onTurn ? "in-turn-bar" : ""} ${(onTurn ? actions > 0 : holds) ? "ready" : "muted"}`}>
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

/** The selected token's state, and all that it can do, until an action's card takes its place. */
export function ActionBar(): ReactNode {
  const client = useClient();
  useUi((state) => state.selection);
  useUi((state) => state.aiming);
  useUi((state) => state.target);
  useLinkState((state) => state.pending);
  const token = useTable(actorFor);
  const specs = useTable(() => (token ? actionsOf(client, token) : []));
  const hasCard = useTable(acting) !== undefined;
  const phone = useIsPhone();
  if (!token || hasCard) return null;

  const attacks = specs.filter(({ kind }) => kind === "attack");
  const others = actionEntries(
    client,
    specs.filter(({ kind }) => kind !== "attack"),
  );
  const toggleSheet = (): void =>
    client.ui.setState(({ sheet }) => ({ sheet: sheet === token.id ? undefined : token.id }));
  const sheetEntry = { label: "Sheet", icon: ScrollText, run: toggleSheet };
  return (
    <BottomBar label={`${token.name}'s actions`} className="action-bar">
      <Vitals tracks={token.tracks} down={token.down} conditions={token.conditions} owner={token.id}>
        <TurnLeft token={token} />
        <NextRollNote token={token} />
      </Vitals>
      <div className="action-row">
        <div className="action-attacks scrolls">
          {attacks.map((spec) => (
            <Button key={spec.id} isDisabled={token.down} onPress={() => choose(client, spec)}>
              {spec.label}
            </Button>
          ))}
        </div>
        <Menu
          placement="top end"
          items={phone ? [sheetEntry, ...others] : others}
          trigger={
            <Button variant="quiet" aria-label="More actions">
              More <ChevronUp size={15} />
            </Button>
          }
        />
        <Button variant="quiet" className="wide-only" icon={ScrollText} onPress={toggleSheet}>
          Sheet
        </Button>
      </div>
    </BottomBar>
  );
}
