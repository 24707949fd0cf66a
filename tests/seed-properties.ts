import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.SIGHTLINE_SEED ?? 7420) });
