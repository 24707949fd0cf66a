import { ChevronDown, ChevronUp, Search, Shapes } from "lucide-react";
import { type KeyboardEvent, type ReactNode, Suspense, useEffect, useState } from "react";
import { SELECT_TOOL } from "../../client/ui-state";
import { ONLY } from "../../table/records/play";
import { Chat } from "../chat/Chat";
import { Log } from "../chat/Log";
import type { Panel } from "../feature";
import { Button, IconButton } from "../kit/Button";
import { FoldPanelContext, PHONE, useIsPhone } from "../kit/device";
import { Guard } from "../kit/Guard";
import { Busy, Notice } from "../kit/Notice";
import { People } from "../roster/People";
import { TokenList } from "../roster/TokenList";
import { useClient, useRecord, useTable, useUi } from "../use-client";
import { Hint } from "./Hint";

const TOKENS: Panel = { id: "tokens", label: "Tokens", icon: Shapes, Body: TokenList };

function Tabs({ panels, shown }: { panels: readonly Panel[]; shown: Panel }): ReactNode {
  const { ui } = useClient();
  const show = ({ id }: Panel): void => ui.setState({ panel: id });
  const steer = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = panels[(panels.indexOf(shown) + step + panels.length) % panels.length];
    show(next);
    document.getElementById(`tab-${next.id}`)?.focus();
  };
  return (
    <div role="tablist" aria-label="Panels" className="tabs">
      {panels.map((panel) => (
        <button
          key={panel.id}
          id={`tab-${panel.id}`}
          type="button"
          role="tab"
          aria-selected={panel === shown}
          tabIndex={panel === shown ? 0 : -1}
          onClick={() => show(panel)}
          onKeyDown={steer}
        >
          <panel.icon size={15} />
          {panel.label}
        </button>
      ))}
    </div>
  );
}

function Heading(): ReactNode {
  const client = useClient();
  const name = useRecord("settings", ONLY)?.name;
  const scene = useTable(({ scene }) => scene);
  useRecord("you", ONLY);
  return (
    <div className="panel-head row">
      <div className="grow">
        <h1>{name}</h1>
        {client.isGm && scene && scene.name !== name && <p className="muted small truncate">{scene.name}</p>}
      </div>
      <People />
      {client.isGm && (
        <Button variant="primary" onPress={() => client.openDialog("invite")}>
          Invite
        </Button>
      )}
    </div>
  );
}

/** On the right of a desktop, and a sheet at the bottom of a phone. Folded, it keeps the latest line and the chat. */
export function SidePanel({ panels }: { panels: readonly Panel[] }): ReactNode {
  const { ui } = useClient();
  const phone = useIsPhone();
  const [open, setOpen] = useState(!phone);
  const chosen = useUi((state) => state.panel);
  const searching = useUi((state) => state.logQuery !== undefined);
  const [makeRoom] = useState(() => (): void => void (PHONE.matches && setOpen(false)));
  useEffect(() => setOpen(!phone), [phone]);
  useEffect(
    () =>
      ui.subscribe((now, before) => {
        const turned = now.panel && now.panel !== before.panel;
        if (turned) ui.setState({ logQuery: undefined });
        if (turned || (now.logQuery && now.logQuery !== before.logQuery)) setOpen(true);
        else if (now.tool !== before.tool && now.tool !== SELECT_TOOL) makeRoom();
      }),
    [ui, makeRoom],
  );

  const all = [TOKENS, ...panels];
  const shown = all.find(({ id }) => id === chosen) ?? TOKENS;
  return (
    <aside aria-label="Table" className={`panel floating ${open ? "open" : "folded"}`} data-covers-map>
      <FoldPanelContext value={makeRoom}>
        {/* Folded, this part stays in reach of a keyboard or screen reader, and unfolds when it gets the focus. */}
        <div
          className={`panel-upper ${shown === TOKENS ? "" : "tall"}`}
          onFocusCapture={({ target }) => target.matches(".panel-upper :focus-visible") && setOpen(true)}
        >
          <Heading />
          {panels.length > 0 && <Tabs panels={all} shown={shown} />}
          <div
            className="panel-body"
            {...(panels.length > 0 && { role: "tabpanel", "aria-label": `${shown.label} panel` })}
          >
            <Guard key={shown.id} fallback={<Notice tone="bad">This panel stopped working. Reload the page.</Notice>}>
              <Suspense fallback={<Busy>Loading…</Busy>}>
                <shown.Body />
              </Suspense>
            </Guard>
          </div>
        </div>
      </FoldPanelContext>
      <Log folded={!open} onUnfold={() => setOpen(true)} />
      <Hint />
      <div className="panel-foot row">
        <IconButton
          icon={open ? ChevronDown : ChevronUp}
          label={open ? "Fold the panel" : "Unfold the panel"}
          aria-expanded={open}
          onPress={() => setOpen(!open)}
        />
        {open && (
          <IconButton
            icon={Search}
            label="Search the log"
            active={searching}
            onPress={() => ui.setState({ logQuery: searching ? undefined : {} })}
          />
        )}
        <Chat />
      </div>
    </aside>
  );
}
