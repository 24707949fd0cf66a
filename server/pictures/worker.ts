// The child process of a `Lane`.
import { constants, getPriority, setPriority } from "node:os";
import sharp from "sharp";
import { JOBS, type Report } from "./jobs";
import { onDisk } from "./refusals";

type Job = (input: unknown, progress: (done: number) => void) => Promise<unknown>;

const report = (message: Report): void => void process.send?.(message);

// Play comes first.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL / 2));
sharp.cache(false);
sharp.concurrency(1);

process.on("message", ({ job, input }: { job: keyof typeof JOBS; input: unknown }) => {
  onDisk(() => (JOBS[job] as Job)(input, (progress) => report({ progress }))).then(
    (result) => report({ result, bytes: process.memoryUsage.rss() }),
    (error) => report({ error }),
  );
});
// A plain exit would wait for libvips to finish.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
