import { spawnSync } from "node:child_process";
import { installChromiumIfMissing } from "./chromium";

installChromiumIfMissing();
process.exit(spawnSync("npx playwright test", { shell: true, stdio: "inherit" }).status ?? 1);
