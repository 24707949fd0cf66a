import { expect, it } from "vitest";
import { libraryFault, nodeFault } from "./requirements.js";

it("names the Node that is needed to those that can't build or run it", () => {
  const versions = ["18.20.4", "20.18.3", "20.19.0", "21.7.3", "22.0.0", "22.11.0", "22.12.0", "24.1.0"];
  expect(versions.filter((version) => !nodeFault(version))).toEqual(["20.19.0", "22.12.0", "24.1.0"]);
  expect(nodeFault("22.11.0")).toMatch(/22\.12 or later.*this is 22\.11\.0/);
});

it("names what Windows lacks, and leaves other errors alone", () => {
  const message =
    "The specified module could not be found.\r\n\\\\?\\C:\\node_modules\\@libsql\\win32-x64-msvc\\index.node";
  const unloaded = { code: "ERR_DLOPEN_FAILED", message };
  const missing = { code: "MODULE_NOT_FOUND", message: "Cannot find module '@libsql/win32-arm64-msvc'" };
  expect(libraryFault(unloaded, { platform: "win32", arch: "x64" })).toMatch(/Visual C\+\+/);
  expect(libraryFault(missing, { platform: "win32", arch: "arm64" })).toMatch(/x64 build of Node/);
  expect(libraryFault(unloaded, { platform: "linux", arch: "x64" })).toBeUndefined();
  expect(libraryFault(new Error("Port 1 is taken."), { platform: "win32", arch: "x64" })).toBeUndefined();
});
