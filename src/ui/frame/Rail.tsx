import { Hammer, PencilRuler } from "lucide-react";
import type { ReactNode } from "react";
import type { Action } from "../feature";
import { IconButton } from "../kit/Button";
import { useIsPhone } from "../kit/device";
import { Menu, type MenuEntry } from "../kit/overlays/Menu";
import { ActionButtons, entryFor, useActionsAt } from "./actions";

function entries(actions: readonly Action[], section: string): MenuEntry[] {
  return actions.map((action) => ({ ...entryFor(action), detail: action.about, section }));
}

/** The tools of play. Those that build the map wait in a menu, and stay unfolded while one of them is in hand. */
export function Rail(): ReactNode {
  const onRail = useActionsAt("rail");
  const building = useActionsAt("build");
  const phone = useIsPhone();
  const tools = onRail.filter(({ group }) => group === "Tools");
  const others = onRail.filter(({ group }) => group !== "Tools");
  const isInHand = (action: Action): boolean => action.active?.() === true;

  if (phone) {
    const folded = onRail.filter(({ pinned }) => !pinned);
    const items = [...entries(folded, "Play"), ...entries(building, "Build the map")];
    return (
      <section aria-label="Tools" className="rail toolbar floating" data-covers-map data-tips="right">
        <ActionButtons actions={[...onRail, ...building].filter((action) => action.pinned || isInHand(action))} />
        {items.length > 0 && (
          <Menu titled items={items} trigger={<IconButton icon={PencilRuler} label="More tools" />} />
        )}
      </section>
    );
  }
  return (
    <section aria-label="Tools" className="rail" data-covers-map data-tips="right">
      <div className="toolbar floating">
        <ActionButtons actions={tools} />
        {building.length > 0 && (
          <Menu
            titled
            placement="right"
            items={entries(building, "Build the map")}
            trigger={<IconButton icon={Hammer} label="Build the map" />}
          />
        )}
        {others.length > 0 && <span className="divider" />}
        <ActionButtons actions={others} />
      </div>
      {building.some(isInHand) && (
        <div className="toolbar floating">
          <ActionButtons actions={building} />
        </div>
      )}
    </section>
  );
}
