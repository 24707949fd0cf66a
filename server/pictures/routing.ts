import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import pLimit, { type LimitFunction } from "p-limit";
import { ZodError } from "zod";
import { isRefusal, type Refusal, refuse } from "../../src/refusal";
import type { Table } from "../../src/table/table";
import { BUSY, onDisk, statusOf } from "./refusals";

export interface Seated {
  readonly tableId: string;
  readonly table: Table;
  readonly seatId: string;
}

export type SeatOf = (request: FastifyRequest) => Seated | undefined | Promise<Seated | undefined>;

export interface Call extends Seated {
  /** Names the seat among those of all tables. */
  readonly owner: string;
  readonly request: FastifyRequest;
  readonly reply: FastifyReply;
}

/** Declares a route of a table. `answer` gives the body, or a refusal. */
export type Route = (
  method: "GET" | "POST" | "PUT",
  path: string,
  who: "seats" | "gms",
  answer: (call: Call) => Promise<unknown>,
) => void;

const NO_KEY = refuse("no-key", "This link no longer works. Ask for a new one.");
export const GM_ONLY = refuse("gm-only", "Only a GM can do that.");

export function router(app: FastifyInstance, seatOf: SeatOf): Route {
  return (method, path, who, answer) => {
    const answered = async (request: FastifyRequest, reply: FastifyReply): Promise<unknown> => {
      const seated = await seatOf(request);
      const seat = seated?.table.get("seats", seated.seatId);
      if (!seated || !seat) return NO_KEY;
      if (who === "gms" && seat.role !== "gm") return GM_ONLY;
      try {
        return await onDisk(() => answer({ ...seated, owner: `${seated.tableId}/${seat.id}`, request, reply }));
      } catch (error) {
        if (!(error instanceof ZodError)) throw error;
        const place = error.issues[0].path.join(".") || "body";
        return refuse("bad-request", `The request's ${place} is missing, or isn't what this route takes.`);
      }
    };
    app.route({
      method,
      url: `/api/tables/:tableId${path}`,
      // A screen is dozens of tiles, so these routes have a queue for each seat in place of a rate.
      config: { rateLimit: false },
      handler: async (request, reply) => {
        const body = await answered(request, reply.header("cache-control", "no-store"));
        if (!isRefusal(body)) return reply.send(body);
        return reply.code(statusOf(body)).send({ error: body.message, code: body.code });
      },
    });
  };
}

/** A short queue for each seat, ahead of work that all seats share, so that a flood delays only its sender. */
export class SeatQueues {
  private readonly queues = new Map<string, { readonly inTurn: LimitFunction; length: number }>();

  constructor(
    private readonly atOnce: number,
    private readonly most: number,
  ) {}

  async run<Result>(seat: string, work: () => Promise<Result>): Promise<Result | Refusal> {
    const queue = this.queues.get(seat) ?? { inTurn: pLimit(this.atOnce), length: 0 };
    if (queue.length >= this.most) return BUSY;
    this.queues.set(seat, queue);
    queue.length++;
    try {
      return await queue.inTurn(work);
    } finally {
      if (--queue.length === 0) this.queues.delete(seat);
    }
  }
}
