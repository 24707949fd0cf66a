import equal from "fast-deep-equal";
import { fromBase64, toBase64 } from "lib0/buffer";
import type { TerrainKind, WallKind } from "../map/scene";
import type { TokenView, ViewRecords } from "../table/view/records";
import type { Packer, Unpacker } from "./packing";

/**
 * A short form for a record that a move sends by the dozen. Its scene travels apart. Words stay words, so that a search
 * of a player's traffic for a secret would find it.
 */
interface Form<Value> {
  /** `last` is the record of its kind before it in the patch. */
  pack(out: Packer, value: Value, id: string, last?: Value): void;
  unpack(from: Unpacker, scene: string, id: string, last?: Value): Value;
}

const PLAIN_TOKEN: Partial<TokenView> = {
  elevation: 0,
  hidden: false,
  look: {},
  conditions: [],
  size: 1,
  hero: false,
  flying: false,
  down: false,
  rateBonus: 0,
  small: false,
  heavyArmor: false,
};

/** What a token is taken to be, unless its fields say otherwise. Monsters come in bands. */
function likelyToken(id: string, scene: string, last?: TokenView): Partial<TokenView> {
  return { id, scene, side: last?.side, tracks: last?.tracks, ...PLAIN_TOKEN };
}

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
    pack(out, { at, kind }, _id, last) {
      out.point(at);
      out.text(kind === last?.kind ? "" : kind);
    },
    unpack: (from, scene, _id, last) => ({ scene, at: from.point(), kind: (from.text() || last?.kind) as TerrainKind }),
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
    pack(out, token, id, last) {
      const likely = likelyToken(id, token.scene, last);
      const notable: Record<string, unknown> = {};
      for (const name of Object.keys(token) as (keyof TokenView)[]) {
        if (!equal(token[name], likely[name])) notable[name] = token[name];
      }
      out.fields(notable);
    },
    unpack: (from, scene, id, last) => Object.assign(likelyToken(id, scene, last), from.fields<TokenView>()),
  },
};

export function formOf(collection: keyof ViewRecords): Form<unknown> | undefined {
  return FORMS[collection] as Form<unknown> | undefined;
}
