import {
  Crosshair,
  Ellipsis,
  Footprints,
  LocateFixed,
  MousePointer2,
  ScrollText,
  Shapes,
  SquarePlus,
  Swords,
} from "lucide-react";
import { memo, type ReactNode, useContext, useEffect, useRef } from "react";
import { attack } from "../../client/game/acting";
import { knownTo } from "../../client/play/known";
import { moveNextTo } from "../../client/play/moving/move-next-to";
import type { TableClient } from "../../client/table-client";
import { clamp } from "../../numbers";
import type { TokenView } from "../../table/view/records";
import { isEnemy } from "../../tokens/sides";
import { Button } from "../kit/Button";
import { FoldPanelContext } from "../kit/device";
import { Empty } from "../kit/Notice";
import { Menu, type MenuEntry } from "../kit/overlays/Menu";
import { HealthBar, TokenFace } from "../kit/TokenFace";
import { useClient, useLinkState, useTable, useUi } from "../use-client";
import { bearing, cover, harm, states, surroundings } from "./describe";
import { aimAt, pick, viewpoint } from "./viewpoint";

const BY_NAME = new Intl.Collator(undefined, { numeric: true });
/** A scene may have a thousand tokens, and the browser passes over a group of rows that is out of sight. */
const GROUP = 20;
const ADD = "Add to the selection";

function entriesFor(client: TableClient, token: TokenView): MenuEntry[] {
  const { id, name } = token;
  const actor = viewpoint(client);
  const { selection } = client.ui.getState();
  const entries: (MenuEntry | false)[] = [
    ...(actor && actor.id !== id
      ? [
          { label: `Attack ${name}`, icon: Swords, run: () => attack(client, actor.id, id) },
          { label: `Move next to ${name}`, icon: Footprints, run: () => moveNextTo(client, actor.id, id) },
          { label: `Aim at ${name}`, icon: Crosshair, run: () => aimAt(client, actor, token) },
        ]
      : []),
    client.controls(token) && { label: "Select", icon: MousePointer2, run: () => pick(client, token) },
    client.isGm &&
      selection.length > 0 &&
      !selection.includes(id) && { label: ADD, icon: SquarePlus, run: () => client.select([...selection, id]) },
    client.records.all("characters").has(id) && {
      label: "Sheet",
      icon: ScrollText,
      run: () => client.ui.setState({ sheet: id }),
    },
    { label: "Show on the map", icon: LocateFixed, run: () => client.bringIntoView(token) },
  ];
  return entries.filter((entry) => entry !== false);
}

const RowMenu = memo(function RowMenu({ token }: { token: TokenView }): ReactNode {
  const client = useClient();
  const makeRoom = useContext(FoldPanelContext);
  const items = (): MenuEntry[] =>
    entriesFor(client, token).map((entry) => ({
      ...entry,
      run: () => {
        entry.run();
        if (entry.label !== ADD) makeRoom();
      },
    }));
  const trigger = (
    <Button variant="quiet" className="icon-only" icon={Ellipsis} aria-label={`Actions for ${token.name}`} />
  );
  return <Menu placement="bottom end" items={items} trigger={trigger} />;
});

interface RowProps {
  token: TokenView;
  /** Who plays it, and where it stands from the viewpoint. */
  about: string;
  /** What the map itself shows, for a screen reader. */
  unseen: string;
  selected: boolean;
  targeted: boolean;
  hasTurn: boolean;
  /** Whether the list scrolls to it. */
  followed: boolean;
}

const Row = memo(function Row({ token, about, unseen, selected, targeted, hasTurn, followed }: RowProps): ReactNode {
  const client = useClient();
  const makeRoom = useContext(FoldPanelContext);
  const choose = (adding: boolean): void => {
    const { selection } = client.ui.getState();
    if (adding && client.controls(token))
      client.select(selected ? selection.filter((id) => id !== token.id) : [...selection, token.id]);
    else pick(client, token);
    makeRoom();
  };
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const list = row.current?.closest(".panel-body");
    // Not `scrollIntoView`, which would also scroll a folded panel.
    if (!list || !row.current || !followed) return;
    const [inner, outer] = [row.current.getBoundingClientRect(), list.getBoundingClientRect()];
    list.scrollTop += clamp(0, inner.bottom - outer.bottom, inner.top - outer.top);
  }, [followed]);
  return (
    // biome-ignore lint/a11y/useSemanticElements: an `li` can't be in a group of its list
    <div
      ref={row}
      role="listitem"
      className={`token-row ${token.down ? "down" : ""} ${selected || targeted ? "picked" : ""}`}
    >
      <button
        type="button"
        className="token-pick"
        aria-pressed={selected || targeted}
        onClick={(event) => choose(event.shiftKey || event.ctrlKey || event.metaKey)}
      >
        <TokenFace token={token} size={28} />
        <span className="grow">
          <span className="token-name">
            <strong className="truncate">{token.name}</strong>
            {/* Or "Goblin, 2 spaces east" would be read as Goblin 2. */}
            <span className="visually-hidden">,</span> {targeted && <span className="visually-hidden">Target </span>}
            <HealthBar tracks={token.tracks} down={token.down} />
          </span>
          <span className="token-about muted truncate" title={[...states(token), about].filter(Boolean).join(" · ")}>
            {hasTurn && <b>Turn </b>}
            {states(token).map((state) => (
              <b key={state}>{`${state} `}</b>
            ))}
            {about}
          </span>
          <span className="visually-hidden"> {[...harm(token), unseen].join(" · ")}</span>
        </span>
      </button>
      <RowMenu token={token} />
    </div>
  );
});

/** The map in words: every token in sight, with its distance, direction, cover and state. */
export function TokenList(): ReactNode {
  const client = useClient();
  const selection = useUi((state) => state.selection);
  const target = useUi((state) => state.target);

  useLinkState((state) => state.pending);
  const { ground, tokens = [] } = useTable(knownTo) ?? {};
  const origin = useTable(viewpoint);
  const from = tokens.find(({ id }) => id === origin?.id);
  const turn = useTable(({ encounter }) => encounter?.turn);
  const seats = useTable(({ records }) => records.all("seats"));
  const around = useTable(() => new Map(tokens.map((token) => [token.id, surroundings(client, token)])));
  const rank = (token: TokenView): number => (client.owns(token) ? 0 : token.hero ? 1 : 2);
  const describe = (token: TokenView): Pick<RowProps, "about" | "unseen"> => {
    const player = token.seat && (token.seat === client.you?.id ? "Yours" : seats.get(token.seat)?.name);
    const measured = ground && from && from !== token;
    const foe = measured && isEnemy(from, token);
    const shot = foe && cover(ground, from, token, tokens, client.settings?.options.bandsIn);
    const about = [player, measured && bearing(ground, from, token), shot, ...(around.get(token.id) ?? [])];
    const place = `column ${Math.round(token.at[0]) + 1}, row ${Math.round(token.at[1]) + 1}`;
    return { about: about.filter(Boolean).join(" · "), unseen: `${foe ? "foe" : token.side} · ${place}` };
  };

  const rows = tokens
    .toSorted((a, b) => rank(a) - rank(b) || BY_NAME.compare(a.name, b.name))
    .map((token) => (
      <Row
        key={token.id}
        token={token}
        {...describe(token)}
        selected={selection.includes(token.id)}
        targeted={token.id === target}
        hasTurn={token.id === turn}
        followed={token.id === target || token.id === selection.at(-1)}
      />
    ));
  const groups = Array.from({ length: Math.ceil(rows.length / GROUP) }, (_, index) => {
    const members = rows.slice(index * GROUP, (index + 1) * GROUP);
    const style = { height: `calc(${members.length} * var(--token-row))` };
    return (
      <div key={index} className="token-group" style={style}>
        {members}
      </div>
    );
  });
  return (
    <>
      {from && <p className="visually-hidden">Distances from {from.name}</p>}
      {/* biome-ignore lint/a11y/useSemanticElements: a `ul` can't hold its rows in groups */}
      <div role="list" className="token-list" aria-label="Tokens">
        {groups}
        {tokens.length === 0 && (
          // biome-ignore lint/a11y/useSemanticElements: its list is no `ul`
          <div role="listitem">
            <Empty icon={Shapes}>
              {client.isGm ? "No tokens here yet. Add some from the tools." : "No one is in sight."}
            </Empty>
          </div>
        )}
      </div>
    </>
  );
}
