import { clamp } from "../../numbers";
import type { Entry } from "./blocks";
import { sentencesOf } from "./plain-lines";
import type { Attack, SaveEffect } from "./stats";

const COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const COUNT = `(${COUNTS.join("|")}|\\d)`;

const PART = new RegExp(`\\b${COUNT} with (?:its|her|his|their) ([a-z ]{1,30}?)(?=[,.—]| and | or )`, "gi");

function numberOf(word = "one"): number {
  return COUNTS.indexOf(word.toLowerCase()) + 1 || Number(word) || 1;
}

/** "Makes one Bite attack and two Claw attacks" is 3. Of several ways, the first counts. */
export function multiattackOf(text: string, traits: readonly Entry[]): number {
  if (/as many .{0,30} as it has heads/i.test(text)) {
    const heads = traits.map((trait) => new RegExp(`has ${COUNT} heads`, "i").exec(trait.text)?.[1]).find(Boolean);
    return numberOf(heads);
  }
  const counted = new RegExp(`\\b${COUNT} (?:[\\w'-]+ ){0,5}?attacks?\\b`, "gi");
  const sentence = sentencesOf(text).find((each) => each.search(counted) >= 0) ?? "";
  const [way] = sentence
    .slice(Math.max(0, sentence.search(counted)))
    .split(new RegExp(`[:—]|\\bor (?:it )?(?:makes )?${COUNT}\\b`));
  const total = [...way.matchAll(counted)].reduce((sum, [, count]) => sum + numberOf(count), 0);
  return clamp(total, 1, 20);
}

/**
 * Where a multiattack spells out its parts, as in "one with its bite and two with its claws", each is held to its
 * number. An attack that it leaves out, there or in "two fist attacks", takes a whole action. Any freer wording is
 * left to the GM.
 */
export function withinMultiattack(attacks: readonly Attack[], text: string): Attack[] {
  const stem = (name: string): string => name.toLowerCase().split(" (")[0].replace(/s$/, "");
  const parts = [...text.matchAll(PART)];
  if (/\bor\b|instead|replace|alternatively|in place/i.test(text)) return [...attacks];
  const only = new RegExp(`^[^.]{0,60} makes ${COUNT} ([a-z ]{1,30}) attacks\\.$`, "i").exec(text.trim())?.[2];
  const isOnly = ({ name }: Attack): boolean => only !== undefined && stem(name).endsWith(stem(only));
  if (attacks.some(isOnly))
    return attacks.map((attack) => (isOnly(attack) || attack.takes ? attack : { ...attack, takes: "action" }));
  if (parts.length < 2) return [...attacks];
  const countOf = ({ name }: Attack): string | undefined =>
    parts.find(([, , part]) => stem(name).endsWith(stem(part)))?.[1];
  const isSpeltOut = parts.every(([, , part]) => attacks.some(({ name }) => stem(name).endsWith(stem(part))));
  return attacks.map((attack) => {
    if (!isSpeltOut || attack.takes) return attack;
    const count = countOf(attack);
    return count ? { ...attack, perAction: numberOf(count) } : { ...attack, takes: "action" };
  });
}

/** An effect that a multiattack uses beside its attacks, as in "can use its Roar. It then makes…", takes nothing more. */
export function besideMultiattack(effects: readonly SaveEffect[], text: string): SaveEffect[] {
  const used = sentencesOf(text)
    .filter((sentence) => !/instead|replace|alternatively|in place/i.test(sentence))
    .map((sentence) => /(?:(?<!\bor (?:it )?)can use|\band (?:it )?uses) (.*)/i.exec(sentence)?.[1] ?? "");
  return effects.map((effect) =>
    !effect.takes && used.some((words) => words.includes(effect.name)) ? { ...effect, takes: "free" } : effect,
  );
}
