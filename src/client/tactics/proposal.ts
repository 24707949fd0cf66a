import { isRefusal } from "../../refusal";
import { aimAction } from "../../table/verdicts/aiming";
import type { TokenView } from "../../table/view/records";
import type { Choice } from "../../tactics/choose-turn";
import type { SideKnowledge } from "../../tactics/side-knowledge";
import { tokenCentre } from "../../tokens/footprint";
import { areaMark, type Mark } from "../marks";

/** What a token would do with the rest of its turn, as far as the next die. */
export interface Proposal {
  readonly token: TokenView;
  readonly known: SideKnowledge;
  readonly choice: Choice;
  readonly reason: string;
}

/** The path, the token at its end, and whatever it aims at from there. */
export function proposalMarks({ token, known, choice }: Proposal): Mark[] {
  const { ground } = known;
  const { grid } = ground;
  const marks: Mark[] = [];
  let moved = token;
  for (const command of choice.commands) {
    if (command.type === "move") {
      moved = { ...token, at: command.path.at(-1) ?? token.at, elevation: command.elevation ?? token.elevation };
      const points = [token.at, ...command.path].map((at) => tokenCentre(grid, { at, size: token.size }));
      marks.push({ kind: "line", points, ink: "accent", dashed: true, arrow: true });
      marks.push({ kind: "ghost", token: token.id, at: tokenCentre(grid, moved) });
    } else if (command.type === "set-door") {
      const door = ground.walls.get(command.door)?.wall;
      if (door) marks.push({ kind: "line", points: [door.from, door.to], ink: "accent", width: 6 });
    } else if (command.type === "act") {
      const tokens = known.tokens.map((each) => (each.id === token.id ? moved : each));
      const aimed = aimAction({ ...known, tokens }, moved, command);
      if (isRefusal(aimed)) continue;
      const { area, line, targets } = aimed;
      const ink = targets.some(({ situation }) => situation.ally) ? "good" : "bad";
      if (line) marks.push({ kind: "line", points: [line.from, line.to], ink, dashed: true, arrow: true });
      if (area) marks.push(areaMark(ground, [area], ink));
    }
  }
  return marks;
}
