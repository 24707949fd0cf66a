import { useBlobUrl } from "./files";
import { useOptional } from "./use-task";
import "./health-bar.css";
import { type CSSProperties, memo, type ReactNode, useCallback, useContext } from "react";
import { ICON_SIZE, iconPath } from "../../board/icons";
import { sideColor } from "../../board/palette";
import { initials } from "../../board/tokens/names";
import { healthOf } from "../../client/game/badges";
import { fetchPicture } from "../../client/importing/small-pictures";
import type { Track } from "../../rules/game";
import type { Look } from "../../table/records/play";
import { ClientContext } from "../use-client";

function useArt({ icon, picture }: Look): ReactNode {
  const link = useContext(ClientContext)?.link;
  const load = useCallback(
    async () => (link && picture && (await fetchPicture(link, picture))) || (icon && iconPath(icon)),
    [link, icon, picture],
  );
  const art = useOptional(load);
  const address = useBlobUrl(art instanceof Blob ? art : undefined);
  if (typeof art !== "string") return address && <img alt="" src={address} />;
  return (
    art && (
      <svg aria-hidden="true" viewBox={`0 0 ${ICON_SIZE} ${ICON_SIZE}`}>
        <path d={art} />
      </svg>
    )
  );
}

/** A game-icons icon, as decoration. */
export function GameIcon({ icon }: { icon: string }): ReactNode {
  return <span className="game-icon">{useArt({ icon })}</span>;
}

interface TokenFaceProps {
  token: { readonly name: string; readonly look: Look; readonly side: string };
  /** In CSS pixels. */
  size?: number;
}

/** A token as it looks on the board. It is decoration: put the name beside it. */
export const TokenFace = memo(function TokenFace({ token, size = 32 }: TokenFaceProps): ReactNode {
  const art = useArt(token.look);
  const letters = initials(token.name);
  const style = {
    width: size,
    height: size,
    fontSize: size / Math.max(2.8, letters.length),
    borderColor: sideColor(token.side),
  };
  return (
    <span aria-hidden className="token-face" style={style} data-initials={art ? undefined : letters}>
      {art}
    </span>
  );
});

/** The bar that a token wears on the board. It is decoration: say the same in words nearby. */
export function HealthBar({ tracks, down }: { tracks: readonly Track[]; down?: boolean }): ReactNode {
  const health = healthOf(tracks);
  if (!health) return null;
  const share = health.share ?? (down ? 0 : undefined);
  const style = { "--share": share ?? 1, "--parts": health.parts } as CSSProperties;
  return (
    <span aria-hidden className={`health-bar ${health.tone} ${share === undefined ? "unknown" : ""}`} style={style} />
  );
}
