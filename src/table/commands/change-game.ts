import equal from "fast-deep-equal";
import { without } from "../../collections";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import type { Choices } from "../../rules/fields";
import { readGameFile } from "../../rules/file/read";
import type { Game } from "../../rules/game";
import { gameById } from "../../rules/registry";
import { checkValues } from "../../rules/shape";
import type { Context } from "../decision";
import { compiledGame, fittingOptions, type GameChoice } from "../game";
import { TABLE_LIMITS } from "../limits";
import { ONLY, type Profile, type Settings } from "../records/play";
import type { Table } from "../table";
import { dropPrompts, type RunningCommand } from "./handler";

const FAULTS_TOLD = 3;

/** Given the icons' names, it refuses a file that misspells one. */
export function choiceOfFile(text: string, icons?: readonly string[]): GameChoice | Refusal {
  const read = readGameFile(text, icons);
  if (!read.ok) {
    const faults = read.faults.slice(0, FAULTS_TOLD).map(({ line, message }) => `Line ${line}: ${message}`);
    return refuse("bad-game-file", faults.join(" "));
  }
  const { monsters = {}, ...rules } = read.data;
  const builtIn = gameById(rules.id);
  if (builtIn) return refuse("bad-game-file", `The id "${rules.id}" is that of ${builtIn.name}. Choose another.`);
  return { game: rules.id, gameFile: { text, rules: JSON.stringify(rules), monsters: JSON.stringify(monsters) } };
}

/** A game in code, a file that this table has played before, or one that comes with Sightline. */
export function choiceOfId(
  id: string,
  context: Pick<Context, "bundledGame">,
  settings?: Settings,
): GameChoice | Refusal {
  if (gameById(id)) return { game: id };
  const text = settings?.otherGameFiles?.find((kept) => kept.id === id)?.text ?? context.bundledGame(id);
  return text === undefined ? refuse("no-game", `There is no game called "${id}".`) : choiceOfFile(text);
}

function changeProfiles(table: Table, changed: <Holder extends Profile>(profile: Holder) => Holder): void {
  for (const [id, character] of [...table.all("characters")]) table.set("characters", id, changed(character));
  for (const [id, profile] of [...table.all("library")]) table.set("library", id, changed(profile));
}

function fitted<Holder extends Profile>(game: Game, profile: Holder): Holder {
  const sheet = game.adopt?.(profile.sheet) ?? profile.sheet;
  return equal(sheet, profile.sheet) ? profile : { ...profile, sheet };
}

/** After an undo, which may have brought back an earlier file, or a sheet that was made for one. */
export function fitSheets({ table, game }: RunningCommand): void {
  if (!game.adopt) return;
  for (const { collection, id } of [...table.transaction.changes]) {
    if (collection === "settings") changeProfiles(table, (profile) => fitted(game, profile));
    const profile = (collection === "characters" || collection === "library") && table.get(collection, id);
    if (profile) table.set(collection, id, fitted(game, profile));
  }
}

/** Puts away a profile's sheet, which is for the game `from`, and gives it the one that it had for `game`, or a new one. */
export function withSheetOf<Holder extends Profile>(
  game: Game,
  options: Choices,
  profile: Holder,
  from: string,
): Holder {
  const { [game.id]: kept, ...others } = profile.otherSheets ?? {};
  const parsed = typeof kept === "object" ? game.parseSheet(game.adopt?.(kept) ?? kept) : undefined;
  const sheet = parsed?.ok ? parsed.sheet : game.newSheet(profile.hero, options);
  return { ...profile, sheet, otherSheets: { ...others, [from]: profile.sheet } };
}

/** Puts away the sheets and options of the game in play, and brings back those that this one had. */
function changeGame(running: RunningCommand, choice: GameChoice): void {
  const { table, context } = running;
  const { settings } = table;
  const [was, game] = [running.game, compiledGame(choice)];
  const { [game.id]: keptOptions = {}, ...otherOptions } = settings.otherGameOptions ?? {};
  const gameOptions = fittingOptions(game, keptOptions);
  const text = settings.gameFile?.text;
  const ownFile = text === undefined || text === context.bundledGame(was.id) ? [] : [{ id: was.id, text }];
  const files = [...ownFile, ...(settings.otherGameFiles ?? []).filter(({ id }) => id !== game.id)];
  const enforcement = game.enforcement ?? (was.enforcement ? "enforce" : settings.options.enforcement);
  table.set("settings", ONLY, {
    ...without(settings, "gameFile", "otherGameFiles"),
    ...choice,
    gameOptions,
    otherGameOptions: { ...otherOptions, [settings.game]: settings.gameOptions },
    ...(files.length > 0 && { otherGameFiles: files.slice(0, TABLE_LIMITS.otherGameFiles) }),
    options: { ...settings.options, enforcement },
  });
  changeProfiles(table, (profile) => withSheetOf(running.game, gameOptions, profile, settings.game));
  dropPrompts(table, () => true);
}

/** A new version of the file in play. Every sheet keeps all of its values. */
function changeRules(running: RunningCommand, choice: GameChoice): void {
  const { table } = running;
  const { settings } = table;
  const game = compiledGame(choice);
  const gameOptions = fittingOptions(game, settings.gameOptions);
  table.set("settings", ONLY, { ...settings, ...choice, gameOptions });
  changeProfiles(table, (profile) => fitted(running.game, profile));
  const checks = game.checks(gameOptions);
  dropPrompts(table, ({ action, choices }) => {
    const spec = checks.find((check) => check.id === action);
    return !spec || checkValues(spec.fields, choices);
  });
}

/** Plays a file, or else the game with this id. A file with the id of the game in play is a change to its rules. */
export function chooseGame(
  running: RunningCommand,
  id: string | undefined,
  text: string | undefined,
): Refusal | undefined {
  const { table, context, log, seat } = running;
  const { settings } = table;
  if (text === undefined ? (id ?? settings.game) === settings.game : text === settings.gameFile?.text) return undefined;
  const choice = text === undefined ? choiceOfId(id ?? "", context, settings) : choiceOfFile(text);
  if (isRefusal(choice)) return choice;
  if (choice.game === settings.game) changeRules(running, choice);
  else changeGame(running, choice);
  const what = choice.game === settings.game ? "the rules of" : "the game to";
  log.event(`${seat.name} changed ${what} ${running.game.name}`);
  const profiles = [...table.all("characters").values(), ...table.all("library").values()];
  const swollen = profiles.find(({ sheet }) => JSON.stringify(sheet).length > TABLE_LIMITS.sheetBytes);
  return (
    swollen && refuse("limit", `This would take ${swollen.name}'s sheet past ${TABLE_LIMITS.sheetBytes} characters.`)
  );
}
