import "./tumbling.css";
import { type ReactNode, useEffect } from "react";
import type { Part } from "../../../rules/report";
import type { LogLine } from "../../../table/log";
import { useFlag } from "../../kit/device";
import { TopBar } from "../../kit/overlays/slots";
import { totalsOnce } from "../wording";
import { Die } from "./Die";
import { DICE_SOUND, rattle } from "./rattle";

const MOST_PARTS = 12;
/** How far from the result each face is that passes on the way to it. */
const PASSING = [7, 13, 3];

function Shown({ part, place }: { part: Part; place: number }): ReactNode {
  if (part.kind === "total") return <b className="fresh-late fresh-total">= {part.value}</b>;
  if (part.kind === "result") return <b className={`fresh-late ${part.tone}`}>{part.text}</b>;
  if (part.kind !== "die") return null;
  const { sides, value, dropped, fudge } = part;
  const passing = fudge ? [] : PASSING.map((step) => ((value + step + place) % sides) + 1);
  const extreme = sides === 20 && !dropped && (value === 20 ? "best" : value === 1 && "worst");
  return <Die sides={sides} face={value} passing={passing} className={dropped ? "dropped" : extreme || "picked"} />;
}

/** A total that more dice are added to, as a critical hit's are. */
function isSubtotal(parts: readonly Part[], index: number): boolean {
  if (parts[index].kind !== "total" || parts[index + 1]?.kind !== "die") return false;
  const end = parts.slice(index + 1).find(({ kind }) => kind !== "die");
  return end?.kind === "result" && end.tone === "plain";
}

/** A line's dice roll in, and stop on what the server threw. */
export function Tumbling({ line }: { line: LogLine }): ReactNode {
  const [sound] = useFlag(DICE_SOUND);
  useEffect(() => void (sound && rattle()), [sound]);
  const parts = totalsOnce(
    line.parts
      .filter(({ kind }) => kind === "die" || kind === "total" || kind === "result")
      .filter((_, index, all) => !isSubtotal(all, index)),
  );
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
          <Shown key={place} part={part} place={Number(place)} />
        ))}
      </div>
    </TopBar>
  );
}
