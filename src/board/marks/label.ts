import { fill, font, type Pen, pathOf, stroke, textWidth } from "../draw/canvas";
import type { Design } from "../draw/texture-cache";
import { CASING, LIGHT_TEXT } from "../palette";

const LINE_HEIGHT = 17;
const PADDING = { across: 9, down: 5 };
/** In CSS pixels: it fits a phone. */
const WIDEST = 300;
const FONTS = { first: font(13, 650), rest: font(12, 500) };

interface Line {
  readonly text: string;
  readonly style: string;
}

function wrapped(text: string, style: string): Line[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, style) <= WIDEST) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => ({ text: line, style }));
}

/** A dark pill edged in a colour, its first line in bold. Its unit is a CSS pixel. */
export function labelDesign(text: string, color: string, density: number): Design {
  const lines = text.split("\n").flatMap((line, index) => wrapped(line, index === 0 ? FONTS.first : FONTS.rest));
  const widest = Math.min(Math.max(...lines.map((line) => textWidth(line.text, line.style))), WIDEST);
  const width = 2 * Math.ceil(widest / 2) + 2 * PADDING.across;
  const height = lines.length * LINE_HEIGHT + 2 * PADDING.down;
  const paint = (pen: Pen): void => {
    const pill = pathOf((path) => path.roundRect(-width / 2, -height / 2, width, height, 9));
    fill(pen, pill, `${CASING}f0`);
    stroke(pen, pill, color, 1.5);
    pen.fillStyle = LIGHT_TEXT;
    lines.forEach((line, index) => {
      pen.font = line.style;
      pen.fillText(line.text, 0, (index + (1 - lines.length) / 2) * LINE_HEIGHT + 0.5, WIDEST);
    });
  };
  return { width: width + 2, height: height + 2, density, passing: true, paint };
}
