import { createContext, type ReactNode, useCallback, useContext, useSyncExternalStore } from "react";
import { stopAll } from "../../client/table-client";
import { type Action, isAvailable } from "../feature";
import { IconButton } from "../kit/Button";
import type { MenuEntry } from "../kit/overlays/Menu";
import { useClient } from "../use-client";

export type Place = NonNullable<Action["places"]>[number];

/** Every feature's actions: the one list behind the rail, menus, shortcuts, palette and `?` sheet. */
export const ActionsContext = createContext<readonly Action[]>([]);

export function availableAt(actions: readonly Action[], place: Place): Action[] {
  return actions.filter((action) => action.places?.includes(place) && isAvailable(action));
}

/** Renders again only when the place's actions, or their being on, change. */
export function useActionsAt(place: Place): Action[] {
  const client = useClient();
  const actions = useContext(ActionsContext);
  const subscribe = useCallback(
    (changed: () => void) =>
      stopAll(client.ui.subscribe(changed), client.records.subscribe(changed), client.link.state.subscribe(changed)),
    [client],
  );
  useSyncExternalStore(subscribe, () =>
    availableAt(actions, place)
      .map((action) => `${action.label} ${action.active?.()}`)
      .join(),
  );
  return availableAt(actions, place);
}

export function entryFor(action: Action): MenuEntry {
  const { label, icon, keys } = action;
  return { label, icon, shortcut: keys?.[0], checked: action.active?.(), run: () => action.run() };
}

/** A menu of actions, group by group, and in each the pinned first. */
export function menuOf(actions: readonly Action[]): MenuEntry[] {
  return byGroup(actions.toSorted((a, b) => Number(!a.pinned) - Number(!b.pinned))).flatMap(([section, members]) =>
    members.map((action) => ({ ...entryFor(action), section })),
  );
}

export function ActionButtons({ actions }: { actions: readonly Action[] }): ReactNode {
  return actions.map((action) => (
    <IconButton
      key={action.label}
      icon={action.icon}
      label={action.label}
      shortcut={action.keys?.[0]}
      active={action.active?.()}
      data-action={action.id}
      onPress={() => action.run()}
    />
  ));
}

const GROUPS: readonly Action["group"][] = ["Token", "Turn", "Tools", "Scene", "View", "People", "Table", "Help"];

export function byGroup(actions: readonly Action[]): (readonly [Action["group"], Action[]])[] {
  const groups = GROUPS.map((group) => [group, actions.filter((action) => action.group === group)] as const);
  return groups.filter(([, members]) => members.length > 0);
}
