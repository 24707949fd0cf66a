import { defineGame } from "../define-game";
import type { Game } from "../game";
import { attackRules } from "./attacks";
import { newSheet, review, rollSheet } from "./build";
import { skillModifiers } from "./figures";
import { form } from "./form";
import { follow } from "./guidance";
import { harm, heal, pass, secondWind, settle, status } from "./health";
import { HEROES, MONSTERS } from "./ready-made";
import { OPTIONS, SHEET } from "./sheet";
import { check, writtenTalents } from "./skills";

export const icosahedron: Game = defineGame(SHEET, OPTIONS, {
  id: "icosahedron",
  name: "Icosahedron",
  blurb: "Classic fantasy: six attributes, races, classes, talents and hit points.",
  heroes: HEROES,
  monsters: MONSTERS,
  wear: ["damage", "roundDamage", "wounded", "surprised", "winded", "whirling", "clericCast", "mageCast"],
  newSheet,
  settle,
  follow,
  form,
  review,
  rollSheet,
  status,
  actions: ({ sheet }, options) => [...attackRules(sheet, options), secondWind, ...writtenTalents(sheet)],
  checks: () => [check, harm, heal],
  initiative: ({ sheet }, options) => skillModifiers(sheet, "awareness", options),
  pass,
});
