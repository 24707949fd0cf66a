import { Fragment, type ReactNode } from "react";
import { type LogLine, timeOf } from "../../table/log";
import { Line } from "./Line";

function dayOf(line: LogLine | undefined): string | undefined {
  return line && new Date(timeOf(line.order)).toDateString();
}

function Day({ line }: { line: LogLine }): ReactNode {
  const date = new Date(timeOf(line.order));
  const today = dayOf(line) === new Date().toDateString();
  return (
    <div className="log-day" aria-live="off">
      {today ? "Today" : date.toLocaleDateString(undefined, { dateStyle: "full" })}
    </div>
  );
}

interface LinesProps {
  lines: readonly LogLine[];
  /** The line that is shown before the first of these. */
  previous?: LogLine;
  controls: boolean;
}

/** Oldest first, with a divider before each day's. */
export function Lines({ lines, previous, controls }: LinesProps): ReactNode {
  return lines.map((line, index) => {
    const before = lines[index - 1] ?? previous;
    return (
      <Fragment key={line.order}>
        {dayOf(line) !== dayOf(before) && <Day line={line} />}
        <Line line={line} controls={controls} first={line.command !== before?.command} />
      </Fragment>
    );
  });
}
