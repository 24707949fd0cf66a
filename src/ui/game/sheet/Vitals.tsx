import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { healthOf } from "../../../client/game/badges";
import { typeOnTrack } from "../../../client/game/health";
import { conditionIcon } from "../../../rules/conditions";
import type { Badge, Track } from "../../../rules/game";
import { gameOf } from "../../../table/game";
import { TextField } from "../../kit/forms/fields";
import { GameIcon, HealthBar } from "../../kit/TokenFace";
import { useTask } from "../../kit/use-task";
import { useClient, useTable } from "../../use-client";
import { badgeText, countText } from "../wording";

/** Health as what is left. A game that counts harm upwards has its own words too, to be read out or `spelledOut`. */
function HealthMeter({ track, down, spelledOut }: { track: Track; down?: boolean; spelledOut?: boolean }): ReactNode {
  const { label, taken, of, countsDown } = track;
  const words = `${label} ${countText(track)}`;
  return (
    <span className="vital" title={words}>
      <span className="visually-hidden">{words}</span>
      <HealthBar tracks={[track]} down={down} />
      {of !== undefined && <b aria-hidden data-text={`${Math.max(0, of - taken)}/${of}`} />}
      {spelledOut && <span aria-hidden className="muted" data-text={countsDown ? label : `${label} ${taken}`} />}
    </span>
  );
}

interface VitalsProps {
  tracks: readonly Track[];
  conditions: readonly Badge[];
  /** The character whose bars can be typed on. */
  owner?: string;
  down?: boolean;
  spelledOut?: boolean;
  children?: ReactNode;
}

interface TypedTrackProps {
  owner: string;
  label: string;
  field: NonNullable<Track["field"]>;
  children: ReactNode;
}

/** A bar that turns into a box for a number, `-7` or `+3`. */
function TypedTrack({ owner, label, field, children }: TypedTrackProps): ReactNode {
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
        {children}
      </button>
      {typed !== undefined && (
        <TextField
          label={`Change ${label}`}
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

export function Vitals({ tracks, conditions, owner, down, spelledOut, children }: VitalsProps): ReactNode {
  const { isGm } = useClient();
  const game = useTable(({ records }) => gameOf(records));
  const health = healthOf(tracks)?.track;
  const meter = (track: Track): ReactNode =>
    track === health ? (
      <HealthMeter key={track.label} track={track} down={down} spelledOut={spelledOut} />
    ) : (
      <span key={track.field?.key ?? track.label} className="vital">
        <span className="muted">{track.label}</span> <b>{countText(track)}</b>
      </span>
    );
  return (
    <div className="vitals">
      {tracks.map((track) =>
        owner && track.field && (isGm || !track.field.gmOnly) ? (
          <TypedTrack key={`${owner} ${track.field.key}`} owner={owner} label={track.label} field={track.field}>
            {meter(track)}
          </TypedTrack>
        ) : (
          meter(track)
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
