import { Check, History, Lock, Redo2, Undo2, X } from "lucide-react";
import { Fragment, memo, type ReactNode, useState } from "react";
import { totalToApply } from "../../client/game/health";
import type { Part } from "../../rules/report";
import { signed } from "../../rules/rolls";
import { dividesRounds, isSpoken } from "../../table/chat/reading";
import { type LogLine, timeOf } from "../../table/log";
import { ApplyRoll } from "../game/effects/ApplyRoll";
import { totalsOnce } from "../game/wording";
import { Button, IconButton } from "../kit/Button";
import { useClient, useRecord } from "../use-client";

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

const RESULT_ICONS = { hit: Check, miss: X, plain: undefined };
/** A horde's initiative shows this many rows until more are asked for. */
const FIRST_ROWS = 30;

function PartView({ part }: { part: Part }): ReactNode {
  switch (part.kind) {
    case "text":
      return <span className="part-text">{part.text}</span>;
    case "die":
      return (
        <span className={`part-die ${part.dropped ? "dropped" : ""}`}>
          <small>d{part.fudge ? "F" : part.sides}</small> <b>{part.value}</b>
          {part.dropped && <span className="visually-hidden"> dropped</span>}
        </span>
      );
    case "modifier":
      return (
        <span className="part-modifier">
          <b>{signed(part.value)}</b> {part.label}
        </span>
      );
    case "total":
      return <b className="part-total">= {part.value}</b>;
    case "against":
      return (
        <span className="part-modifier">
          vs {part.label} <b>{part.value}</b>
        </span>
      );
    case "result": {
      const Icon = RESULT_ICONS[part.tone];
      return (
        <span className={`part-result ${part.tone}`}>
          {Icon && <Icon size={13} strokeWidth={3} />}
          {part.text}
        </span>
      );
    }
  }
}

function Speaker({ line }: { line: LogLine }): ReactNode {
  const color = useRecord("seats", line.seat)?.color;
  return (
    <>
      <span className="dot" style={{ background: color }} />
      <strong>{line.by}</strong>
      {line.kind === "ooc" && <span className="muted"> (out of character)</span>}
      {line.kind === "emote" ? " " : ": "}
    </>
  );
}

interface LineProps {
  line: LogLine;
  /** Whether the reader may take it back. */
  controls: boolean;
  /** Whether it is its command's first line, which stands for them all. */
  first: boolean;
}

/** Each name starts a row. */
function rowsOf(parts: readonly Part[]): Part[][] {
  const starts = parts.flatMap(({ kind }, index) => (kind === "text" ? [index] : []));
  return starts.map((start, row) => parts.slice(start, starts[row + 1]));
}

function Parts({ parts }: { parts: readonly Part[] }): ReactNode {
  return totalsOnce(parts).map((part, index) => (
    <Fragment key={index}>
      <PartView part={part} />{" "}
    </Fragment>
  ));
}

function Rows({ parts }: { parts: readonly Part[] }): ReactNode {
  const [whole, setWhole] = useState(false);
  const rows = rowsOf(parts);
  const shown = whole ? rows : rows.slice(0, FIRST_ROWS);
  return (
    <>
      {shown.map((row, index) => (
        <span key={index} className="line-row">
          <Parts parts={row} />
        </span>
      ))}
      {shown.length < rows.length && (
        <Button variant="quiet" onPress={() => setWhole(true)}>
          Show all {rows.length}
        </Button>
      )}
    </>
  );
}

function Controls({ line, first }: Omit<LineProps, "controls">): ReactNode {
  const client = useClient();
  const { command, order, title, takesBack } = line;
  if (!command || line.struck) return null;
  return (
    <>
      {first && (
        <IconButton
          icon={takesBack ? Redo2 : Undo2}
          label={`${takesBack ? "Redo what was taken back" : "Undo"}: ${title}`}
          onPress={() => client.run({ type: "undo", command })}
        />
      )}
      <IconButton
        icon={History}
        label={`Rewind to: ${title}`}
        onPress={() => client.run({ type: "rewind", line: order, scene: client.scene?.id, ask: true })}
      />
    </>
  );
}

const Line = memo(function Line({ line, controls, first }: LineProps): ReactNode {
  const Text = line.struck ? "del" : "div";
  const spoken = isSpoken(line);
  const total = totalToApply(line);
  const time = new Date(timeOf(line.order)).toLocaleString();
  return (
    <div
      className={`line ${line.kind} ${line.privacy ? "private" : ""} ${dividesRounds(line) ? "round" : ""}`}
      data-order={line.order}
      title={`${line.by}, ${time}`}
      // The announcer tells moves, with their direction.
      aria-live={line.kind === "move" ? "off" : undefined}
    >
      <Text className="line-text">
        {line.struck && <span className="visually-hidden">Taken back: </span>}
        {line.privacy && (
          <span className="line-privacy">
            <Lock size={11} role="img" aria-label="Private" /> {line.privacy}{" "}
          </span>
        )}
        {spoken && <Speaker line={line} />}
        {line.title && <span className="line-title">{line.title} </span>}
        <span className="line-parts">
          {line.kind === "initiative" ? <Rows parts={line.parts} /> : <Parts parts={line.parts} />}
        </span>
      </Text>
      <div className="line-controls" data-tips="left">
        {total !== undefined && <ApplyRoll total={total} />}
        {controls && <Controls line={line} first={first} />}
      </div>
    </div>
  );
});
