// Each folder may import only those before it.
const LAYERS = [
  "map",
  "los",
  "tokens",
  "rules",
  "table",
  "tactics",
  "formats",
  "tracing",
  "sync",
  "client",
  "board",
  "ui",
];
const PURE = "^src/([a-z]+\\.ts$|(map|los|tokens|rules|table|tactics|formats|tracing)/)";
const GAME_FOLDERS = "^src/rules/(ultramicrolite20|rank20|icosahedron)/";
const packages = (names) => `node_modules/(${names})/`;
const DRAWING = "pixi\\.js|@pixi/[^/]+|pixi-viewport|react|react-dom|react-aria-components|lucide-react";

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, i) =>
      forbid(`${layer}-imports-down`, { path: `^src/${layer}/` }, { path: `^src/(${LAYERS.slice(i + 1).join("|")})/` }),
    ),
    forbid("src-imports-server", { path: "^src/" }, { path: "^(server|tests|bench|scripts)/" }),
    forbid("server-imports-browser", { path: "^server/" }, { path: "^src/(client|board|ui)/" }),
    forbid(
      "sql-outside-storage",
      { path: "^server/", pathNot: "^server/storage/" },
      { path: ["^server/storage/database", packages("libsql")] },
    ),
    forbid("src-imports-node", { path: "^src/" }, { dependencyTypes: ["core"] }),
    forbid("pure-imports-sync", { path: PURE }, { path: packages("yjs|y-[^/]+|ws|zustand") }),
    forbid("draws-too-low", { path: "^src/", pathNot: "^src/(board/|ui/|main)" }, { path: packages(DRAWING) }),
    forbid("rules-import-geometry", { path: "^src/rules/" }, { path: "^src/(los|tokens|map/(?!rules))" }),
    forbid("board-imports-rules", { path: "^src/board/" }, { path: "^src/rules/" }),
    forbid("game-named-outside", { pathNot: [GAME_FOLDERS, "^src/rules/registry"] }, { path: GAME_FOLDERS }),
    forbid("game-imports-game", { path: GAME_FOLDERS }, { path: GAME_FOLDERS, pathNot: "^src/rules/$1/" }),
    // The table holds its indexes, and they name its type.
    forbid("cycle", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "\\.(test|testkit)\\.tsx?$" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
