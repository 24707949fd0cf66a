import { z } from "zod";

/** A record as some version stored it. One from an export has not been checked yet. */
export interface StoredRecord {
  readonly collection: string;
  readonly id: string;
  readonly after: unknown;
}

/** It is given all of a table's records, so that one may depend on another, and passes on those that it doesn't know. */
type Conversion = (records: readonly StoredRecord[]) => readonly StoredRecord[];

const encounterOfVersion1 = z.looseObject({
  turn: z.string().optional(),
  order: z.array(z.looseObject({ token: z.string() })),
});

/** An encounter says who is still to act. What is timed keeps its rounds, which count on from the present turn. */
const withPlacesInTheRound: Conversion = (records) =>
  records.map((record) => {
    const stored = record.collection === "encounters" && encounterOfVersion1.safeParse(record.after).data;
    if (!stored) return record;
    const { roundsEnded: _, ...encounter } = stored;
    const current = encounter.order.findIndex(({ token }) => token === encounter.turn);
    const order = encounter.order.map((entry, index) => ({ ...entry, waiting: index > current }));
    return { ...record, after: { ...encounter, id: record.id, order, durations: [] } };
  });

/** By the version that they lead to. */
const CONVERSIONS: Readonly<Record<number, readonly Conversion[]>> = {
  2: [(records) => records.filter(({ collection }) => collection !== "whispers"), withPlacesInTheRound],
};

/** The records of version `from`, from a table's file or an export, in the shapes of version `to`. */
export function convertRecords(records: readonly StoredRecord[], from: number, to: number): readonly StoredRecord[] {
  return Object.entries(CONVERSIONS)
    .flatMap(([version, conversions]) => (from < Number(version) && Number(version) <= to ? conversions : []))
    .reduce((converted, convert) => convert(converted), records);
}
