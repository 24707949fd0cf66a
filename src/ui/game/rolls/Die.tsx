import type { CSSProperties, ReactNode } from "react";

const DIAMOND = "20,1 38,20 20,39 2,20";
const OUTLINES = new Map([
  [4, "20,2 39,35 1,35"],
  [6, "4,4 36,4 36,36 4,36"],
  [8, DIAMOND],
  [10, "20,1 38,23 20,38 2,23"],
  [12, "20,2 38,15 31,37 9,37 2,15"],
]);
const HEXAGON = "20,1 37,10.5 37,29.5 20,39 3,29.5 3,10.5";

const FACETS = new Map([
  [8, "M20 1 7 29h26zM2 20l5 9 13 10 13-10 5-9"],
  [10, "M20 1 9 25l11 7 11-7zM2 23l7 2M38 23l-7 2M20 32v6"],
  [12, "M20 8l12 9-5 14H13L8 17zM20 2v6M38 15l-6 2M31 37l-4-6M9 37l4-6M2 15l6 2"],
  [20, "M20 7 7 29h26zM20 1v6M3 10.5 20 7l17 3.5L33 29l-13 10L7 29z"],
]);

interface DieProps {
  sides: number;
  face: number;
  /** The faces that show in turn while it tumbles. */
  passing?: readonly number[];
  className?: string;
}

/** A die's outline around a face. It is decoration: say the same in words nearby. */
export function Die({ sides, face, passing = [], className = "" }: DieProps): ReactNode {
  const y = sides === 4 ? 30 : 25.5;
  return (
    <svg className={`die ${className}`} viewBox="0 0 40 40" aria-hidden="true">
      <polygon points={OUTLINES.get(sides) ?? HEXAGON} />
      <path d={FACETS.get(sides)} />
      {Object.entries(passing).map(([turn, other]) => (
        <text key={turn} x="20" y={y} className="passing" style={{ "--turn": turn } as CSSProperties}>
          {other}
        </text>
      ))}
      <text x="20" y={y}>
        {face}
      </text>
    </svg>
  );
}
