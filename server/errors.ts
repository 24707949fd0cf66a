import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { ZodError } from "zod";
import { isRefusal, type Refusal } from "../src/refusal";
import { statusOf } from "./pictures/refusals";
import { storageFault } from "./storage/faults";

/** A redirect to the same address, which a browser follows by itself with the same request. */
export const ASK_AGAIN = 307;

export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

/** One sentence on what is wrong with some input, and where. */
export function firstFault(error: ZodError): string {
  const [{ path, message }] = error.issues;
  return `${message}${path.length > 0 ? ` (${path.join(".").slice(0, 100)})` : ""}.`;
}

export function unlessRefused<Result>(result: Result | Refusal): Result {
  if (isRefusal(result)) throw new HttpError(statusOf(result), result.message, result.code);
  return result;
}

function explain(error: FastifyError, request: FastifyRequest): [status: number, message: string] {
  if (error instanceof ZodError) return [400, firstFault(error)];
  if (error instanceof HttpError) return [error.statusCode, error.message];
  if (error.statusCode && error.statusCode < 500) return [error.statusCode, error.message];
  request.log.error({ err: error, route: request.routeOptions?.url }, "A request failed");
  const fault = storageFault(error);
  return fault ? [503, fault] : [500, "The server couldn't do that. Its log has the details."];
}

/** Every failure is answered as `{"error": SENTENCE}`, with a `code` if it is a refusal. */
export function answerError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const [status, message] = explain(error, request);
  if (status === ASK_AGAIN) reply.header("location", request.url);
  reply.code(status).send({ error: message, code: error instanceof HttpError ? error.code : undefined });
}
