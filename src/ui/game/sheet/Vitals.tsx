import type { ReactNode } from "react";
import type { Badge, Track } from "../../../rules/game";
import { countOf } from "../../../rules/rolls";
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
  children?: ReactNode;
}

export function Vitals({ tracks, conditions, children }: VitalsProps): ReactNode {
  return (
    <div className="vitals">
      {tracks.map((track) => (
        <TrackMeter key={track.label} track={track} />
      ))}
      {children}
      {[...new Set(conditions.map(badgeText))].map((text) => (
        <span key={text} className="tag accent">
          {text}
        </span>
      ))}
    </div>
  );
}
