import type { ReactNode } from "react";

const DIAMOND = "20,1 38,20 20,39 2,20";
const OUTLINES = new Map([
  [4, "20,2 39,35 1,35"],
  [6, "4,4 36,4 36,36 4,36"],
  [8, DIAMOND],
  [10, "20,1 38,23 20,38 2,23"],
  [12, "20,2 38,15 31,37 9,37 2,15"],
]);
const HEXAGON = "20,1 37,10.5 37,29.5 20,39 3,29.5 3,10.5";

/** A die's outline around a face. It is decoration: say the same in words nearby. */
export function Die({ sides, face, className = "" }: { sides: number; face: number; className?: string }): ReactNode {
  return (
    <svg className={`die ${className}`} viewBox="0 0 40 40" aria-hidden="true">
      <polygon points={OUTLINES.get(sides) ?? HEXAGON} />
      <text x="20" y={sides === 4 ? 30 : 25.5}>
        {face}
      </text>
    </svg>
  );
}
