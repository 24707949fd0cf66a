import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { logQuerySchema, markdownTitle, markdownWriter } from "../../src/table/chat/reading";
import type { LogLine } from "../../src/table/log";
import { HttpError } from "../errors";
import { SERVER_LIMITS } from "../limits";
import type { Services } from "./services";

const LINES_PER_CHUNK = 1_000;

const pageSchema = logQuerySchema.extend({ before: z.coerce.number().default(Number.MAX_SAFE_INTEGER) });
const exportSchema = logQuerySchema.extend({ zone: z.string().max(64).default("UTC") });

function writerIn(zone: string): (line: LogLine) => string {
  try {
    return markdownWriter(zone);
  } catch {
    throw new HttpError(400, `There is no time zone called "${zone}".`);
  }
}

/** Under `/api/tables/:tableId`: the log, as far as the caller's seat may read it. */
export function logRoutes(app: FastifyInstance, { access }: Services): void {
  app.get("/log", async (request) => {
    const { room, seat, borrowed } = access.requireViewer(request);
    const { before, ...query } = pageSchema.parse(request.query);
    if (!query.only && !query.search) return room.log.before(seat.id, before, SYNC_LIMITS.logPageLines, borrowed);
    const lines: LogLine[] = [];
    for await (const line of room.log.matching(seat, before, query, borrowed)) {
      if (lines.push(line) === SYNC_LIMITS.logPageLines) break;
    }
    return lines.reverse();
  });

  app.get(
    "/log/markdown",
    { config: { rateLimit: { max: SERVER_LIMITS.copiesPerMinute } } },
    async (request, reply) => {
      const { room, seat, borrowed } = access.requireViewer(request);
      const { zone, ...query } = exportSchema.parse(request.query);
      const write = writerIn(zone);
      const lines: LogLine[] = [];
      for await (const line of room.log.matching(seat, Number.MAX_SAFE_INTEGER, query, borrowed)) lines.push(line);
      async function* chunks(): AsyncGenerator<string> {
        yield markdownTitle(room.table.settings.name);
        for (; lines.length > 0; await setImmediate())
          yield lines.splice(-LINES_PER_CHUNK).reverse().map(write).join("");
      }
      return reply
        .type("text/markdown; charset=utf-8")
        .header("content-disposition", 'attachment; filename="log.md"')
        .send(Readable.from(chunks()));
    },
  );
}
