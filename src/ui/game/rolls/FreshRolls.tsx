import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import type { LogLine } from "../../../table/log";
import { useClient } from "../../use-client";

const SHOWN_MS = 3_200;

// The log has the roll, if the script can't be fetched.
const Tumbling = lazy<(props: { line: LogLine }) => ReactNode>(() =>
  import("./Tumbling").then(
    (script) => ({ default: script.Tumbling }),
    () => ({ default: () => null }),
  ),
);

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

/** New dice tumble in over the map. */
export function FreshRolls(): ReactNode {
  const line = useFreshRoll();
  return <Suspense>{line && <Tumbling key={line.order} line={line} />}</Suspense>;
}
