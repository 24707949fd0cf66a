import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { typeOnTrack } from "../../../client/game/health";
import { conditionIcon } from "../../../rules/conditions";
import type { Badge, Track } from "../../../rules/game";
import { countOf } from "../../../rules/rolls";
import { gameOf } from "../../../table/game";
import { TextField } from "../../kit/fields";
import { GameIcon } from "../../kit/TokenFace";
import { useTask } from "../../kit/use-task";
import { useClient, useTable } from "../../use-client";
import { badgeText } from "../wording";

const MOST_PIPS = 8;

function TrackMeter({ track }: { track: Track }): ReactNode {
  const { label, of } = track;
  const taken = countOf(track);
  const count = of === undefined ? String(taken) : `${taken} of ${of}`;
  if (of === undefined || of > MOST_PIPS) {
    return (
      <span className="vital">
        <span className="muted">{label}</span> <b>{count}</b>
        {of !== undefined && (
          <span className="vital-bar">
            <span style={{ width: `${Math.min(100, (100 * taken) / of)}%` }} />
          </span>
        )}
      </span>
    );
  }
  const pips = Array.from({ length: of }, (_, index) => index + 1);
  return (
    <span className="vital">
      <span className="muted">{label}</span> <span className="visually-hidden">{count}</span>
      <span className="vital-pips">
        {pips.map((pip) => (
          <span key={pip} className={pip <= taken ? "taken" : undefined} />
        ))}
      </span>
    </span>
  );
}

interface VitalsProps {
  tracks: readonly Track[];
  conditions: readonly Badge[];
  /** The character whose bars can be typed on. */
  owner?: string;
  children?: ReactNode;
}

/** A bar that turns into a box for a number, `-7` or `+3`. */
function TypedTrack({
  owner,
  track,
  field,
}: {
  owner: string;
  track: Track;
  field: NonNullable<Track["field"]>;
}): ReactNode {
  const client = useClient();
  const task = useTask();
  const button = useRef<HTMLButtonElement>(null);
  const [typed, setTyped] = useState<string>();
  const close = (): void => {
    setTyped(undefined);
    button.current?.focus();
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (!typed?.trim()) close();
    else task.run(async () => void ((await typeOnTrack(client, owner, field, typed)) && close()));
  };
  return (
    <form className="vital" onSubmit={submit}>
      <button
        ref={button}
        type="button"
        className="vital-button"
        title="Type a number, -7 or +3"
        onClick={() => setTyped("")}
      >
        <TrackMeter track={track} />
      </button>
      {typed !== undefined && (
        <TextField
          label={`Change ${track.label}`}
          hideLabel
          autoFocus
          placeholder="-7, +3"
          enterKeyHint="done"
          maxLength={200}
          value={typed}
          onChange={setTyped}
          onBlur={() => setTyped(undefined)}
          onKeyDown={(event) => event.key === "Escape" && close()}
        />
      )}
    </form>
  );
}

export function Vitals({ tracks, conditions, owner, children }: VitalsProps): ReactNode {
  const { isGm } = useClient();
  const game = useTable(({ records }) => gameOf(records));
  return (
    <div className="vitals">
      {tracks.map((track) =>
        owner && track.field && (isGm || !track.field.gmOnly) ? (
          <TypedTrack key={`${owner} ${track.field.key}`} owner={owner} track={track} field={track.field} />
        ) : (
          <TrackMeter key={track.field?.key ?? track.label} track={track} />
        ),
      )}
      {children}
      {[...new Map(conditions.map((each) => [badgeText(each), each.name]))].map(([text, name]) => (
        <span key={text} className="tag accent">
          <GameIcon icon={conditionIcon(game, name)} />
          {text}
        </span>
      ))}
    </div>
  );
}
