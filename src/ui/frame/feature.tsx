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
import type { ReactNode } from "react";
import type { TableClient } from "../../client/table-client";
import type { AdminDialogName } from "../admin/AdminDialog";
import { focusChat } from "../chat/Chat";
import { HOST_KEY_SLOT } from "../entry/address-bar";
import type { Action, Feature } from "../feature";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { WhenOpen } from "../kit/overlays/WhenOpen";
import { turnActions } from "../turns/turn-actions";

const AdminDialog = lazyDialog(async () => (await import("../admin/AdminDialog")).AdminDialog);
const OrderDialog = lazyDialog(async () => (await import("../turns/OrderDialog")).OrderDialog);
const RewindDialog = lazyDialog(async () => (await import("../chat/RewindDialog")).RewindDialog);
const Palette = lazyDialog(async () => (await import("./keys/Palette")).Palette);
const KeysSheet = lazyDialog(async () => (await import("./keys/KeysSheet")).KeysSheet);

const ADMIN_DIALOGS: readonly AdminDialogName[] = ["invite", "seats", "my-link", "settings", "snapshots", "credits"];

function Overlay(): ReactNode {
  return (
    <>
      {ADMIN_DIALOGS.map((name) => (
        <WhenOpen key={name} name={name}>
          <AdminDialog name={name} />
        </WhenOpen>
      ))}
      <WhenOpen name="turn-order">
        <OrderDialog />
      </WhenOpen>
      <WhenOpen name="rewind">
        <RewindDialog />
      </WhenOpen>
      <WhenOpen name="palette">
        <Palette />
      </WhenOpen>
      <WhenOpen name="keys">
        <KeysSheet />
      </WhenOpen>
    </>
  );
}

/** The frame's own actions and dialogs. */
export function frameFeature(client: TableClient): Feature {
  const isGm = (): boolean => client.isGm;
  const inOwnSeat = (): boolean => !client.link.state.getState().viewingAs;
  const isPlayer = (): boolean => !client.isGm && inOwnSeat();
  const opens = (name: string, label: string, icon: Action["icon"], rest?: Partial<Action>): Action => ({
    id: name,
    label,
    icon,
    group: "Table",
    places: ["table-menu"],
    run: () => client.openDialog(name),
    ...rest,
  });

  const actions: Action[] = [
    ...turnActions(client),
    {
      id: "undo",
      label: "Undo",
      icon: Undo2,
      group: "Table",
      keys: ["mod+z"],
      available: inOwnSeat,
      run: () => void client.history.undo(),
    },
    {
      id: "redo",
      label: "Redo",
      icon: Redo2,
      group: "Table",
      keys: ["mod+shift+z", "mod+y"],
      available: inOwnSeat,
      run: () => void client.history.redo(),
    },
    {
      id: "chat",
      label: "Write in the chat",
      icon: MessageSquare,
      group: "Table",
      keys: ["/", "shift+c"],
      run: focusChat,
    },
    {
      id: "search-log",
      label: "Search the log",
      icon: Search,
      group: "Table",
      run: () => client.ui.setState({ logQuery: {} }),
    },
    opens("invite", "Invite people", QrCode, { group: "People", available: isGm }),
    opens("seats", "Seats", Users, { group: "People", available: inOwnSeat }),
    opens("choose-character", "Choose a character", VenetianMask, { group: "People", available: isPlayer }),
    opens("new-character", "New character", UserPlus, { group: "People", available: isPlayer }),
    opens("my-link", "Use another device", Smartphone, { group: "People", available: inOwnSeat }),
    {
      id: "pause",
      label: "Pause play",
      icon: Pause,
      group: "Table",
      keys: ["p"],
      places: ["table-menu"],
      available: isGm,
      active: () => client.settings?.paused ?? false,
      run: () => client.run({ type: "configure", paused: !client.settings?.paused }),
    },
    opens("settings", "Table settings", Settings, { available: isGm }),
    opens("snapshots", "Export and snapshots", Download, { available: isGm }),
    opens("palette", "Find anything", Command, { group: "Help", keys: ["mod+k"] }),
    opens("keys", "Keys and gestures", Keyboard, { group: "Help", keys: ["?"] }),
    opens("hint", "How to play", Lightbulb, { group: "Help" }),
    opens("credits", "Credits", Info, { group: "Help" }),
    {
      id: "home",
      label: "All tables",
      icon: House,
      group: "Table",
      places: ["table-menu"],
      available: () => localStorage.getItem(HOST_KEY_SLOT) !== null,
      run: () => location.assign("/"),
    },
  ];
  return { actions, Overlay };
}
