import { Check, FastForward, Square } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import type { Tactics } from "../../client/tactics/tactics";
import { Button, IconButton } from "../kit/Button";
import { useWindowEvent } from "../kit/device";
import { Keys } from "../kit/Keys";
import { TopBar } from "../kit/overlays/slots";
import { keepInView } from "../play/keep-in-view";
import { usePresentSeats } from "../roster/People";
import { TemperField } from "../tokens/TemperField";
import { useClient, useRecord, useTable } from "../use-client";

export const ACCEPT_KEY = "y";

/** Any press but one that asks for more, or one on the bar's own button, which would else land on its successor. */
function useHaltAtATouch(tactics: Tactics, playing: boolean): void {
  const isOnBar = ({ target }: Event): boolean =>
    target instanceof Element && target.closest(".tactics-bar button") !== null;
  const asksForMore = ({ key }: KeyboardEvent): boolean => [ACCEPT_KEY, "shift"].includes(key.toLowerCase());
  useWindowEvent("pointerdown", (event) => playing && !isOnBar(event) && tactics.halt(), { capture: true });
  useWindowEvent("keydown", (event) => playing && !asksForMore(event) && tactics.halt(), { capture: true });
}

export function ProposalBar({ tactics }: { tactics: Tactics }): ReactNode {
  const client = useClient();
  const { proposal, playing } = useStore(tactics.store);
  const token = useTable(() => tactics.onTurn);
  const temper = useRecord("characters", token?.id)?.temper;
  const present = usePresentSeats();
  useHaltAtATouch(tactics, playing !== undefined);
  const proposedFor = proposal && token?.id;
  // A step by hand may end under the bar.
  const place = proposal?.token.at.join();
  useEffect(
    () => (place ? keepInView(client, ".tactics-bar", [proposedFor]) : undefined),
    [client, proposedFor, place],
  );

  if (playing !== undefined) {
    return (
      <TopBar label="Proposed turn" className="tactics-bar">
        <span className="tactics-reason">{playing}</span>
        <Button icon={Square} onPress={() => tactics.halt()}>
          Stop
        </Button>
      </TopBar>
    );
  }
  if (token && !tactics.plays(token)) {
    return (
      token.seat !== undefined &&
      !present.includes(token.seat) && (
        <TopBar label="Proposed turn" className="tactics-bar">
          <Button onPress={() => tactics.hand(token.id, true)}>Play {token.name} for them</Button>
        </TopBar>
      )
    );
  }
  return (
    token &&
    proposal && (
      <TopBar label="Proposed turn" className="tactics-bar">
        <span className="tactics-reason">{proposal.reason}</span>
        <TemperField
          hideLabel
          value={temper}
          onChange={(chosen) =>
            client.run({ type: "edit-characters", characters: [token.id], patch: { temper: chosen } })
          }
        />
        <Button variant="primary" icon={Check} onPress={() => tactics.accept()}>
          Accept{" "}
          <span aria-hidden>
            <Keys shortcut={ACCEPT_KEY} />
          </span>
        </Button>
        <IconButton variant="plain" icon={FastForward} label="Play the monsters" onPress={() => tactics.playOn()} />
        {token.hero && (
          <Button variant="quiet" onPress={() => tactics.hand(token.id, false)}>
            Take back
          </Button>
        )}
      </TopBar>
    )
  );
}
