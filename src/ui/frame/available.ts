import type { Action } from "../feature";

export function isAvailable(action: Action): boolean {
  return action.available?.() ?? true;
}
