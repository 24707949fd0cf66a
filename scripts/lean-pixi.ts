import type { Plugin } from "vite";

const STAND_IN = "\0pixi-for-react";

/** `@pixi/react` names these two only to test for the one and to set the other's defaults. */
const SOURCE = `
export { Application, Container, Filter, extensions } from "pixi.js";
export const Graphics = { [Symbol.hasInstance]: (instance) => instance.renderPipeId === "graphics" };
export const TextStyle = { defaultTextStyle: {} };
`;

/** `pixi.js/unsafe-eval` gives the one to the other. */
const NO_PARTICLES = "export class ParticleBuffer {}; export function generateParticleUpdatePolyfill() {}";

/** Leaves Pixi's vector graphics, text, sprite sheets, masks, particles and video out of the script: the board uses none. */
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
      filter: {
        id: /^\0pixi-for-react$|pixi\.js\/lib\/((spritesheet|rendering)\/init|.*\/(ParticleBuffer|generateParticleUpdatePolyfill))\.mjs$/,
      },
      handler: (id) => (id === STAND_IN ? SOURCE : id.endsWith("/init.mjs") ? "" : NO_PARTICLES),
    },
  };
}
