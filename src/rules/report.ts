export interface Modifier {
  /** Stable within one action, so that the GM can override it. */
  readonly id: string;
  readonly label: string;
  readonly value: number;
}

export type Tone = "hit" | "miss" | "plain";

/** One piece of a line in the log. */
export type Part =
  | { readonly kind: "text"; readonly text: string }
  | {
      readonly kind: "die";
      readonly sides: number;
      readonly value: number;
      readonly dropped?: boolean;
      readonly fudge?: boolean;
    }
  | { readonly kind: "modifier"; readonly label: string; readonly value: number }
  | { readonly kind: "total"; readonly value: number }
  | { readonly kind: "against"; readonly label: string; readonly value: number }
  | { readonly kind: "result"; readonly text: string; readonly tone: Tone };

/**
 * A part that gives away a character's numbers names it in `secretOf`, and one that tells how or where it stands, in
 * `seenWith`. The table decides who may read them.
 */
export type ReportPart = Part & { readonly secretOf?: string; readonly seenWith?: string };

/** What a game says happened. It holds no character's name: the table adds those that each reader may know. */
export interface Report {
  readonly actor: string;
  readonly target?: string;
  /** Such as "Longbow" or "Death save". */
  readonly title: string;
  readonly parts: readonly ReportPart[];
  /** The whole of it is as secret as its actor's numbers. */
  readonly secret?: boolean;
}
