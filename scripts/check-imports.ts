import { cruise, format, type ICruiseResult } from "dependency-cruiser";
import extractOptions from "dependency-cruiser/config-utl/extract-depcruise-options";

const { output } = await cruise(["src", "server"], await extractOptions("./.dependency-cruiser.cjs"));
const result = output as ICruiseResult;
console.log((await format(result, { outputType: "err" })).output);

// With a TypeScript that it doesn't support, the cruiser reads nothing and reports no fault.
if (result.summary.totalCruised === 0) throw new Error("No module was checked");
process.exit(result.summary.error > 0 ? 1 : 0);
