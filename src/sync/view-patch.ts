import { VIEW_COLLECTIONS, type ViewRecords, type ViewWrite } from "../table/view/records";
import { Packer, Unpacker } from "./packing";
import { formOf } from "./record-forms";

export interface ViewPatch {
  /** These are all the records that there are. */
  readonly whole: boolean;
  readonly writes: readonly ViewWrite[];
}

/** The low bits of an entry's first number. Above them is its collection. */
const [REMOVED, NEW_SCENE, ID_AFTER_SCENE, FLAGS] = [1, 2, 4, 8];

/** Small enough that a move needs no compression on each socket. */
export function encodePatch({ whole, writes }: ViewPatch): Uint8Array {
  const out = new Packer();
  out.count(Number(whole));
  let lastScene = "";
  const last = new Map<keyof ViewRecords, unknown>();
  for (const { collection, id, after } of writes) {
    const form = after && formOf(collection);
    const scene = form ? (after as { scene: string }).scene : lastScene;
    const flags =
      (after ? 0 : REMOVED) | (scene === lastScene ? 0 : NEW_SCENE) | (id.startsWith(scene) ? ID_AFTER_SCENE : 0);
    out.count(VIEW_COLLECTIONS.indexOf(collection) * FLAGS + flags);
    if (flags & NEW_SCENE) out.text(scene);
    out.text(flags & ID_AFTER_SCENE ? id.slice(scene.length) : id);
    if (form) form.pack(out, after, id, last.get(collection));
    else if (after) out.fields(after);
    if (after) last.set(collection, after);
    lastScene = scene;
  }
  return out.finish();
}

export function decodePatch(bytes: Uint8Array): ViewPatch {
  const from = new Unpacker(bytes);
  const whole = from.count() === 1;
  const writes: ViewWrite[] = [];
  const last = new Map<keyof ViewRecords, unknown>();
  let scene = "";
  while (!from.done) {
    const head = from.count();
    const collection = VIEW_COLLECTIONS[Math.floor(head / FLAGS)];
    if (head & NEW_SCENE) scene = from.text();
    const id = (head & ID_AFTER_SCENE ? scene : "") + from.text();
    const after =
      head & REMOVED
        ? undefined
        : (formOf(collection)?.unpack(from, scene, id, last.get(collection)) ?? from.fields() ?? {});
    if (after) last.set(collection, after);
    writes.push({ collection, id, after } as ViewWrite);
  }
  return { whole, writes };
}
