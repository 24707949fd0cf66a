import "./health-bar.css";
import type { CSSProperties, ReactNode } from "react";
import { healthOf } from "../../client/game/badges";
import type { Track } from "../../rules/game";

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
