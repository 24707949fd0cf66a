import type { Reply } from "../table/decision";
import type { Step, StepResult } from "./history";
import type { Link } from "./link";

/** Refusals that say nothing about the step itself. */
const PASSING = ["paused", "viewing", "too-fast", "not-saved"];

/** The undo step of a command that has been sent. Redo is the undo of an undo. */
export function commandStep(link: Link, id: string, made: Promise<boolean>, tell: (reply: Reply) => Reply): Step {
  let latest = id;
  let lost = false;
  const reverse = async (): Promise<StepResult> => {
    if (lost || !(await made)) return "lost";
    const undoing = link.send({ type: "undo", command: latest });
    const reply = tell(await undoing.reply);
    if (!reply.ok) {
      lost = !PASSING.includes(reply.code);
      return lost ? "lost" : "held";
    }
    latest = undoing.id;
    return "done";
  };
  return { undo: reverse, redo: reverse };
}
