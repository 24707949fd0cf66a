import { type ReactNode, useEffect, useState } from "react";
import type { Part } from "../../../rules/report";
import type { LogLine } from "../../../table/log";
import { TopBar } from "../../kit/slots";
import { useFlag } from "../../kit/use-flag";
import { useClient } from "../../use-client";
import { Die } from "./Die";
import { DICE_SOUND, rattle } from "./rattle";

const SHOWN_MS = 3_200;
const MOST_PARTS = 12;

/** The first roll of the latest command, for a moment. Lines that were already there, or are only now visible, don't count. */
function useFreshRoll(): LogLine | undefined {
  const { records } = useClient();
  const [line, setLine] = useState<LogLine>();
  useEffect(() => {
    let latest = Math.max(0, ...Array.from(records.all("log").values(), ({ order }) => order));
    return records.subscribe((changes) => {
      const added = changes.flatMap((change) =>
        change.collection === "log" && change.after && change.after.order > latest ? [change.after] : [],
      );
      latest = Math.max(latest, ...added.map(({ order }) => order));
      const rolled = added
        .sort((a, b) => a.order - b.order)
        .filter((line) => line.kind !== "initiative" && line.parts.some(({ kind }) => kind === "die"));
      // A crowd's checks, or a whole new view, has no one roll to show.
      const crowd = new Set(rolled.map(({ actor }) => actor)).size > 1;
      if (rolled.length > 0 && !crowd && changes.every(({ collection }) => collection !== "you")) setLine(rolled[0]);
    });
  }, [records]);
  useEffect(() => {
    const timer = line && setTimeout(() => setLine(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [line]);
  return line;
}

function Shown({ part }: { part: Part }): ReactNode {
  if (part.kind === "die")
    return <Die sides={part.sides} face={part.value} className={part.dropped ? "dropped" : "picked"} />;
  if (part.kind === "total") return <b className="fresh-late">= {part.value}</b>;
  return part.kind === "result" && <b className={`fresh-late ${part.tone}`}>{part.text}</b>;
}

function Tumbling({ line }: { line: LogLine }): ReactNode {
  const [sound] = useFlag(DICE_SOUND);
  useEffect(() => void (sound && rattle()), [sound]);
  const parts = line.parts.filter(({ kind }) => kind === "die" || kind === "total" || kind === "result");
  const few = parts.length > MOST_PARTS ? parts.filter(({ kind }, index) => kind !== "die" || index < 4) : parts;
  return (
    <TopBar className="fresh-roll">
      {/* The log says the same to a screen reader. */}
      <div
        aria-hidden
        className="row wrap"
        data-title={line.kind === "action" ? line.title : `${line.by}: ${line.title}`}
      >
        {Object.entries(few.slice(0, MOST_PARTS)).map(([place, part]) => (
          <Shown key={place} part={part} />
        ))}
      </div>
    </TopBar>
  );
}

/** New dice tumble in over the map. */
export function FreshRolls(): ReactNode {
  const line = useFreshRoll();
  return line && <Tumbling key={line.order} line={line} />;
}
