import { type Refusal, refuse } from "../../refusal";
import { UPLOAD_LIMITS } from "../../sync/pictures";
import { ApiError, answerTo, withJson } from "../connection/http";
import type { Link } from "../link";

export type Requests = Pick<Link, "request">;

export interface Sending {
  /** Told how many more bytes have arrived. */
  readonly sent?: (bytes: number) => void;
  readonly signal?: AbortSignal;
}

const TRIES = 4;
const RETRY_MS = 1_000;
const LONG_TRY_MS = 30_000;

/** Turns a failed request into a refusal. */
export async function refusing<Result>(work: () => Promise<Result>): Promise<Result | Refusal> {
  try {
    return await work();
  } catch (error) {
    return refuse("failed", error instanceof ApiError ? error.message : "The connection was lost. Try again.");
  }
}

export function post<Answer>(link: Requests, path: string, json: object, signal?: AbortSignal): Promise<Answer> {
  return answerTo(link.request(path, { ...withJson("POST", json), signal }));
}

/** No answer came, or only a proxy's word that it got none. */
function isLost(error: unknown): boolean {
  return !(error instanceof ApiError) || [0, 502, 504].includes(error.status) || error.status >= 520;
}

/** Makes a request that is safe to repeat until it is answered. A try that lasted long, as an import can, isn't counted. */
export async function persistently<Answer>(ask: () => Promise<Response>, signal?: AbortSignal): Promise<Answer> {
  for (let failures = 0; ; ) {
    const start = performance.now();
    try {
      return await answerTo<Answer>(ask());
    } catch (error) {
      if (performance.now() - start < LONG_TRY_MS) failures++;
      if (failures === TRIES || signal?.aborted || !isLost(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, failures * RETRY_MS));
    }
  }
}

/** Sends a file in pieces, each tried again if the connection drops. Gives the upload's id. */
export async function upload(
  link: Requests,
  file: Blob & { name?: string },
  { sent, signal }: Sending = {},
): Promise<string> {
  const { id } = await post<{ id: string }>(link, "/uploads", { name: file.name ?? "", bytes: file.size }, signal);
  const headers = { "content-type": "application/octet-stream" };
  for (let at = 0; at < file.size; at += UPLOAD_LIMITS.pieceBytes) {
    const body = file.slice(at, at + UPLOAD_LIMITS.pieceBytes);
    await persistently(() => link.request(`/uploads/${id}?at=${at}`, { method: "PUT", headers, body, signal }), signal);
    sent?.(body.size);
  }
  return id;
}
