import { readdirSync, readFileSync } from "node:fs";
import { isRefusal } from "../refusal";
import { readGameFile } from "./file/read";
import { type Game, NO_FOES } from "./game";
import { BUNDLED_FILES } from "./registry";
import { totalOf } from "./rolls";

export const BUNDLED_TEXTS = Object.fromEntries(
  BUNDLED_FILES.map(({ id }) => [id, readFileSync(new URL(`../../games/${id}.yaml`, import.meta.url), "utf8")]),
);

export function gameFrom(text) {
  const read = readGameFile(text);
  if (!read.ok) throw new Error(read.faults.map(({ line, message }) => `${line}: ${message}`).join("\n"));
  return read.game;
}

/** Each whole game in the manual's page on game files, and those in the folder that it points to. */
export function workedExamples() {
  const manual = readFileSync(new URL("../../docs/reference/games/files.md", import.meta.url), "utf8");
  const folder = new URL("../../games/examples/", import.meta.url);
  return [
    ...[...manual.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text),
    ...readdirSync(folder).map((name) => readFileSync(new URL(name, folder), "utf8")),
  ].map((text) => gameFrom(text));
}

const ADJACENT = { spaces: 1, feet: 5, cover: 0, height: 0, ally: false, targetFoes: NO_FOES, targetHasHadTurn: true };

/** Dice that show these faces, and complain if asked for any other number of them. */
export function withFaces(faces, use) {
  const left = [...faces];
  const result = use({
    roll(sides) {
      const face = left.shift();
      if (face === undefined || face > sides) throw new Error(`No scripted face for a d${sides} in [${faces}]`);
      return face;
    },
  });
  if (left.length > 0) throw new Error(`Faces never rolled: [${left}]`);
  return result;
}

export function allowed(value) {
  if (isRefusal(value)) throw new Error(`Refused: ${value.message}`);
  return value;
}

/** A table for one game, with no map: `at` stands in for what the map would say. */
export function tableFor(game: Game, options = {}) {
  const sheet = (draft) => allowed(game.parseSheet(draft)).sheet;
  const make =
    (hero, usualId) =>
    (draft = {}, id = usualId) => ({ id, hero, sheet: sheet(draft) });
  const intentOf = (
    actor,
    action,
    { choices = {}, overrides = {}, foes = NO_FOES, inEncounter = true, left, outOfTurn },
  ) => ({
    actor,
    action,
    choices,
    overrides,
    foes,
    inEncounter,
    left,
    outOfTurn,
    options,
  });
  const situationOf = (target, at) => ({
    ...ADJACENT,
    ...(target && {
      targetSize: target.size,
      targetConditions: [...status(target).conditions, ...(target.conditions ?? [])],
    }),
    ...at,
  });
  const targetsOf = ({ on, at }) =>
    [on ?? []].flat().map((target) => ({ ...target, situation: situationOf(target, at) }));

  function read(outcome, actor, [target] = []) {
    const parts = outcome.reports.flatMap((report) => report.parts);
    const results = parts.filter((part) => part.kind === "result");
    const after = (who) => ({
      id: who.id,
      hero: who.hero,
      ...(who.conditions && { conditions: who.conditions }),
      sheet: Object.hasOwn(outcome.sheets, who.id) ? outcome.sheets[who.id] : who.sheet,
    });
    return {
      ...outcome,
      parts,
      after,
      actor: after(actor),
      target: target && after(target),
      won: results.find((part) => part.tone !== "plain")?.tone === "hit",
      said: results.map((part) => part.text),
      total: parts.find((part) => part.kind === "total")?.value,
      against: parts.find((part) => part.kind === "against")?.value,
    };
  }

  const preview = (actor, action, how = {}) =>
    game.preview(intentOf(actor, action, how), how.at || how.on ? situationOf([how.on].flat()[0], how.at) : undefined);
  const resolve = (actor, action, how, dice) => game.resolve(intentOf(actor, action, how), targetsOf(how), dice);
  const status = (actor) => game.status(actor, options);
  return {
    sheet,
    hero: make(true, "hero"),
    monster: make(false, "monster"),
    preview,
    resolve,
    read,
    status,
    bonus: (actor, action, how) => totalOf(allowed(preview(actor, action, how)).modifiers),
    odds: (actor, action, how = {}) => game.odds(intentOf(actor, action, how), targetsOf(how)[0]),
    expected: (actor, action, how) => game.expected(intentOf(actor, action, how), targetsOf(how)[0]),
    roll: (actor, action, faces, how = {}) =>
      read(allowed(withFaces(faces, (dice) => resolve(actor, action, how, dice))), actor, targetsOf(how)),
    pass: (moment, actor, faces = []) =>
      read(
        withFaces(faces, (dice) => game.pass(moment, actor, options, dice)),
        actor,
      ),
    initiative: (actor, faces) => withFaces(faces, (dice) => game.initiative(actor, options, dice)),
    badges: (actor) => status(actor).conditions.map((badge) => badge.name),
    actions: (actor) => game.actions(actor, options).map((spec) => spec.id),
    review: (draft) => game.review({ id: "hero", hero: true, sheet: sheet(draft) }, options),
    figures: (actor) =>
      Object.fromEntries(
        game.form(actor, options).flatMap((section) => section.figures.map(({ label, value }) => [label, value])),
      ),
  };
}
