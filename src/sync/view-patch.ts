import { fromBase64, toBase64 } from "lib0/buffer";
import type { TerrainKind, WallKind } from "../map/scene";
import type { Write } from "../table/records";
import { type TokenView, VIEW_COLLECTIONS, type ViewRecords } from "../table/view/records";
import { Packer, Unpacker } from "./packing";

export type ViewWrite = Write<ViewRecords>;

export interface ViewPatch {
  /** These are all the records that there are. */
  readonly whole: boolean;
  readonly writes: readonly ViewWrite[];
}

/**
 * A short form for a record that a move sends by the dozen. Its scene travels apart. Words stay words, so that a search
 * of a player's traffic for a secret would find it.
 */
interface Form<Value> {
  pack(out: Packer, value: Value, id: string): void;
  unpack(from: Unpacker, scene: string, id: string): Value;
}

const PLAIN_TOKEN: Partial<TokenView> = {
  elevation: 0,
  hidden: false,
  size: 1,
  hero: false,
  flying: false,
  down: false,
  rateBonus: 0,
  small: false,
  heavyArmor: false,
};

const FORMS: { readonly [Name in keyof ViewRecords]?: Form<ViewRecords[Name]> } = {
  walls: {
    pack(out, { scene: _, from, to, kind, door, ...rest }, id) {
      out.point(from);
      out.point(to);
      out.text(kind === "wall" ? "" : kind);
      out.count(Number(door === id));
      out.fields(door === id || door === undefined ? rest : { door, ...rest });
    },
    unpack(from, scene, id) {
      const wall = { scene, from: from.point(), to: from.point(), kind: (from.text() || "wall") as WallKind };
      return Object.assign(wall, from.count() ? { door: id } : undefined, from.fields());
    },
  },
  terrain: {
    pack(out, { at, kind }) {
      out.point(at);
      out.text(kind);
    },
    unpack: (from, scene) => ({ scene, at: from.point(), kind: from.text() as TerrainKind }),
  },
  fog: {
    pack: (out, { cells }) => out.bytes(fromBase64(cells)),
    unpack: (from, scene) => ({ scene, cells: toBase64(from.bytes()) }),
  },
  sight: {
    pack: (out, { outlines }) => out.bytes(fromBase64(outlines)),
    unpack: (from, scene) => ({ scene, outlines: toBase64(from.bytes()) }),
  },
  tokens: {
    pack(out, { id: _id, scene: _scene, ...rest }) {
      const isPlain = ([name, value]: [string, unknown]): boolean => PLAIN_TOKEN[name as keyof TokenView] === value;
      out.fields(Object.fromEntries(Object.entries(rest).filter((field) => !isPlain(field))));
    },
    unpack: (from, scene, id) => Object.assign({ id, scene }, PLAIN_TOKEN, from.fields<TokenView>()),
  },
};

function formOf(collection: keyof ViewRecords): Form<unknown> | undefined {
  return FORMS[collection] as Form<unknown> | undefined;
}

/** The low bits of an entry's first number. Above them is its collection. */
const [REMOVED, NEW_SCENE, ID_AFTER_SCENE, FLAGS] = [1, 2, 4, 8];

/** Small enough that a move needs no compression, which would cost more than all else that sends it. */
export function encodePatch({ whole, writes }: ViewPatch): Uint8Array {
  const out = new Packer();
  out.count(Number(whole));
  let lastScene = "";
  for (const { collection, id, after } of writes) {
    const form = after && formOf(collection);
    const scene = form ? (after as { scene: string }).scene : lastScene;
    const flags =
      (after ? 0 : REMOVED) | (scene === lastScene ? 0 : NEW_SCENE) | (id.startsWith(scene) ? ID_AFTER_SCENE : 0);
    out.count(VIEW_COLLECTIONS.indexOf(collection) * FLAGS + flags);
    if (flags & NEW_SCENE) out.text(scene);
    out.text(flags & ID_AFTER_SCENE ? id.slice(scene.length) : id);
    if (form) form.pack(out, after, id);
    else if (after) out.fields(after);
    lastScene = scene;
  }
  return out.finish();
}

export function decodePatch(bytes: Uint8Array): ViewPatch {
  const from = new Unpacker(bytes);
  const whole = from.count() === 1;
  const writes: ViewWrite[] = [];
  let scene = "";
  while (!from.done) {
    const head = from.count();
    const collection = VIEW_COLLECTIONS[Math.floor(head / FLAGS)];
    if (head & NEW_SCENE) scene = from.text();
    const id = (head & ID_AFTER_SCENE ? scene : "") + from.text();
    const after = head & REMOVED ? undefined : (formOf(collection)?.unpack(from, scene, id) ?? from.fields() ?? {});
    writes.push({ collection, id, after } as ViewWrite);
  }
  return { whole, writes };
}
