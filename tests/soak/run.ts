import { Argument, Command, InvalidArgumentError } from "commander";

/** Each throws if it fails, and otherwise says what it saw. */
const RUNS: Record<string, () => Promise<string>> = {
  kills: async () => (await import("./kills")).killTest(program.opts().kills),
  history: async () => (await import("./history")).historyTest(100_000),
  evening: async () => (await import("./evening")).eveningTest(),
};

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}

const program = new Command("npm run soak --")
  .description("Runs the tests that are too long for CI.")
  .addArgument(new Argument("[names...]").choices(Object.keys(RUNS)))
  .option("--kills <count>", "how many times `kills` kills the server", count, 100)
  .parse();

for (const name of program.args.length > 0 ? program.args : Object.keys(RUNS)) {
  try {
    console.log(`${name}: ${await RUNS[name]()}`);
  } catch (error) {
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
  }
}
// A test that has failed may have left links that go on reconnecting.
process.exit();
