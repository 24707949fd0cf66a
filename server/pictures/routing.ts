import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import pLimit, { type LimitFunction } from "p-limit";
import { ZodError } from "zod";
import { isRefusal, type Refusal, refuse } from "../../src/refusal";
import type { Role } from "../../src/sync/http";
import type { Table } from "../../src/table/table";
import type { Access } from "../http/access";
import { BUSY, onDisk, statusOf } from "./refusals";

export interface Call {
  readonly tableId: string;
  readonly table: Table;
  readonly seatId: string;
  readonly role: Role;
  /** Names the seat among those of all tables. */
  readonly owner: string;
  readonly request: FastifyRequest;
  readonly reply: FastifyReply;
}

const ROLES: Record<"seats" | "people" | "gms", readonly Role[]> = {
  seats: ["gm", "player", "display"],
  people: ["gm", "player"],
  gms: ["gm"],
};

/** Declares a route of a table. `answer` gives the body, or a refusal. */
export type Route = (
  method: "GET" | "POST" | "PUT",
  path: string,
  who: keyof typeof ROLES,
  answer: (call: Call) => Promise<unknown>,
) => void;

const NO_KEY = refuse("no-key", "This link no longer works. Ask for a new one.");
export const GM_ONLY = refuse("gm-only", "Only a GM can do that.");

export function router(app: FastifyInstance, access: Access): Route {
  return (method, path, who, answer) => {
    const answered = async (request: FastifyRequest, reply: FastifyReply): Promise<unknown> => {
      const viewer = access.viewer(request);
      if (!viewer) return NO_KEY;
      const [{ id: tableId, table }, { id: seatId, role }] = [viewer.room, viewer.seat];
      if (!ROLES[who].includes(role)) return GM_ONLY;
      try {
        return await onDisk(() =>
          answer({ tableId, table, seatId, role, owner: `${tableId}/${seatId}`, request, reply }),
        );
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
