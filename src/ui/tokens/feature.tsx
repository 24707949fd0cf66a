import copyText from "copy-to-clipboard";
import {
  Bookmark,
  BookmarkPlus,
  ClipboardPaste,
  Copy,
  CopyPlus,
  Eye,
  EyeOff,
  Layers,
  Pencil,
  ScrollText,
  Trash2,
  UserPlus,
} from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { TableClient } from "../../client/table-client";
import { addTokens } from "../../client/tokens/adding";
import { TokenClipboard } from "../../client/tokens/clipboard";
import { DropTool } from "../../client/tokens/drop-tool";
import { STAT_BLOCKS_DIALOG } from "../../client/tokens/stat-blocks";
import { mayHoldStatBlocks } from "../../formats/file-kind";
import type { Point, Space } from "../../map/units";
import { tokenCentre } from "../../tokens/footprint";
import { hasWords, wordsOf } from "../../words";
import { type Action, type Feature, type Found, inGroup } from "../feature";
import { TYPING } from "../frame/keys/use-keyboard";
import { Button } from "../kit/Button";
import { hintFor, useWindowEvent } from "../kit/device";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { WaitingHeroes } from "./PartyMover";
import { ScenesPanel } from "./ScenesPanel";
import "./tokens.css";

const AddTokenDialog = lazyDialog(async () => (await import("./AddTokenDialog")).AddTokenDialog);
const EditTokenDialog = lazyDialog(async () => (await import("./EditTokenDialog")).EditTokenDialog);
const StatBlocksDialog = lazyDialog(async () => (await import("./StatBlocksDialog")).StatBlocksDialog);

function DropOptions({ tool }: { tool: DropTool }): ReactNode {
  const placement = useStore(tool.held, (held) => held.placement);
  return (
    <>
      <p>
        {hintFor("Click", "Tap")} the map to place {placement?.label}.
      </p>
      <Button onPress={() => tool.cancel()}>{placement?.repeats ? "Done" : "Cancel"}</Button>
    </>
  );
}

/** Whatever was copied last is pasted: a file or a stat block is read, and anything else stands for the copied tokens. */
function usePasteKey(paste: (text?: string) => void): void {
  useWindowEvent("paste", ({ target, clipboardData }) => {
    const typing = target instanceof Element && target.closest(TYPING);
    if (!typing && !document.querySelector(".scrim, .popover") && !clipboardData?.files.length)
      paste(clipboardData?.getData("text/plain"));
  });
}

function selectionActions(client: TableClient, clipboard: TokenClipboard): Action[] {
  const ids = (): string[] => client.selected.map(({ id }) => id);
  const available = (): boolean => client.selected.length > 0;
  const setHidden = (hidden: boolean): Omit<Action, "group"> => ({
    label: hidden ? "Hide from players" : "Reveal to players",
    icon: hidden ? EyeOff : Eye,
    keys: ["h"],
    pinned: true,
    available: () => available() && client.selected.some((token) => token.hidden) !== hidden,
    run: () => client.run({ type: "edit-characters", characters: ids(), patch: {}, hidden }),
  });
  const duplicate = (): void => {
    const copies = new TokenClipboard(client);
    copies.copy();
    if (client.ground) copies.paste(tokenCentre(client.ground.grid, client.selected[0]));
  };
  const copy = (): void => {
    clipboard.copy();
    // In place of any picture that was copied earlier.
    void copyText(client.selected.map(({ name }) => name).join(", "));
    client.toast("Copied. Paste on any scene.");
  };
  return inGroup("Token", { places: ["selection"], available }, [
    { label: "Edit token", icon: Pencil, run: () => client.openDialog("edit-token") },
    setHidden(true),
    setHidden(false),
    { label: "Duplicate", icon: CopyPlus, keys: ["mod+d"], run: duplicate },
    { label: "Copy", icon: Copy, keys: ["mod+c"], run: copy },
    {
      label: "Save to this table's library",
      icon: BookmarkPlus,
      run: () => client.run({ type: "save-to-library", characters: ids() }),
    },
    {
      label: "Remove from the map",
      icon: Trash2,
      keys: ["Delete", "Backspace"],
      run: () => client.run({ type: "remove-tokens", tokens: ids() }),
    },
  ]);
}

function findInLibrary(client: TableClient, dropTool: DropTool, query: string): Found[] {
  const entries = [...client.records.all("library")].filter(([, { name }]) => hasWords(name, wordsOf(query)));
  return entries.map(([, profile]) => {
    const drop = (_: string, at: Space): void => void addTokens(client, [{ at, profile }]);
    const run = (): void => dropTool.hold({ label: profile.name, size: profile.size, repeats: false, drop });
    return { group: "Library", label: profile.name, icon: Bookmark, run };
  });
}

/** The GM's tokens and scenes: who is where. */
export function tokensFeature(client: TableClient): Feature {
  const dropTool = new DropTool(client);
  const clipboard = new TokenClipboard(client);

  const paste = (): void => void clipboard.paste(client.ui.getState().menu?.at ?? client.pointer ?? client.viewCentre);
  let addAt: Point | undefined;
  const pasteText = (text = ""): void => {
    addAt = client.pointer;
    if (mayHoldStatBlocks(text)) client.openDialog(STAT_BLOCKS_DIALOG, text);
    else paste();
  };

  const actions: Action[] = [
    {
      label: "Add token",
      icon: UserPlus,
      group: "Tools",
      keys: ["a"],
      places: ["rail", "map-menu"],
      pinned: true,
      available: () => client.scene !== undefined,
      active: () => client.tool === dropTool,
      run() {
        addAt = client.ui.getState().menu?.at;
        client.openDialog("add-token");
      },
    },
    {
      label: "Paste tokens",
      icon: ClipboardPaste,
      group: "Token",
      keys: ["mod+v"],
      places: ["map-menu"],
      available: () => !clipboard.isEmpty,
      run: paste,
    },
    {
      label: "Paste stat blocks…",
      icon: ScrollText,
      group: "Token",
      places: ["map-menu"],
      run() {
        addAt = client.ui.getState().menu?.at;
        client.openDialog(STAT_BLOCKS_DIALOG);
      },
    },
    ...selectionActions(client, clipboard),
  ];

  return {
    tools: [{ tool: dropTool, label: "Placing", bar: <DropOptions tool={dropTool} /> }],
    find: (query) => findInLibrary(client, dropTool, query),
    actions,
    panels: [{ id: "scenes", label: "Scenes", icon: Layers, Body: () => <ScenesPanel dropTool={dropTool} /> }],
    dialogs: {
      "add-token": () => <AddTokenDialog at={addAt} dropTool={dropTool} />,
      "edit-token": EditTokenDialog,
      [STAT_BLOCKS_DIALOG]: ({ subject }) => <StatBlocksDialog brought={subject} at={addAt ?? client.viewCentre} />,
    },
    Overlay: function Overlay(): ReactNode {
      usePasteKey(pasteText);
      return <WaitingHeroes dropTool={dropTool} />;
    },
  };
}
