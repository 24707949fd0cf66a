import type { Point } from "../../map/units";
import type { Profile } from "../../table/records/play";
import { anchorAt, tokenCentre } from "../../tokens/footprint";
import type { TableClient } from "../table-client";
import { addTokens, copyOf, type NewToken } from "./adding";

interface Copied extends Omit<NewToken, "at"> {
  readonly profile: Profile;
  /** From the first token's centre, so that a group keeps its shape on any kind of grid. */
  readonly offset: Point;
}

/** Copied tokens, which paste onto any scene as numbered copies with their own wounds. */
export class TokenClipboard {
  private copied: readonly Copied[] = [];

  constructor(private readonly client: TableClient) {}

  get isEmpty(): boolean {
    return this.copied.length === 0;
  }

  copy(): void {
    const { selected, ground } = this.client;
    if (!ground || selected.length === 0) return;
    const [x, y] = tokenCentre(ground.grid, selected[0]);
    this.copied = selected.flatMap((token) => {
      const centre = tokenCentre(ground.grid, token);
      return copyOf(this.client, token).map((copy) => ({ ...copy, offset: [centre[0] - x, centre[1] - y] as const }));
    });
  }

  async paste([x, y]: Point): Promise<void> {
    const grid = this.client.ground?.grid;
    if (!grid || this.isEmpty) return;
    const tokens = this.copied.map(({ offset, ...token }) => ({
      ...token,
      at: anchorAt(grid, token.profile.size, [x + offset[0], y + offset[1]]),
    }));
    await addTokens(this.client, tokens);
  }
}
