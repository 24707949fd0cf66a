import { RotateCw, X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { ENOUGH_TO_TELL, type FightTrial, RUNS } from "../../client/tactics/fight-trial";
import type { Summary } from "../../tactics/simulation/trial";
import { PARTY } from "../../tokens/piece";
import { counted } from "../../words";
import { Button, IconButton } from "../kit/Button";
import { BottomBar } from "../kit/overlays/slots";

/** What happened at all, or didn't always, is never rounded to never or always. */
function percent(count: number, runs: number): string {
  const rounded = Math.round((100 * count) / runs);
  if (rounded === 0 && count > 0) return "<1%";
  return rounded === 100 && count < runs ? ">99%" : `${rounded}%`;
}

function winning(side: string): string {
  return side === PARTY ? "The party wins" : `Won by ${side}`;
}

/** From the best for the party to the worst. Only the party's wins are told apart by what they cost. */
function barsOf({ outcomes, wins, undecided }: Summary): { label: string; count: number; tone: string }[] {
  const won = outcomes
    .filter(({ winner }) => winner === PARTY)
    .map(({ down, count }) => ({ label: `Won, ${down || "nobody"} down`, count, tone: down ? "warn" : "good" }));
  const lost = Object.entries(wins)
    .filter(([side]) => side !== PARTY)
    .map(([side, count]) => ({ label: winning(side), count, tone: "bad" }));
  return [...won, ...lost, ...(undecided > 0 ? [{ label: "Undecided", count: undecided, tone: "muted" }] : [])];
}

function Findings({ summary }: { summary: Summary }): ReactNode {
  const { runs, wins, margins, rounds, heroes, leftOut, undecided } = summary;
  const side = PARTY in wins ? PARTY : Object.keys(wins)[0];
  return (
    <>
      <p className="trial-headline">
        <strong>{undecided === runs ? "Undecided" : `${winning(side)} ${percent(wins[side], runs)}`}</strong>{" "}
        <span className="muted">
          {rounds
            ? `± ${(100 * margins[side]).toFixed(1)} points, in about ${counted(rounds.median, "round")} (mostly ${rounds.low} to ${rounds.high})`
            : "Neither side could finish the other."}
        </span>
      </p>
      <div className="trial-columns">
        <table className="trial-chart" aria-label="Outcomes">
          <tbody>
            {barsOf(summary).map(({ label, count, tone }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td aria-hidden className="trial-track">
                  <div className={`trial-bar ${tone}`} style={{ width: `${(100 * count) / runs}%` }} />
                </td>
                <td>{percent(count, runs)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {heroes.length > 0 && (
          <table aria-label="Each hero's risk">
            <thead>
              <tr>
                <th scope="col">Hero</th>
                <th scope="col">Goes down</th>
                <th scope="col">Dies</th>
              </tr>
            </thead>
            <tbody>
              {heroes.map(({ id, name, down, dead }) => (
                <tr key={id}>
                  <th scope="row">{name}</th>
                  <td>{percent(down, runs)}</td>
                  <td>{percent(dead, runs)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
      {leftOut.length > 0 && (
        <details>
          <summary>Left out: {leftOut.length}</summary>
          <ul>
            {leftOut.map(({ who, what, why }) => (
              <li key={`${who} ${what} ${why}`}>
                {who}: {what} <span className="muted">{why}</span>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

export function TrialCard({ trial }: { trial: FightTrial }): ReactNode {
  const { running, summary, fault, picked } = useStore(trial.store);
  const runs = summary?.runs ?? 0;
  // Only now does the card have its size.
  useEffect(() => trial.showFalls());
  return (
    <BottomBar label="Try this fight" className="trial">
      <div className="trial-head row">
        <span className="muted" role="status">
          {fault ?? (running ? "Playing the fight" : `${runs.toLocaleString("en")} ${runs === 1 ? "fight" : "fights"}`)}
          {picked && !fault && ", with the selected tokens"}
          {!running && !fault && runs < ENOUGH_TO_TELL && ": too few to tell"}
        </span>
        {running && <progress aria-label="Fights played" value={runs || undefined} max={RUNS} />}
        {running && <Button onPress={() => trial.cancel()}>Cancel</Button>}
        {!running && runs < RUNS && (
          <Button icon={RotateCw} onPress={() => trial.run()}>
            Run again
          </Button>
        )}
        <IconButton icon={X} label="Close" onPress={() => trial.close()} />
      </div>
      {summary && runs >= ENOUGH_TO_TELL && <Findings summary={summary} />}
    </BottomBar>
  );
}
