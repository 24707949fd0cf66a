// The baseline for a move: each update is written to disk, then passed to every socket.
import type { AddressInfo } from "node:net";
import Libsql from "libsql";
import { WebSocketServer } from "ws";

const database = new Libsql(process.argv[2]);
database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE updates (bytes BLOB)");
const insert = database.prepare("INSERT INTO updates VALUES (?)");

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
server.on("listening", () => process.send?.((server.address() as AddressInfo).port));
server.on("connection", (socket) =>
  socket.on("message", (update) => {
    insert.run([update]);
    for (const client of server.clients) client.send(update);
  }),
);
process.on("disconnect", () => process.exit());
