/** A record as some version stored it. One from an export has not been checked yet. */
export interface StoredRecord {
  readonly collection: string;
  readonly id: string;
  readonly after: unknown;
}

/** It is given all of a table's records, so that one may depend on another, and passes on those that it doesn't know. */
type Conversion = (records: readonly StoredRecord[]) => readonly StoredRecord[];

/** By the version that they lead to. */
const CONVERSIONS: Readonly<Record<number, readonly Conversion[]>> = {
  2: [],
};

/** The records of version `from`, from a table's file or an export, in the shapes of version `to`. */
export function convertRecords(records: readonly StoredRecord[], from: number, to: number): readonly StoredRecord[] {
  return Object.entries(CONVERSIONS)
    .flatMap(([version, conversions]) => (from < Number(version) && Number(version) <= to ? conversions : []))
    .reduce((converted, convert) => convert(converted), records);
}
