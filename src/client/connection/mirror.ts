import { Records, type Write } from "../../table/records/records";

/** One `Records` that follows several others, which can be swapped in a single step. */
export class Mirror<Shape> {
  readonly records = new Records<Shape>();
  private readonly sources = new Map<Records<Shape>, () => void>();

  /** The sources hold parts of `Shape`, and no two of them the same record. */
  follow(parts: readonly object[]): void {
    const wanted = parts as readonly Records<Shape>[];
    const left = [...this.sources.keys()].filter((source) => !wanted.includes(source));
    const joined = wanted.filter((source) => !this.sources.has(source));
    for (const source of left) {
      this.sources.get(source)?.();
      this.sources.delete(source);
    }
    for (const source of joined) {
      this.sources.set(
        source,
        source.subscribe((changes) => this.records.apply(changes)),
      );
    }
    const removals = left
      .flatMap((source) => [...source.everything()])
      .filter(({ collection, id }) => !wanted.some((source) => source.all(collection).has(id)))
      .map((write): Write<Shape> => ({ ...write, after: undefined }));
    this.records.apply([...removals, ...joined.flatMap((source) => [...source.everything()])]);
  }
}
