// What Sightline needs of a machine. It is plain JavaScript, since it is also asked before anything is built.

/**
 * Why this Node won't do, if it won't. On the others, npm silently leaves out the bundler's binary.
 * @param {string} version
 * @returns {string | undefined}
 */
export function nodeFault(version) {
  const [major, minor] = version.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return undefined;
  return `Sightline needs Node 22.12 or later, or 20.19, and this is ${version}. Get it from https://nodejs.org, then try again.`;
}

/**
 * What to install, if an error is Windows failing to load the database library.
 * @param {Error & { code?: string }} error
 * @param {{ platform: string, arch: string }} system
 * @returns {string | undefined}
 */
export function libraryFault({ code, message }, { platform, arch }) {
  if (platform !== "win32" || !message.includes("libsql")) return undefined;
  if (arch !== "x64") return "On Windows, Sightline needs the x64 build of Node, which also runs on ARM machines.";
  if (code !== "ERR_DLOPEN_FAILED") return undefined;
  return "Sightline needs Microsoft's Visual C++ Redistributable. Install https://aka.ms/vs/17/release/vc_redist.x64.exe, then try again.";
}
