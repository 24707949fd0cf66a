import type { Stats } from "./stats";

/** Each game-icons name, and the words for a creature that it suits. */
export const ICON_WORDS: Readonly<Record<string, string>> = {
  "dragon-head": "dragon wyrmling drake pseudodragon",
  wyvern: "wyvern",
  "goblin-head": "goblin hobgoblin kobold goblinoid",
  "orc-head": "orc bugbear grimlock",
  ogre: "ogre oni ettin",
  troll: "troll",
  giant: "giant",
  "hyena-head": "gnoll hyena jackal",
  skeleton: "skeleton undead wight",
  "shambling-zombie": "zombie ghoul ghast",
  "mummy-head": "mummy",
  "crowned-skull": "lich",
  "vampire-dracula": "vampire",
  ghost: "ghost specter spectre wraith shadow banshee wisp stalker",
  werewolf: "werewolf werebear wereboar wererat weretiger",
  "devil-mask": "devil demon fiend",
  imp: "imp quasit mephit homunculus",
  "angel-outfit": "angel celestial",
  "rock-golem": "golem construct",
  gargoyle: "gargoyle",
  whirlwind: "elemental",
  djinn: "djinni efreeti genie",
  slime: "ooze jelly pudding cube slime",
  "evil-tree": "plant treant tree shrub dryad",
  mushroom: "fungus shrieker",
  fairy: "fey sprite pixie",
  "witch-face": "hag witch",
  "brain-tentacle": "aberration",
  "kraken-tentacle": "kraken roper",
  "mimic-chest": "mimic",
  "medusa-head": "medusa",
  "egyptian-sphinx": "sphinx androsphinx gynosphinx",
  "griffin-symbol": "griffon griffin hippogriff",
  minotaur: "minotaur",
  centaur: "centaur",
  harpy: "harpy",
  hydra: "hydra",
  unicorn: "unicorn",
  pegasus: "pegasus",
  mermaid: "merfolk merrow sahuagin",
  "wolf-head": "wolf worg",
  hound: "hound dog mastiff",
  "bear-head": "bear owlbear",
  boar: "boar",
  badger: "badger weasel",
  rat: "rat",
  bat: "bat stirge",
  cat: "cat",
  lion: "lion manticore chimera",
  tiger: "tiger panther",
  gorilla: "ape baboon",
  "horse-head": "horse warhorse pony mule nightmare",
  camel: "camel",
  "deer-head": "deer elk",
  goat: "goat satyr",
  elephant: "elephant mammoth",
  "eagle-head": "eagle hawk roc",
  owl: "owl",
  raven: "raven crow",
  vulture: "vulture",
  snake: "snake serpent naga couatl",
  "croc-jaws": "crocodile",
  gecko: "lizard lizardfolk basilisk salamander",
  "dinosaur-rex": "dinosaur tyrannosaurus triceratops plesiosaurus",
  frog: "frog toad",
  "shark-jaws": "shark quipper piranha",
  "sperm-whale": "whale",
  octopus: "octopus squid",
  crab: "crab",
  "spider-alt": "spider drider ettercap",
  scorpion: "scorpion",
  centipede: "centipede",
  "scarab-beetle": "beetle insect ankheg",
  "wasp-sting": "wasp",
  "worm-mouth": "worm remorhaz",
  "wizard-face": "mage archmage wizard druid",
  "sun-priest": "priest acolyte",
  cultist: "cultist fanatic",
  bandit: "bandit thug tough assassin spy pirate",
  "visored-helm": "knight veteran guard warrior gladiator armor",
  archer: "scout archer",
  "dwarf-face": "dwarf duergar",
  "woman-elf-face": "elf drow",
  swordman: "humanoid",
  paw: "beast",
  "monster-grasp": "monstrosity",
};

const ICONS = new Map(
  Object.entries(ICON_WORDS).flatMap(([icon, words]) => words.split(" ").map((word) => [word, icon] as const)),
);

/** By the last word of its name that has one, since a giant rat is a rat; or else by its kind. */
export function iconFor({ name, kind = "" }: Pick<Stats, "name" | "kind">): string | undefined {
  const wordsOf = (text: string): string[] =>
    (
      text
        .split(",")[0]
        .toLowerCase()
        .match(/[a-z]+/g) ?? []
    ).reverse();
  const named = wordsOf(name).filter((word, at) => word !== "giant" || at === 0);
  return [...named, ...wordsOf(kind)].map((word) => ICONS.get(word) ?? ICONS.get(word.replace(/s$/, ""))).find(Boolean);
}
