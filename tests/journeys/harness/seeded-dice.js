// Loaded before a journey's server, so that the journey meets the same dice every time. The product has no such switch.
import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import * as prng from "lib0/prng";

const generator = prng.create(Number(process.env.SIGHTLINE_SEED ?? 7420));
crypto.randomInt = (below) => prng.int32(generator, 0, below - 1);
syncBuiltinESMExports();
