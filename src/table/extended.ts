/**
 * As `{ ...base, ...more }`, for objects made by the hundred. Node 20 gives each one that a spread begins and a new
 * field follows a hidden class of its own, which doubles its size and slows all code that reads it.
 */
export function extended<Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More {
  return Object.assign({}, base, more);
}
