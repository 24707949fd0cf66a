/** A request that failed. The message is a sentence to show; the status is 0 if no answer came. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

export type Requester = (path: string, init?: RequestInit) => Promise<Response>;

export function requester(base: string, key: string): Requester {
  return (path, init) => {
    const headers = new Headers(init?.headers);
    headers.set("authorization", `Bearer ${encodeURIComponent(key)}`);
    return fetch(base + path, { ...init, headers });
  };
}

export async function succeeded(request: Promise<Response>): Promise<Response> {
  const response = await request.catch(() => {
    throw new ApiError(0, "The server can't be reached. Check your connection and try again.");
  });
  if (response.ok) return response;
  // A proxy in between answers with pages of its own.
  const body: { error?: string; code?: string } = await response.json().catch(() => ({}));
  throw new ApiError(response.status, body.error ?? `The server answered ${response.status}. Try again.`, body.code);
}

export async function answerTo<Answer>(request: Promise<Response>): Promise<Answer> {
  return (await succeeded(request)).json();
}

export async function fileFrom(request: Promise<Response>): Promise<Blob> {
  return (await succeeded(request)).blob();
}

export function withJson(method: "POST" | "PATCH", body: object): RequestInit {
  return { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
}
