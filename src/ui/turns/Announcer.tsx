import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { ONLY } from "../../table/records/play";
import { useClient, useRecord, useTable } from "../use-client";
import { announcementOf } from "./announcements";
import { isMyTurn } from "./turn-actions";

const BUZZ_MS = 150;

/** A player who has looked away learns of their turn from the tab's title, and a buzz. */
function useTurnAlert(): void {
  const name = useRecord("settings", ONLY)?.name;
  const turn = useTable((client) => (!client.isGm && isMyTurn(client) ? client.encounter?.turn : undefined));
  useEffect(() => {
    document.title = `${turn ? "▶ Your turn · " : ""}${name} · Sightline`;
  }, [turn, name]);
  useEffect(() => {
    if (turn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }, [turn]);
}

export function Announcer(): ReactNode {
  const client = useClient();
  const [latest, setLatest] = useState({ count: 0, text: "" });
  useTurnAlert();
  useEffect(
    () =>
      client.records.subscribe((changes) => {
        const text = announcementOf(client, changes);
        if (text) setLatest(({ count }) => ({ count: count + 1, text }));
      }),
    [client],
  );
  // Outside the page, so that it is still heard while a dialog is open. A new node is read even if its words repeat.
  return createPortal(
    <section aria-label="Announcements" aria-live="polite" className="visually-hidden" data-live-announcer="true">
      <p key={latest.count}>{latest.text}</p>
    </section>,
    document.body,
  );
}
