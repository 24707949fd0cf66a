import { Check, ChevronsDown, ChevronsUp, MapPinMinus, MapPinPlus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { actorFor } from "../../client/play/known";
import type { Play } from "../../client/play/play";
import { Button, IconButton } from "../kit/Button";
import { BottomBar } from "../kit/overlays/slots";
import { bearing } from "../roster/describe";

/** Confirms a move laid out by taps or keys. */
export function MoveBar({ play }: { play: Play }): ReactNode {
  const { client, store, moving } = play;
  const planned = useStore(store, (state) => state.planned);
  const token = actorFor(client);
  const { ground } = client;
  const away = planned && token && ground && ground.grid.distance(token.at, planned.to) > 0;
  const where = away ? `To ${bearing(ground, token, { ...token, at: planned.to })}. ` : "";
  return (
    <>
      {/* Always there, since a screen reader may miss what a new live region starts with. */}
      <div role="status" className="visually-hidden">
        {planned && `${where}${planned.summary}`}
      </div>
      {planned && (
        <BottomBar label="Planned move" className="move-bar">
          <span className={`play-words grow ${planned.refused ? "refused" : ""}`}>{planned.summary}</span>
          <span className="row move-buttons">
            {token?.flying && (
              <>
                <IconButton icon={ChevronsUp} label="Go up" shortcut="]" onPress={() => moving.rise(token, 1)} />
                <IconButton icon={ChevronsDown} label="Go down" shortcut="[" onPress={() => moving.rise(token, -1)} />
              </>
            )}
            {planned.waypoints > 0 && (
              <IconButton
                icon={MapPinMinus}
                label="Remove the last waypoint"
                shortcut="Backspace"
                onPress={() => moving.removeWaypoint()}
              />
            )}
            <IconButton icon={MapPinPlus} label="Add a waypoint" shortcut="f" onPress={() => moving.addWaypoint()} />
            <IconButton icon={X} label="Cancel the move" shortcut="Escape" onPress={() => moving.cancel()} />
            <Button variant="primary" icon={Check} isDisabled={planned.refused} onPress={() => moving.confirm()}>
              Move
            </Button>
          </span>
        </BottomBar>
      )}
    </>
  );
}
