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
import { type ReactNode, useEffect } from "react";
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
import type { Action, Feature, Found } from "../feature";
import { TYPING } from "../frame/keys/use-keyboard";
import { Button } from "../kit/Button";
import { hintFor } from "../kit/device";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { ToolOptions } from "../kit/overlays/slots";
import { WhenOpen } from "../kit/overlays/WhenOpen";
import { ScenesPanel } from "./ScenesPanel";
import { WaitingHeroes } from "./WaitingHeroes";
import "./tokens.css";

const AddTokenDialog = lazyDialog(async () => (await import("./AddTokenDialog")).AddTokenDialog);
const EditTokenDialog = lazyDialog(async () => (await import("./EditTokenDialog")).EditTokenDialog);
const StatBlocksDialog = lazyDialog(async () => (await import("./StatBlocksDialog")).StatBlocksDialog);

function DropOptions({ tool }: { tool: DropTool }): ReactNode {
  const load = useStore(tool.held, (held) => held.load);
  return (
    <ToolOptions tool={tool.id} label="Placing">
      <p>
        {hintFor("Click", "Tap")} the map to place {load?.label}.
      </p>
      <Button onPress={() => tool.cancel()}>{load?.repeats ? "Done" : "Cancel"}</Button>
    </ToolOptions>
  );
}

/** Whatever was copied last is pasted: a file or a stat block is read, and anything else stands for the copied tokens. */
function PasteKey({ paste }: { paste(text?: string): void }): ReactNode {
  useEffect(() => {
    const hear = ({ target, clipboardData }: ClipboardEvent): void => {
      const typing = target instanceof Element && target.closest(TYPING);
      if (!typing && !document.querySelector(".scrim, .popover") && !clipboardData?.files.length)
        paste(clipboardData?.getData("text/plain"));
    };
    addEventListener("paste", hear);
    return () => removeEventListener("paste", hear);
  }, [paste]);
  return null;
}

function selectionActions(client: TableClient, clipboard: TokenClipboard): Action[] {
  const ids = (): string[] => client.selected.map(({ id }) => id);
  const onSelection = (action: Omit<Action, "group" | "places">): Action => ({
    group: "Token",
    places: ["selection"],
    ...action,
    available: () => client.selected.length > 0 && (action.available?.() ?? true),
  });
  const setHidden = (hidden: boolean): Omit<Action, "group" | "places"> => ({
    id: hidden ? "hide-tokens" : "reveal-tokens",
    label: hidden ? "Hide from players" : "Reveal to players",
    icon: hidden ? EyeOff : Eye,
    keys: ["h"],
    pinned: true,
    available: () => client.selected.some((token) => token.hidden) !== hidden,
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
  const actions: Omit<Action, "group" | "places">[] = [
    { id: "edit-token", label: "Edit token", icon: Pencil, run: () => client.openDialog("edit-token") },
    setHidden(true),
    setHidden(false),
    { id: "duplicate-tokens", label: "Duplicate", icon: CopyPlus, keys: ["mod+d"], run: duplicate },
    { id: "copy-tokens", label: "Copy", icon: Copy, keys: ["mod+c"], run: copy },
    {
      id: "save-to-library",
      label: "Save to this table's library",
      icon: BookmarkPlus,
      run: () => client.run({ type: "save-to-library", characters: ids() }),
    },
    {
      id: "remove-tokens",
      label: "Remove from the map",
      icon: Trash2,
      keys: ["Delete", "Backspace"],
      run: () => client.run({ type: "remove-tokens", tokens: ids() }),
    },
  ];
  return actions.map(onSelection);
}

function findInLibrary(client: TableClient, dropTool: DropTool, query: string): Found[] {
  const entries = [...client.records.all("library")].filter(([, { name }]) => hasWords(name, wordsOf(query)));
  return entries.map(([id, profile]) => {
    const drop = (_: string, at: Space): void => void addTokens(client, [{ at, profile }]);
    const run = (): void => dropTool.hold({ label: profile.name, size: profile.size, repeats: false, drop });
    return { id, group: "Library", label: profile.name, icon: Bookmark, run };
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
      id: "add-token",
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
      id: "paste-tokens",
      label: "Paste tokens",
      icon: ClipboardPaste,
      group: "Token",
      keys: ["mod+v"],
      places: ["map-menu"],
      available: () => !clipboard.isEmpty,
      run: paste,
    },
    {
      id: STAT_BLOCKS_DIALOG,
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
    tools: [dropTool],
    find: (query) => findInLibrary(client, dropTool, query),
    actions,
    panels: [{ id: "scenes", label: "Scenes", icon: Layers, Body: () => <ScenesPanel dropTool={dropTool} /> }],
    Overlay: () => (
      <>
        <PasteKey paste={pasteText} />
        <DropOptions tool={dropTool} />
        <WaitingHeroes dropTool={dropTool} />
        <WhenOpen name="add-token">{() => <AddTokenDialog at={addAt} dropTool={dropTool} />}</WhenOpen>
        <WhenOpen name={STAT_BLOCKS_DIALOG}>
          {(text) => <StatBlocksDialog key={text} brought={text} at={addAt ?? client.viewCentre} />}
        </WhenOpen>
        <WhenOpen name="edit-token">
          <EditTokenDialog />
        </WhenOpen>
      </>
    ),
  };
}
