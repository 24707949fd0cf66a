import { ChevronUp, Menu as MenuIcon, Redo2, Undo2 } from "lucide-react";
import { type ReactNode, useContext, useRef } from "react";
import type { TableClient } from "../../client/table-client";
import type { Point } from "../../map/units";
import { coversPoint } from "../../tokens/footprint";
import { Button, IconButton } from "../kit/Button";
import { Menu } from "../kit/overlays/Menu";
import { Popup } from "../kit/overlays/popups";
import { TokenFace } from "../kit/TokenFace";
import { useClient, useLinkState, useRecord, useUi } from "../use-client";
import { ActionButtons, ActionsContext, availableAt, menuOf, useActionsAt } from "./actions";

export function MainBar(): ReactNode {
  const { history } = useClient();
  const actions = useContext(ActionsContext);
  const inOwnSeat = useLinkState((state) => !state.viewingAs);
  const canUndo = useUi((state) => state.canUndo) && inOwnSeat;
  const canRedo = useUi((state) => state.canRedo) && inOwnSeat;
  return (
    <div className="main-bar toolbar floating" data-covers-map data-tips="bottom">
      <Menu
        titled
        trigger={<IconButton icon={MenuIcon} label="Menu" />}
        items={() => menuOf(availableAt(actions, "table-menu"))}
      />
      <IconButton icon={Undo2} label="Undo" shortcut="mod+z" isDisabled={!canUndo} onPress={() => history.undo()} />
      <IconButton
        icon={Redo2}
        label="Redo"
        shortcut="mod+shift+z"
        className={canRedo ? "" : "wide-only"}
        isDisabled={!canRedo}
        onPress={() => history.redo()}
      />
    </div>
  );
}

export function ViewBar(): ReactNode {
  return (
    <section aria-label="View" className="view-bar toolbar floating" data-covers-map data-tips="left">
      <ActionButtons actions={useActionsAt("view")} />
    </section>
  );
}

const QUICK_ACTIONS = 2;

/** The selected token's menu, in plain sight, since a finger has no right click. */
export function SelectionBar(): ReactNode {
  const selection = useUi((state) => state.selection);
  const token = useRecord("tokens", selection[0]);
  const actions = useActionsAt("selection");
  if (!token || actions.length === 0) return null;
  const name = selection.length > 1 ? `${selection.length} tokens` : token.name;
  const trigger = (
    <Button variant="quiet" className="selection-name" aria-label={`${name}: menu`}>
      <TokenFace token={token} size={26} />
      <span className="truncate">{name}</span>
      <ChevronUp size={15} />
    </Button>
  );
  return (
    <section aria-label="Selection" className="selection-bar toolbar floating" data-covers-map>
      <Menu trigger={trigger} placement="top start" items={menuOf(actions)} />
      <ActionButtons actions={actions.filter(({ pinned }, index) => pinned || index < QUICK_ACTIONS)} />
    </section>
  );
}

function isOnSelection({ ground, selected }: TableClient, at: Point): boolean {
  return ground !== undefined && selected.some((token) => coversPoint(ground.grid, token, at));
}

export function ContextMenu(): ReactNode {
  const client = useClient();
  const actions = useContext(ActionsContext);
  const menu = useUi((state) => state.menu);
  const anchor = useRef<HTMLDivElement>(null);
  if (!menu) return null;
  const onToken = isOnSelection(client, menu.at);
  const items = menuOf(availableAt(actions, onToken ? "selection" : "map-menu"));
  return (
    <>
      <div ref={anchor} style={{ position: "fixed", left: menu.screen[0], top: menu.screen[1] }} />
      <Popup
        key={menu.screen.join()}
        anchor={anchor}
        label={onToken ? "Token" : "Map"}
        items={items}
        onClose={() => client.ui.setState({ menu: undefined })}
      />
    </>
  );
}
