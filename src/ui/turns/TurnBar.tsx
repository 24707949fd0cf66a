import { goToToken } from "../../client/play/stairs";
import "./turns.css";
import { memo, type ReactNode, useContext, useEffect, useRef } from "react";
import { formatSpacesLeft } from "../../map/scale";
import type { Character } from "../../table/records/play";
import type { EncounterView, TokenView } from "../../table/view/records";
import { rateOf } from "../../tokens/budget";
import { counted } from "../../words";
import { type Action, isAvailable } from "../feature";
import { ActionsContext, entryFor } from "../frame/actions";
import { Button } from "../kit/Button";
import { MoreMenu } from "../kit/overlays/Menu";
import { TokenFace } from "../kit/TokenFace";
import { usePresentSeats } from "../roster/People";
import { pick } from "../roster/viewpoint";
import { useClient, useLinkState, useTable, useUi } from "../use-client";
import { isMyTurn, turnToken } from "./turn-actions";

const PLAYERS_MENU = ["delay-turn", "turn-order"];
/** Of a longer order, the bar holds the places round the turn, and the dialog all. */
const MOST_PLACES = 40;
const PLACES_PAST = 5;

function Whose({ token, encounter: { round, turn } }: { token?: TokenView; encounter: EncounterView }): ReactNode {
  const client = useClient();
  const present = usePresentSeats();
  const grid = client.scene?.grid;
  const elsewhere = useTable(({ records }) => (token ? undefined : records.get("characters", turn ?? "")));
  const yours = token && client.owns(token);
  const away = token?.seat !== undefined && !present.includes(token.seat);
  const name = (token ?? elsewhere)?.name;
  const facts = [`Round ${round}`];
  if (elsewhere) facts.push("On another scene");
  if (token?.budget && grid) {
    const { spent, actions } = token.budget;
    facts.push(
      `Move ${formatSpacesLeft(Math.max(0, rateOf(grid, token) - spent))}`,
      actions > 0 ? counted(actions, "action") : "No action",
    );
  }
  return (
    <div className="turn-whose">
      <strong className="truncate">
        {yours ? `Your turn, ${token.name}` : name ? `${name}'s turn` : "The GM's turn"}
        {away && " (away)"}
      </strong>
      <span className="truncate">{facts.join(" · ")}</span>
    </div>
  );
}

interface PlaceProps {
  token: TokenView | Character;
  /** The token, if it is on a scene. */
  placed?: TokenView;
  initiative?: number;
  hasTurn: boolean;
}

const Place = memo(function Place({ token, placed, initiative, hasTurn }: PlaceProps): ReactNode {
  const client = useClient();
  const here = placed?.scene === useUi((state) => state.scene) ? placed : undefined;
  const label = [
    token.name,
    initiative !== undefined && `initiative ${initiative}`,
    token.down && "down",
    placed?.hidden && "hidden",
    !here && "on another scene",
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <li aria-current={hasTurn} className={token.down || placed?.hidden || !here ? "faint" : undefined}>
      <button type="button" title={label} onClick={() => (here ? pick(client, here) : goToToken(client, token.id))}>
        <TokenFace token={token} size={30} />
        <span className="visually-hidden">{label}</span>
        {(token.look.icon || token.look.picture) && (
          <span aria-hidden className="turn-number" data-initials={/ (\d{1,3})$/.exec(token.name)?.[1]} />
        )}
      </button>
    </li>
  );
});

function Order({ encounter: { order, turn } }: { encounter: EncounterView }): ReactNode {
  const tokens = useTable(({ records }) => records.all("tokens"));
  const characters = useTable(({ records }) => records.all("characters"));
  const first =
    order.length > MOST_PLACES ? Math.max(order.findIndex(({ token }) => token === turn) - PLACES_PAST, 0) : 0;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    if (turn) list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "start" });
  }, [turn]);
  return (
    <ol ref={list} className="turn-order plain-list scrolls" aria-label="Turn order">
      {order.slice(first, first + MOST_PLACES).map(({ token: id, initiative }) => {
        const placed = tokens.get(id);
        const token = placed ?? characters.get(id);
        if (!token) return null;
        return <Place key={id} token={token} placed={placed} initiative={initiative} hasTurn={id === turn} />;
      })}
    </ol>
  );
}

/** The second click of a double click is ignored: by then the button may stand for the next turn. */
function TurnButton({ action, variant }: { action?: Action; variant?: "primary" | "quiet" }): ReactNode {
  return (
    action && (
      <Button
        variant={variant}
        icon={action.icon}
        className={action.id}
        onPress={({ detail }) => detail <= 1 && action.run()}
      >
        {action.label}
      </Button>
    )
  );
}

export function TurnBar(): ReactNode {
  const client = useClient();
  useUi((state) => state.selection);
  useLinkState((state) => state.pending);
  const all = useContext(ActionsContext);
  const actions = useTable(() => all.filter((action) => action.group === "Turn" && isAvailable(action)));
  const named = (id: string): Action | undefined => actions.find((action) => action.id === id);
  const encounter = useTable(({ encounter }) => encounter);
  const mine = useTable(isMyTurn);
  const token = useTable(turnToken);
  const selected = useTable(({ selected }) => selected);

  if (!encounter) {
    const ambushing = selected.length > 1 || selected.some((token) => token.hidden);
    return (
      named("start-encounter") && (
        <section aria-label="Encounter" className="turn-bar idle toolbar floating" data-covers-map>
          <TurnButton action={named("start-encounter")} variant="quiet" />
          <TurnButton action={named("try-fight")} variant="quiet" />
          {ambushing && <TurnButton action={named("ambush")} variant="primary" />}
        </section>
      )
    );
  }
  const inMenu = actions.filter(({ id = "" }) => (client.isGm ? id !== "end-turn" : PLAYERS_MENU.includes(id)));
  return (
    <section
      aria-label="Encounter"
      className={`turn-bar toolbar floating ${mine && !client.isGm ? "mine" : ""}`}
      data-covers-map
      data-tips="bottom"
    >
      <Whose token={token} encounter={encounter} />
      <Order encounter={encounter} />
      <TurnButton action={named("end-turn")} variant={mine ? "primary" : undefined} />
      {inMenu.length > 0 && <MoreMenu label="Encounter menu" items={inMenu.map(entryFor)} />}
    </section>
  );
}
