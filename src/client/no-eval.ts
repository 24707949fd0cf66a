import { config } from "zod/v4/core";

// Or zod tries `eval` as it makes a schema, which the Content-Security-Policy forbids. So the page, and each worker
// that holds a schema, imports this first.
config({ jitless: true });
