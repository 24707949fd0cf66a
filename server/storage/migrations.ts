import * as Y from "yjs";
import { convertRecords } from "./conversion";
import type { Database } from "./database";
import { StoredDataError } from "./faults";

export type Migration = (database: Database) => void;

function convertFile(database: Database, to: number): void {
  const records = database
    .rows<[string, string]>("SELECT name, value FROM records ORDER BY rowid")
    .map(([name, value]) => {
      const slash = name.indexOf("/");
      return { collection: name.slice(0, slash), id: name.slice(slash + 1), after: JSON.parse(value) };
    });
  // Of the layout, only the notes have changed their shape.
  const layout = new Y.Doc();
  for (const [update] of database.rows<[Uint8Array]>("SELECT bytes FROM updates WHERE document = 'layout'")) {
    Y.applyUpdate(layout, update);
  }
  const notes = layout.getMap("notes");
  for (const [id, after] of notes) records.push({ collection: "notes", id, after });
  layout.on("update", (update) => database.run("INSERT INTO updates VALUES ('layout', ?)", update));

  database.exec("DELETE FROM records");
  for (const { collection, id, after } of convertRecords(records, to - 1, to)) {
    if (collection === "notes") notes.set(id, after);
    else database.run("INSERT INTO records VALUES (?, ?)", `${collection}/${id}`, JSON.stringify(after));
  }
}

/** Each takes a table's file up by one format version. A new one needs a fixture in `tests/fixtures/format`. */
export const MIGRATIONS: readonly Migration[] = [
  (database) =>
    database.exec(`
      CREATE TABLE file.records (name TEXT PRIMARY KEY, value TEXT NOT NULL);
      CREATE TABLE file.updates (document TEXT NOT NULL, bytes BLOB NOT NULL);
      CREATE INDEX file.updates_by_document ON updates (document);
      CREATE TABLE file.log (position INTEGER PRIMARY KEY, for_players INTEGER NOT NULL, entry TEXT NOT NULL);
      CREATE INDEX file.log_for_players ON log (position) WHERE for_players;
      CREATE TABLE file.commands (
        at INTEGER PRIMARY KEY, id TEXT NOT NULL, seat TEXT NOT NULL, reply TEXT NOT NULL, deed TEXT
      );
      CREATE TABLE file.keys (key TEXT PRIMARY KEY, role TEXT NOT NULL, seat TEXT, reads_from INTEGER NOT NULL);
    `),
  (database) => {
    database.exec("CREATE TABLE file.journal (at INTEGER PRIMARY KEY, id TEXT NOT NULL, step TEXT NOT NULL)");
    database.exec("CREATE INDEX file.journal_by_id ON journal (id); ALTER TABLE file.commands DROP COLUMN deed");
    database.exec(`
      CREATE TABLE file.log_readers (reader TEXT, position INTEGER, PRIMARY KEY (reader, position)) WITHOUT ROWID;
      UPDATE log SET for_players = 0 WHERE for_players AND NOT EXISTS
        (SELECT 1 FROM json_each(entry, '$.versions') WHERE value ->> '$.audience.seats' = 'all');
      INSERT OR IGNORE INTO log_readers
        SELECT seat.value, position FROM log, json_each(entry, '$.versions') version,
          json_each(version.value, '$.audience.seats') seat WHERE NOT for_players
        UNION SELECT '*', position FROM log, json_each(entry, '$.versions')
          WHERE NOT for_players AND value ->> '$.audience.gm';
    `);
    convertFile(database, 2);
  },
];

export const FORMAT_VERSION = MIGRATIONS.length;

export function versionOf(database: Database, known = FORMAT_VERSION): number {
  const version = database.value<number>("PRAGMA file.user_version") ?? 0;
  if (version > known) {
    throw new StoredDataError("A newer version of Sightline saved this table. Upgrade the server to open it.");
  }
  return version;
}

/** All the steps that are due, or none. */
export function migrate(database: Database, migrations = MIGRATIONS): void {
  const due = migrations.slice(versionOf(database, migrations.length));
  if (due.length === 0) return;
  database.transaction(() => {
    for (const migration of due) migration(database);
    database.exec(`PRAGMA file.user_version = ${migrations.length}`);
  });
}
