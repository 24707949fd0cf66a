import type { Wall } from "../../map/scene";
import { disc, fill, font, type Pen, stroke } from "../draw/canvas";
import type { Design } from "../draw/texture-cache";
import { CASING, LIGHT_TEXT } from "../palette";

/** A badge is drawn in a circle this many units across. */
export const BADGE_UNITS = 24;

const DOOR_FRAME = "M-4.5 6.5V-6.5H4.5V6.5";
const STEPS = "M-6.5 5.5H-3V1.8H0.7V-1.8H4.3V-5.5H6.5";
const BULB = "M-2.5 3.5C-2.5 1.5-4.7 0.5-4.7-2.3A4.7 4.7 0 0 1 4.7-2.3C4.7 0.5 2.5 1.5 2.5 3.5Z";

/** Each is a face colour, a line colour, SVG paths to stroke and to fill, and perhaps a letter. */
const BADGES = {
  closed: { face: CASING, line: LIGHT_TEXT, lines: `${DOOR_FRAME}M-7 6.5H7M1.7 0.4v0.2` },
  open: {
    face: LIGHT_TEXT,
    line: CASING,
    lines: `${DOOR_FRAME}H7M-7 6.5h2.5`,
    solid: "M-4.5-6.5L0.8-4.4V8.6L-4.5 6.5Z",
  },
  locked: { face: "#a52f2b", line: LIGHT_TEXT, lines: "M-3-1V-3.6A3 3 0 0 1 3-3.6V-1", solid: "M-5.4-1H5.4V6.6H-5.4Z" },
  secret: { face: "#6a3fa8", line: LIGHT_TEXT, letter: "S" },
  window: { face: CASING, line: "#bfe6f7", lines: "M-5-5H5V5H-5ZM0-5V5M-5 0H5" },
  "open-window": { face: LIGHT_TEXT, line: CASING, lines: "M-5-5H5V5H-5Z", solid: "M-5-5H5V-1H-5Z" },
  light: { face: CASING, line: "#ffd977", lines: "M-2 6.4H2", solid: BULB },
  "light-off": { face: CASING, line: "#9aa1ae", lines: `${BULB}M-2 6.4H2M-6.5-6.5L6.5 6.5` },
  stairs: { face: "#1f5f8b", line: LIGHT_TEXT, lines: STEPS },
  "stairs-unseen": { face: "#6a3fa8", line: LIGHT_TEXT, lines: STEPS },
  "stairs-closed": { face: CASING, line: "#9aa1ae", lines: STEPS },
  note: { face: "#f6dc7c", line: CASING, lines: "M-4.5-4H4.5M-4.5 0H4.5M-4.5 4H1" },
} satisfies Record<string, Badge>;

interface Badge {
  readonly face: string;
  readonly line: string;
  readonly lines?: string;
  readonly solid?: string;
  readonly letter?: string;
}

export type BadgeName = keyof typeof BADGES;

export function wallBadge({ kind, open, locked }: Wall): BadgeName | undefined {
  if (kind === "secret-door" && !open) return "secret";
  if (kind !== "door" && kind !== "window" && kind !== "secret-door") return undefined;
  if (open) return kind === "window" ? "open-window" : "open";
  if (locked) return "locked";
  return kind === "window" ? "window" : "closed";
}

export function badgeDesign(name: BadgeName, density: number): Design {
  const { face, line, lines, solid, letter }: Badge = BADGES[name];
  const paint = (pen: Pen): void => {
    const plate = disc(0, 0, BADGE_UNITS / 2 - 0.7);
    fill(pen, plate, face);
    stroke(pen, plate, line, 1.2);
    if (lines) stroke(pen, new Path2D(lines), line, 1.7);
    if (solid) fill(pen, new Path2D(solid), line);
    if (letter) Object.assign(pen, { font: font(16, 800), fillStyle: line }).fillText(letter, 0, 1);
  };
  return { width: BADGE_UNITS + 2, height: BADGE_UNITS + 2, density, paint };
}
