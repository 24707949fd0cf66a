import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import helmet from "@fastify/helmet";
import serveFiles from "@fastify/static";
import type { FastifyInstance } from "fastify";

/** Nothing here may ask for HTTPS, or a table on a LAN wouldn't load. */
export function addSecurityHeaders(app: FastifyInstance): void {
  app.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        imgSrc: ["'self'", "data:", "blob:"],
        workerSrc: ["'self'", "blob:"],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    strictTransportSecurity: false,
    // Over plain HTTP, browsers ignore these two and warn of it.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}

/** What the client's build calls itself. */
export function buildOf(clientFolder: string): string {
  return readFileSync(join(clientFolder, "build.txt"), "utf8").trim();
}

export async function pageRoutes(app: FastifyInstance, { root }: { root: string }): Promise<void> {
  const assets = join(root, "assets") + sep;
  await app.register(serveFiles, {
    root,
    index: false,
    preCompressed: true,
    cacheControl: false,
    setHeaders: (reply, path) => {
      // An asset's name changes with its content.
      reply.header("cache-control", path.startsWith(assets) ? "public, max-age=31536000, immutable" : "no-cache");
    },
  });
  for (const path of ["/", "/table/*"]) app.get(path, (_request, reply) => reply.sendFile("index.html"));
}
