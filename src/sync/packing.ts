import { deflateSync, inflateSync } from "fflate";
import {
  createDecoder,
  hasContent,
  readTailAsUint8Array,
  readVarUint,
  readVarUint8Array,
  StringDecoder,
} from "lib0/decoding";
import {
  createEncoder,
  StringEncoder,
  toUint8Array,
  writeUint8Array,
  writeVarUint,
  writeVarUint8Array,
} from "lib0/encoding";
import type { Point } from "../map/units";
import { STEPS_PER_SPACE } from "../table/sight/records";

/** The edges of far-reaching fog repeat themselves. Fewer bytes of numbers aren't worth the time. */
const DEFLATED_PAST = 1_024;

/** How a coordinate travels, in the low bits of its first number. */
const COORDINATE = { whole: 0, steps: 1, text: 2 } as const;

/** Writes numbers and text apart, so that the reader decodes all the text at once. */
export class Packer {
  private readonly numbers = createEncoder();
  private readonly texts = new StringEncoder();

  count(value: number): void {
    writeVarUint(this.numbers, value);
  }

  /** It must be well formed, as ids and JSON are. */
  text(value: string): void {
    this.texts.write(value);
  }

  bytes(value: Uint8Array): void {
    writeVarUint8Array(this.numbers, value);
  }

  point([x, y]: Point): void {
    this.coordinate(x);
    this.coordinate(y);
  }

  /** Costs a byte if it is empty. */
  fields(value: object): void {
    const json = JSON.stringify(value);
    this.text(json === "{}" ? "" : json);
  }

  finish(): Uint8Array {
    const all = createEncoder();
    writeVarUint8Array(all, this.texts.toUint8Array());
    const numbers = toUint8Array(this.numbers);
    const deflated = numbers.length > DEFLATED_PAST;
    writeVarUint(all, deflated ? numbers.length : 0);
    writeUint8Array(all, deflated ? deflateSync(numbers, { level: 1, mem: 0 }) : numbers);
    return toUint8Array(all);
  }

  private coordinate(value: number): void {
    const steps = value * STEPS_PER_SPACE;
    if (value >= 0 && Number.isInteger(value)) this.count(value * 4 + COORDINATE.whole);
    else if (value >= 0 && Number.isInteger(steps)) this.count(steps * 4 + COORDINATE.steps);
    else {
      this.count(COORDINATE.text);
      this.text(String(value));
    }
  }
}

/** Reads what a `Packer` wrote, in the same order. */
export class Unpacker {
  private readonly numbers: ReturnType<typeof createDecoder>;
  private readonly texts: StringDecoder;

  constructor(packed: Uint8Array) {
    const all = createDecoder(packed);
    this.texts = new StringDecoder(readVarUint8Array(all));
    const inflatedLength = readVarUint(all);
    const numbers = readTailAsUint8Array(all);
    this.numbers = createDecoder(
      inflatedLength ? inflateSync(numbers, { out: new Uint8Array(inflatedLength) }) : numbers,
    );
  }

  get done(): boolean {
    return !hasContent(this.numbers);
  }

  count(): number {
    return readVarUint(this.numbers);
  }

  text(): string {
    return this.texts.read();
  }

  bytes(): Uint8Array {
    return readVarUint8Array(this.numbers);
  }

  point(): Point {
    return [this.coordinate(), this.coordinate()];
  }

  fields<Fields>(): Fields | undefined {
    const json = this.text();
    return json ? JSON.parse(json) : undefined;
  }

  private coordinate(): number {
    const first = this.count();
    const form = first % 4;
    if (form === COORDINATE.text) return Number(this.text());
    return (first - form) / 4 / (form === COORDINATE.steps ? STEPS_PER_SPACE : 1);
  }
}
