import type { Plugin } from "vite";

const STAND_IN = "\0pixi-for-react";

/** `@pixi/react` names these two only to test for the one and to set the other's defaults. */
const SOURCE = `
export { Application, Container, Filter, extensions } from "pixi.js";
export const Graphics = { [Symbol.hasInstance]: (instance) => instance.renderPipeId === "graphics" };
export const TextStyle = { defaultTextStyle: {} };
`;

/** Leaves Pixi's vector graphics, text and sprite sheets out of a player's first script: the board draws with none. */
export function leanPixi(): Plugin {
  return {
    name: "lean-pixi",
    enforce: "pre",
    apply: "build",
    resolveId: {
      filter: { id: /^pixi\.js$/ },
      handler: (_id, importer) => (importer?.includes("/@pixi/react/") ? STAND_IN : undefined),
    },
    load: {
      filter: { id: /^\0pixi-for-react$|pixi\.js\/lib\/spritesheet\/init\.mjs$/ },
      handler: (id) => (id === STAND_IN ? SOURCE : ""),
    },
  };
}
