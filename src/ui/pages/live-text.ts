import type { Link, Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import { isRefusal } from "../../refusal";
import { parseChat } from "../../table/chat/parse";
import { PAGE_SCHEME, ROLL_SCHEME } from "../../table/pages/markup";

const BRACKETED = /\[\[([^[\]|\n]{1,100})(?:\|([^[\]\n]{1,100}))?\]\]/g;
const BARE_DICE = /(?<![\p{L}\p{N}])\d{0,3}d(?:4|6|8|10|12|20|100)(?: ?[+−-] ?\d{1,3}(?:d\d{1,3})?)*(?![\p{L}\p{N}])/gu;

function linkTo(scheme: string, target: string, label: string): Link {
  return {
    type: "link",
    url: scheme + encodeURIComponent(target),
    children: [{ type: "text", value: label }],
  };
}

function isRoll(formula: string): boolean {
  return /^\s*[\d(]*d[\d%f]/i.test(formula) && !isRefusal(parseChat(`/r ${formula}`));
}

/** A remark plugin: `[[A title]]` links to a page, and dice, bare or in such brackets, to a roll. */
export function liveText(): (tree: Root) => void {
  const bracketed = (_: string, target: string, label?: string): Link =>
    linkTo(isRoll(target) ? ROLL_SCHEME : PAGE_SCHEME, target, label ?? target);
  const bare = (dice: string): Link | false => isRoll(dice) && linkTo(ROLL_SCHEME, dice, dice);
  const options = { ignore: ["link", "linkReference"] };
  return (tree) => {
    findAndReplace(tree, [BRACKETED, bracketed], options);
    findAndReplace(tree, [BARE_DICE, bare], options);
  };
}
