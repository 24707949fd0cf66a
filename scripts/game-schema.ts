// Rewrites games/game.schema.json. A test fails when it is out of date.
import { writeFileSync } from "node:fs";
import { gameJsonSchema } from "../src/rules/file/schema";

writeFileSync("games/game.schema.json", `${JSON.stringify(gameJsonSchema(), null, 2)}\n`);
