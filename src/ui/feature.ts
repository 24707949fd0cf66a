import type { LucideIcon } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import type { TableClient } from "../client/table-client";
import type { Tool } from "../client/tool";
import { SELECT_TOOL } from "../client/ui-state";

/** Something that a person can do, declared once for the rail, menus, shortcuts, palette and `?` sheet. */
export interface Action {
  /** For the few that other code or a style picks out. */
  readonly id?: string;
  /** No other action has it. */
  readonly label: string;
  readonly icon: LucideIcon;
  /** Its heading in the table's menu, the palette and the `?` sheet. */
  readonly group: "Tools" | "Token" | "Turn" | "View" | "Scene" | "People" | "Table" | "Help";
  /** Such as `r`, `mod+z`, `shift+c`, `?` or `Delete`. */
  readonly keys?: readonly string[];
  /** A few words on what it is for, beside its label in the rail's menu. */
  readonly about?: string;
  /**
   * Where it has a button, besides the palette. `build` is the rail's menu of tools that change the map, and `selection`
   * the selected token's menu and a right click on one.
   */
  readonly places?: readonly ("rail" | "build" | "selection" | "map-menu" | "table-menu" | "view")[];
  /** It keeps its button where there is room for few: on the selection's bar, and on a phone's rail. */
  readonly pinned?: boolean;
  available?(): boolean;
  /** For a tool or a toggle: whether it is on. */
  active?(): boolean;
  run(): void;
}

export interface Panel {
  readonly id: string;
  readonly label: string;
  readonly icon: LucideIcon;
  readonly Body: ComponentType;
}

/** Something that the palette finds by its words. */
export interface Found {
  /** Its heading, such as "Pages". */
  readonly group: string;
  readonly label: string;
  readonly detail?: string;
  readonly icon: LucideIcon;
  run(): void;
}

export interface FeatureTool {
  readonly tool: Tool;
  /** The name and content of the bar that shows while the tool is in hand. */
  readonly label?: string;
  readonly bar?: ReactNode;
}

/** `subject` is the one given to `client.openDialog`. */
export type FeatureDialog = ComponentType<{ subject?: string }>;

/** What one area of the product adds to the table's page. */
export interface Feature {
  readonly tools?: readonly FeatureTool[];
  readonly actions?: readonly Action[];
  readonly panels?: readonly Panel[];
  /** What holds all of the query's words, the best first. */
  find?(query: string): Found[];
  /** By the names that `client.openDialog` takes. */
  readonly dialogs?: Readonly<Record<string, FeatureDialog>>;
  /** Always mounted over the board: the feature's other bars. */
  readonly Overlay?: ComponentType;
  /** Ends what the feature started, such as subscriptions. */
  stop?(): void;
}

export type FeatureMaker = (client: TableClient) => Feature;

/** Gives actions their group, and whatever else they have in common. An action's own value wins. */
export function inGroup(
  group: Action["group"],
  common: Partial<Action>,
  actions: readonly Omit<Action, "group">[],
): Action[] {
  return actions.map((action) => ({ group, ...common, ...action }));
}

export function isAvailable(action: Action): boolean {
  return action.available?.() ?? true;
}

/** For an action that takes a tool in hand, and puts it down again. */
export function togglingTool(client: TableClient, { id }: Tool): Pick<Action, "active" | "run"> {
  const active = (): boolean => client.ui.getState().tool === id;
  return { active, run: () => client.pickTool(active() ? SELECT_TOOL : id) };
}

/** For an action that is there only while `find` finds something to act on. */
export function actingOn<Thing>(
  find: () => Thing | undefined | false,
  act: (thing: Thing) => void,
): Pick<Action, "available" | "run"> {
  const run = (): void => {
    const found = find();
    if (found) act(found);
  };
  return { available: () => Boolean(find()), run };
}
