import {
  Command,
  Download,
  House,
  Info,
  Keyboard,
  Lightbulb,
  MessageSquare,
  Pause,
  QrCode,
  Redo2,
  Search,
  Settings,
  Smartphone,
  Undo2,
  UserPlus,
  Users,
  VenetianMask,
} from "lucide-react";
import type { TableClient } from "../../client/table-client";
import type { AdminDialogName } from "../admin/AdminDialog";
import { focusChat } from "../chat/Chat";
import { HOST_KEY_SLOT } from "../entry/address-bar";
import { type Feature, inGroup } from "../feature";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { turnActions } from "../turns/turn-actions";

const AdminDialog = lazyDialog(async () => (await import("../admin/AdminDialog")).AdminDialog);
const ADMIN_DIALOGS: readonly AdminDialogName[] = ["invite", "seats", "my-link", "settings", "snapshots", "credits"];

const dialogs: Feature["dialogs"] = {
  ...Object.fromEntries(ADMIN_DIALOGS.map((name) => [name, () => <AdminDialog name={name} />])),
  "turn-order": lazyDialog(async () => (await import("../turns/OrderDialog")).OrderDialog),
  rewind: lazyDialog(async () => (await import("../chat/RewindDialog")).RewindDialog),
  palette: lazyDialog(async () => (await import("./keys/Palette")).Palette),
  keys: lazyDialog(async () => (await import("./keys/KeysSheet")).KeysSheet),
};

/** The frame's own actions and dialogs. */
export function frameFeature(client: TableClient): Feature {
  const isGm = (): boolean => client.isGm;
  const inOwnSeat = (): boolean => !client.link.state.getState().viewingAs;
  const isPlayer = (): boolean => !client.isGm && inOwnSeat();
  const opens = (dialog: string) => (): void => client.openDialog(dialog);
  const inMenu = { places: ["table-menu"] } as const;

  const actions = [
    ...turnActions(client),
    ...inGroup("Table", {}, [
      { label: "Undo", icon: Undo2, keys: ["mod+z"], available: inOwnSeat, run: () => client.history.undo() },
      {
        label: "Redo",
        icon: Redo2,
        keys: ["mod+shift+z", "mod+y"],
        available: inOwnSeat,
        run: () => client.history.redo(),
      },
      { label: "Write in the chat", icon: MessageSquare, keys: ["/", "shift+c"], run: focusChat },
      { label: "Search the log", icon: Search, run: () => client.ui.setState({ logQuery: {} }) },
    ]),
    ...inGroup("People", inMenu, [
      { label: "Invite people", icon: QrCode, available: isGm, run: opens("invite") },
      { label: "Seats", icon: Users, available: inOwnSeat, run: opens("seats") },
      { label: "Choose a character", icon: VenetianMask, available: isPlayer, run: opens("choose-character") },
      { label: "New character", icon: UserPlus, available: isPlayer, run: opens("new-character") },
      { label: "Use another device", icon: Smartphone, available: inOwnSeat, run: opens("my-link") },
    ]),
    ...inGroup("Table", inMenu, [
      {
        label: "Pause play",
        icon: Pause,
        keys: ["p"],
        available: isGm,
        active: () => client.settings?.paused ?? false,
        run: () => client.run({ type: "configure", paused: !client.settings?.paused }),
      },
      { label: "Table settings", icon: Settings, available: isGm, run: opens("settings") },
      { label: "Export and snapshots", icon: Download, available: isGm, run: opens("snapshots") },
      {
        label: "All tables",
        icon: House,
        available: () => localStorage.getItem(HOST_KEY_SLOT) !== null,
        run: () => location.assign("/"),
      },
    ]),
    ...inGroup("Help", inMenu, [
      { id: "palette", label: "Find anything", icon: Command, keys: ["mod+k"], run: opens("palette") },
      { label: "Keys and gestures", icon: Keyboard, keys: ["?"], run: opens("keys") },
      { label: "How to play", icon: Lightbulb, run: opens("hint") },
      { label: "Credits", icon: Info, run: opens("credits") },
    ]),
  ];
  return { actions, dialogs };
}
