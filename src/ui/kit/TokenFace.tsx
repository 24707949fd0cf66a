import type { ReactNode } from "react";
import type { Look } from "../../table/play";
import { PARTY } from "../../tokens/piece";

interface TokenFaceProps {
  token: { readonly name: string; readonly look: Look; readonly side: string };
  /** In CSS pixels. */
  size?: number;
}

/** A token as it looks on the board. It is decoration: put the name beside it. */
export function TokenFace({ token, size = 32 }: TokenFaceProps): ReactNode {
  const borderColor = token.side === PARTY ? "#5aa9ff" : "#f0625a";
  return (
    <span aria-hidden className="token-face" style={{ width: size, height: size, fontSize: size * 0.38, borderColor }}>
      {[...token.name][0]}
    </span>
  );
}
