#!/usr/bin/env node
import { randomInt } from "node:crypto";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError, Option } from "commander";
import envPaths from "env-paths";
import { version } from "../package.json";
import { counted } from "../src/words";
import { libraryFault, nodeFault } from "./requirements.js";

// Each command imports its own code, so that `referee` doesn't wait for the server's.

function parsePort(text: string): number {
  if (!/^\d+$/.test(text.trim()) || Number(text) > 65_535)
    throw new InvalidArgumentError("A port is a number from 0 to 65535.");
  return Number(text);
}

function parsePublicUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    throw new InvalidArgumentError("It looks like https://table.example.org, with no path.");
  }
  return url.origin;
}

function parsePixels(text: string): number {
  if (!(Number(text) >= 1 && Number(text) <= 20_000)) throw new InvalidArgumentError("It is a number from 1 to 20000.");
  return Number(text);
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It is a whole number from ${least} to ${most}.`);
  };
}

function parseText(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError("It can't be empty.");
  return text;
}

function dataOption(): Option {
  return new Option("--data <folder>", "where tables are kept")
    .env("SIGHTLINE_DATA")
    .argParser(parseText)
    .default(envPaths("sightline", { suffix: "" }).data);
}

function oneLine(text: string): string {
  return `${text.trim().replace(/\s*\n\s*/g, " ")}\n`;
}

// A setting left blank in a service file or a compose file means the default.
for (const [name, value] of Object.entries(process.env)) {
  if (name.startsWith("SIGHTLINE_") && !value?.trim()) delete process.env[name];
}

const program = new Command("sightline")
  .description("A battle-map tabletop in the browser.")
  .version(version)
  .configureOutput({ outputError: (text, write) => write(oneLine(text)) })
  .hook("preAction", () => {
    const fault = nodeFault(process.versions.node);
    if (fault) throw new Error(fault);
  });

program
  .command("serve", { isDefault: true })
  .description("serve the app and its sockets on one port")
  .addOption(
    new Option("--port <number>", "0 picks a free one").env("SIGHTLINE_PORT").argParser(parsePort).default(7420),
  )
  .addOption(
    new Option("--host <address>", "where to listen (default: every interface)")
      .env("SIGHTLINE_HOST")
      .argParser(parseText),
  )
  .addOption(dataOption())
  .addOption(
    new Option("--public-url <url>", "the address to put in links")
      .env("SIGHTLINE_PUBLIC_URL")
      .argParser(parsePublicUrl),
  )
  .addOption(new Option("--tunnel", "let people in from anywhere, through cloudflared").conflicts("publicUrl"))
  .addOption(
    new Option("--log-level <level>", "how much to log")
      .env("SIGHTLINE_LOG_LEVEL")
      .choices(["debug", "info", "warn", "error", "silent"])
      .default("info"),
  )
  .allowExcessArguments()
  .action(async (options, { args }: Command) => {
    if (args.length > 0) throw new Error(`There is no command "${args[0]}". Try sightline --help.`);
    const { serve } = await import("./serve");
    // Run from its source, the server has no client of its own: Vite serves one.
    const built = import.meta.url.endsWith(".js");
    await serve({ ...options, clientFolder: built ? fileURLToPath(new URL("../client", import.meta.url)) : undefined });
  });

program
  .command("inspect")
  .description("print, as JSON, what a map file or a file of stat blocks imports as")
  .argument("<file>")
  .action(async (file: string) => {
    const { inspectFile, inspectMonsters } = await import("./inspect");
    const result = (await inspectMonsters(file)) ?? (await inspectFile(file));
    if (!result.ok) throw new Error(`${file}: ${result.message}`);
    console.log(JSON.stringify(result.summary));
  });

program
  .command("referee")
  .description("answer each scenario's questions, one line of JSON a file")
  .argument("<file...>")
  .action(async (files: string[]) => {
    for await (const line of (await import("./referee")).refereeFiles(files)) console.log(line);
  });

program
  .command("trace")
  .description("print, as JSON, a picture's walls, found from a few examples")
  .argument("<picture>")
  .requiredOption("--examples <file>", "JSON with some of its walls, as in a scenario")
  .option(
    "--pixels <number>",
    "the side of a square, from the picture's corner (default: the grid is found)",
    parsePixels,
  )
  .action(async (picture: string, options: { examples: string; pixels?: number }) => {
    console.log(JSON.stringify({ walls: await (await import("./trace")).traceFile(picture, options) }));
  });

program
  .command("simulate")
  .description("play a scenario's fight many times, and print, as JSON, what it comes to")
  .argument("<file>")
  .option("--runs <number>", "how many times", wholeNumber(1, 1_000_000), 1000)
  .option(
    "--seed <number>",
    "the same one gives the same fights (default: a random one, which is printed)",
    wholeNumber(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  )
  .action(async (file: string, { runs, seed = randomInt(2 ** 31) }: { runs: number; seed?: number }) => {
    console.log(JSON.stringify(await (await import("./simulate")).simulateFile(file, { runs, seed })));
  });

const game = program.command("game").description("check a game file, or print one to start from");

game
  .command("check")
  .description("print each fault of a game file, with its line")
  .argument("<file>")
  .action(async (file: string) => {
    const [{ iconNames, readGameText }, { readGameFile }] = await Promise.all([
      import("./games"),
      import("../src/rules/file/read"),
    ]);
    const read = readGameFile(await readGameText(file), iconNames());
    if (read.ok) return console.log(`${file}: ${read.game.name} has no faults.`);
    for (const { line, message } of read.faults) console.error(`${file}:${line}: ${message}`);
    process.exitCode = 1;
  });

game
  .command("show")
  .description("print a bundled game file")
  .argument("<id>", "d20, usr or free")
  .action(async (id: string) => {
    const text = (await import("./games")).bundledGame(id);
    if (text === undefined) throw new Error(`No bundled game file is called "${id}". Try d20, usr or free.`);
    process.stdout.write(text);
  });

program
  .command("backup")
  .description("copy the data folder, even while it is being served")
  .argument("[folder]", "a new folder (default: sightline-backup-DATE-TIME, here)")
  .addOption(dataOption())
  .action(async (folder: string | undefined, { data }: { data: string }) => {
    const stamp = new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-");
    const { path, tables, damaged } = await (await import("./storage/backup")).backUp(
      data,
      folder ?? `sightline-backup-${stamp}`,
    );
    console.log(`Backed up ${counted(tables, "table")} to ${path}`);
    if (damaged.length > 0)
      throw new Error(`Copied as found, with their snapshots, but damaged: ${damaged.join(", ")}`);
  });

program.parseAsync().catch((error: Error) => {
  process.stderr.write(oneLine(`error: ${libraryFault(error, process) ?? error.message}`));
  process.exitCode = 1;
});
