import type { RefObject } from "react";
import type { TableClient } from "../../../client/table-client";
import type { ToolKey } from "../../../client/tool";
import { SELECT_TOOL } from "../../../client/ui-state";
import { type Action, isAvailable } from "../../feature";
import { useWindowEvent } from "../../kit/device";
import { useClient } from "../../use-client";
import { matches } from "./shortcuts";

export const TYPING = "textarea, select, .text-editor, input:not([type=checkbox], [type=radio], [type=range])";
const STEERING = /^(Arrow|Home$|End$|Page)/;

/** Whether the key belongs to the focused control rather than to the table. */
function isTaken({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches(TYPING) || document.querySelector(".scrim, .popover, [data-dialog-opening]")) return true;
  if (key === "Enter" || key === " ") return target.matches("button, a, input, summary");
  if (STEERING.test(key)) return target.matches("input, [role=tab], [role=log], .page-body");
  return key === "c" && (ctrlKey || metaKey) && getSelection()?.isCollapsed === false;
}

/** Lets go of one thing at a time: the gesture, the tool, the target, the sheet, the selection. */
function backOut(client: TableClient): void {
  if (client.tool?.cancel?.()) return;
  const { tool, target, aiming, sheet } = client.ui.getState();
  if (tool !== SELECT_TOOL) client.pickTool(SELECT_TOOL);
  else if (target || aiming) client.ui.setState({ target: undefined, aiming: undefined });
  else if (sheet) client.ui.setState({ sheet: undefined });
  else client.select([]);
}

/**
 * Sends each key to the tool in hand, then Escape to `backOut`, then to the first action that has it. A key that
 * steers a token focuses the map, so that the Enter which follows doesn't press the button that was last used.
 */
export function useKeyboard(actions: readonly Action[], map: RefObject<HTMLElement | null>): void {
  const client = useClient();
  const press = (event: KeyboardEvent): void => {
    if (event.isComposing || isTaken(event)) return;
    const altGraph = event.getModifierState("AltGraph");
    const key: ToolKey = {
      key: event.key,
      code: event.code,
      shift: event.shiftKey,
      alt: event.altKey && !altGraph,
      mod: (event.ctrlKey || event.metaKey) && !altGraph,
    };
    if (client.tool?.key?.(key)) {
      event.preventDefault();
      map.current?.focus();
      return;
    }
    if (event.key === "Escape") {
      backOut(client);
      return;
    }
    const action = actions.find((one) => one.keys?.some((shortcut) => matches(shortcut, key)) && isAvailable(one));
    // Only the `paste` event that follows can tell tokens from a file.
    if (!action || matches("mod+v", key)) return;
    event.preventDefault();
    if (action.group === "Token") map.current?.focus();
    if (!event.repeat || (action.group === "View" && !action.active)) action.run();
  };
  // Captured, so that the Escape which closes a dialog is seen while the dialog is still open.
  useWindowEvent("keydown", press, { capture: true });
}
