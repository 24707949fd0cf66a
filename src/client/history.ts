import type { Reply } from "../table/decision";
import type { Link } from "./link";
/** How an undo or a redo went. A step that is `held` may work later; one that is `lost` never will. */
export type StepResult = "done" | "held" | "lost";

/** One gesture. */
export interface Step {
  undo(): Promise<StepResult>;
  redo(): Promise<StepResult>;
}

const MOST_STEPS = 200;

/**
 * One person's undo stack, for layout, sketch and play alike. A step changes stacks at the key press, not at the
 * server's answer, so that a slow link never makes a press take back the wrong thing.
 */
export class History {
  private done: Step[] = [];
  private undone: Step[] = [];
  private queue: Promise<void> = Promise.resolve();
  /** A held step goes back with all that queued behind it, which this count then calls off. */
  private holds = 0;

  constructor(private readonly changed: (state: { canUndo: boolean; canRedo: boolean }) => void) {}

  /** A step that waits for the server is forgotten, at no cost to redo, if `made` says that it came to nothing. */
  push(step: Step, made?: Promise<boolean>): void {
    const { undone } = this;
    this.done = [...this.done, step].slice(-MOST_STEPS);
    this.undone = [];
    // Edits that work offline mustn't wait behind an earlier undo that doesn't.
    if (!made) this.queue = Promise.resolve();
    void made?.then((stands) => {
      if (stands) return;
      if (this.done.at(-1) === step && this.undone.length === 0) this.undone = undone;
      this.forget(step);
    });
    this.report();
  }

  undo(): Promise<void> {
    return this.take("undo", "done", "undone");
  }

  redo(): Promise<void> {
    return this.take("redo", "undone", "done");
  }

  private take(way: keyof Step, from: "done" | "undone", to: "done" | "undone"): Promise<void> {
    const step = this[from].pop();
    if (!step) return this.queue;
    this[to].push(step);
    this.report();
    const { holds } = this;
    this.queue = this.queue.then(async () => {
      if (holds !== this.holds) return;
      const result = await step[way]();
      // A lost step is dropped, or it would bar the way to all before it.
      if (result === "lost") this.forget(step);
      else if (result === "held" && this[to].includes(step)) {
        this.holds++;
        this[from].push(...this[to].splice(this[to].indexOf(step)).reverse());
        this.report();
      }
    });
    return this.queue;
  }

  private forget(step: Step): void {
    this.done = this.done.filter((other) => other !== step);
    this.undone = this.undone.filter((other) => other !== step);
    this.report();
  }

  private report(): void {
    this.changed({ canUndo: this.done.length > 0, canRedo: this.undone.length > 0 });
  }
}

/** Refusals that say nothing about the step itself. */
const PASSING = ["paused", "viewing", "too-fast", "not-saved"];

/** The undo step of a command that has been sent, and of all after it up to the one that `through` names. */
export function commandStep(
  client: { readonly link: Link; tell(reply: Reply): Reply },
  id: string,
  made: Promise<boolean>,
  through?: () => string | undefined,
): Step {
  let latest = id;
  let lost = false;
  const reverse = async (): Promise<StepResult> => {
    if (lost || !(await made)) return "lost";
    // Redo is the undo of an undo.
    const undoing = client.link.send({
      type: "undo",
      command: latest,
      ...(latest === id && through && { through: through() }),
    });
    const reply = client.tell(await undoing.reply);
    if (!reply.ok) {
      lost = !PASSING.includes(reply.code);
      return lost ? "lost" : "held";
    }
    latest = undoing.id;
    return "done";
  };
  return { undo: reverse, redo: reverse };
}
