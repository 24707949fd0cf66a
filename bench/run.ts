import { Command } from "commander";
import type { Benchmark, Measurement } from "./benchmark";
import { benchScenes } from "./scenes";

/** Each is `bench/NAME.ts`. */
const NAMES = [
  "sight",
  "wall-edit",
  "path",
  "move",
  "frame",
  "join",
  "panels",
  "search",
  "everything",
  "party",
  "neighbours",
  "load",
  "simulate",
  "battle",
];
/** These are measured once, on the usual scene or their own, under the plain name. */
const USUAL_ONLY = ["panels", "search", "everything", "party", "neighbours", "load", "simulate", "battle"];

const program = new Command("npm run bench --")
  .description("Runs each benchmark beside its baseline, on the usual scene and the large one.")
  .argument("[names...]", `any of ${NAMES.join(", ")}; NAME-usual runs the usual scene alone`)
  .option("--json", "end with one line of JSON")
  .parse();

const picked = program.args.length ? program.args : NAMES;
const unknown = picked.find(
  (name) => !NAMES.includes(name.replace(/-usual$/, "")) || USUAL_ONLY.some((only) => name === `${only}-usual`),
);
if (unknown) program.error(`There is no benchmark called "${unknown}". Choose from ${NAMES.join(", ")}.`);

function describe(label: string, { ours, baseline, unit, note }: Measurement): string {
  const figure = (value: number): string => `${Number(value.toPrecision(3))} ${unit}`.padEnd(12);
  const ratio =
    ours < baseline ? `${(baseline / ours).toFixed(1)}× faster` : `${(ours / baseline).toFixed(2)}× the baseline`;
  const line = `${label.padEnd(16)} ours ${figure(ours)} baseline ${figure(baseline)} ${ratio}`;
  return note ? [line, ...note.split("\n")].join(`\n${" ".repeat(17)}`) : line;
}

const { source, scenes } = benchScenes();
const results: Record<string, Omit<Measurement, "note">> = {};
console.log(`Scenes made from ${source}`);
for (const name of NAMES) {
  for (const scene of USUAL_ONLY.includes(name) ? scenes.slice(0, 1) : scenes) {
    const label = scene.name === "large" || USUAL_ONLY.includes(name) ? name : `${name}-usual`;
    if (!picked.includes(name) && !picked.includes(label)) continue;
    try {
      const { benchmark }: { benchmark: Benchmark } = await import(`./${name}.ts`);
      const measured = await benchmark(scene);
      results[label] = { ours: measured.ours, baseline: measured.baseline, unit: measured.unit };
      console.log(describe(label, measured));
    } catch (error) {
      console.error(`${label} failed:`, error);
      process.exitCode = 1;
    }
  }
}
if (program.opts().json) console.log(JSON.stringify(results));
