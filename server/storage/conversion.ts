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

const noteOfVersion1 = z.looseObject({ text: z.string() });
const settingsOfVersion1 = z.looseObject({ showing: z.string() });

/** A note becomes a pinned page, and the picture that was being shown a handout. */
const withPages: Conversion = (records) =>
  records.flatMap((record) => {
    const pageOf = (id: string, page: object, text: string): StoredRecord[] => [
      { collection: "pages", id, after: { title: "", everyone: "none", seats: {}, ...page } },
      { collection: "pageTexts", id, after: { text } },
    ];
    const note = record.collection === "notes" && noteOfVersion1.safeParse(record.after).data;
    if (note) {
      const { text, ...pin } = note;
      return [{ ...record, after: { ...pin, page: record.id } }, ...pageOf(record.id, { mapNote: true }, text)];
    }
    const stored = record.collection === "settings" && settingsOfVersion1.safeParse(record.after).data;
    if (!stored) return record;
    const { showing, ...settings } = stored;
    const handout = { title: "Handout", everyone: "read", shown: { at: 1, to: "all" } };
    return [{ ...record, after: settings }, ...pageOf(showing, handout, `![](picture:${showing})`)];
  });

/** By the version that they lead to. */
const CONVERSIONS: Readonly<Record<number, readonly Conversion[]>> = {
  2: [(records) => records.filter(({ collection }) => collection !== "whispers"), withPlacesInTheRound, withPages],
};

/** The records of version `from`, from a table's file or an export, in the shapes of version `to`. */
export function convertRecords(records: readonly StoredRecord[], from: number, to: number): readonly StoredRecord[] {
  return Object.entries(CONVERSIONS)
    .flatMap(([version, conversions]) => (from < Number(version) && Number(version) <= to ? conversions : []))
    .reduce((converted, convert) => convert(converted), records);
}
