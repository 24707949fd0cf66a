import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { ZodError } from "zod";
import { isRefusal, type Refusal } from "../../src/map/refusal";
import { firstFault } from "../first-fault";
import { statusOf } from "../pictures/refusals";
import { StoredDataError, storageFault } from "../storage/faults";

export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super(message);
  }
}

export function unlessRefused<Result>(result: Result | Refusal): Result {
  if (isRefusal(result)) throw new HttpError(statusOf(result), result.message);
  return result;
}

/** Every failure is answered as `{"error": SENTENCE}`. */
export function answerError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const answer = (status: number, message: string): void => void reply.code(status).send({ error: message });
  if (error instanceof ZodError) return answer(400, firstFault(error));
  if (error.statusCode && error.statusCode < 500) return answer(error.statusCode, error.message);
  if (error instanceof HttpError) return answer(error.statusCode, error.message);
  request.log.error({ err: error, route: request.routeOptions.url }, "A request failed");
  const fault = storageFault(error);
  if (!fault) return answer(500, "The server couldn't do that. Its log has the details.");
  answer(error instanceof StoredDataError || fault.includes("damaged") ? 503 : 507, fault);
}
