import { SCENE_LIMITS } from "../map/limits";
import { counted } from "../rules/rolls";

/** A remark about some things, or no remark if there were none. */
export function remarkOn(count: number, noun: string, sentence: (things: string) => string): string[] {
  return count > 0 ? [sentence(counted(count, noun))] : [];
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

export function withoutExtension(fileName: string): string {
  return baseName(fileName).replace(/\.\w+$/, "");
}

/** The name that a file gives its scene, cut to fit, or else the file's own. */
export function sceneName(given: string | null | undefined, fileName: string): string {
  const name = given?.trim() || withoutExtension(fileName).trim() || "Imported map";
  return name.slice(0, SCENE_LIMITS.nameLength).trim();
}
