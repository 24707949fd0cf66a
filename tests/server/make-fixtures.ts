import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FORMAT_VERSION } from "../../server/storage/migrations";
import { TestApp } from "./server.testkit";

// Opens the version 1 fixture with this build, and keeps a snapshot and an export of it as the present version's.
const FIXTURES = "tests/fixtures/format";
const ID = "0123456789abcdef";

const server = await new TestApp().start();
copyFileSync(`${FIXTURES}/1.sqlite`, join(server.data, "tables", `${ID}.sqlite`));
const table = server.host.table(ID);
await table.takeSnapshot();
const snapshots = join(server.data, "snapshots", ID);
copyFileSync(join(snapshots, readdirSync(snapshots)[0]), `${FIXTURES}/${FORMAT_VERSION}.sqlite`);
const exported = await table.exportFile();
writeFileSync(`${FIXTURES}/${FORMAT_VERSION}.sightline`, new Uint8Array(await exported.arrayBuffer()));
await server.remove();
