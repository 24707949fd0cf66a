import { ArrowDown, ArrowUp, GripVertical, Plus, Users, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button as AriaButton, GridList, GridListItem, useDragAndDrop } from "react-aria-components";
import { addTo } from "../../collections";
import type { TokenView } from "../../table/view/records";
import { Button, IconButton } from "../kit/Button";
import { TextField } from "../kit/forms/fields";
import { Dialog } from "../kit/overlays/Dialog";
import { TokenFace } from "../kit/TokenFace";
import { useMore } from "../kit/use-more";
import { useClient, useTable } from "../use-client";
import { shareInitiative } from "./turn-actions";

const ROWS_AT_ONCE = 100;

function Initiative({ token, value }: { token: TokenView; value: number | undefined }): ReactNode {
  const client = useClient();
  const [typed, setTyped] = useState<string>();
  if (!client.controls(token)) return <b className="order-initiative">{value}</b>;
  const settle = (): void => {
    const initiative = typed?.trim() ? Number(typed.replace("−", "-").replace(",", ".")) : value;
    setTyped(undefined);
    if (initiative === undefined || initiative === value) return;
    if (Number.isNaN(initiative)) client.toast("Initiative is a number.", "bad");
    else void client.run({ type: "set-initiative", entries: [{ token: token.id, initiative }] });
  };
  return (
    <TextField
      className="order-initiative"
      label={`${token.name}'s initiative`}
      hideLabel
      inputMode="decimal"
      maxLength={6}
      value={typed ?? String(value ?? "")}
      onChange={setTyped}
      onFocus={(event) => event.target.select()}
      onBlur={settle}
      onKeyDown={(event) => {
        if (event.key === "Enter") settle();
        // The list would take these for its own.
        if (event.key !== "Escape" && event.key !== "Tab") event.stopPropagation();
      }}
    />
  );
}

/** Monsters of one side whose names differ only by a number, and who don't yet share their initiative. */
function likeMonsters(rows: readonly { token: TokenView; initiative?: number }[]): string[][] {
  const monsters = rows.filter(({ token }) => !token.hero).toSorted((a, b) => a.token.name.localeCompare(b.token.name));
  const kindOf = ({ side, name }: TokenView): string => `${side} ${name.replace(/ \d+$/, "")}`;
  const groups = new Map<string, typeof monsters>();
  for (const row of monsters) addTo(groups, kindOf(row.token), row);
  return [...groups.values()]
    .filter((group) => group.some(({ initiative }) => initiative !== group[0].initiative))
    .map((group) => group.map(({ token }) => token.id));
}

export function OrderDialog(): ReactNode {
  const client = useClient();
  const { isGm } = client;
  const { order = [], turn } = useTable(({ encounter }) => encounter) ?? {};
  const tokens = useTable(({ tokens }) => tokens);
  const rows = useTable(({ records }) =>
    order.flatMap(({ token: id, initiative }) => {
      const token = records.get("tokens", id);
      return token ? [{ token, initiative }] : [];
    }),
  );
  const [shown, more] = useMore(rows.length, ROWS_AT_ONCE);
  const ids = order.map(({ token }) => token);
  const outside = isGm ? tokens.filter(({ id }) => !ids.includes(id)) : [];
  const groups = isGm ? likeMonsters(rows) : [];
  const moveTo = (token: string, index: number): void => void client.run({ type: "reorder-turn", token, index });
  const { dragAndDropHooks } = useDragAndDrop({
    getItems: (keys) => [...keys].map((key) => ({ "application/x-sightline-turn": String(key) })),
    onReorder({ keys: [key], target }) {
      const place = ids.filter((id) => id !== key).indexOf(String(target.key));
      if (place >= 0) moveTo(String(key), place + Number(target.dropPosition === "after"));
    },
  });
  return (
    <Dialog title="Turn order">
      <p className="muted">
        {isGm ? "Type a number, or drag a row." : "Type your number."} Nobody acts twice in a round.
      </p>
      <GridList
        className="order-rows"
        aria-label="In the encounter"
        keyboardNavigationBehavior="tab"
        dragAndDropHooks={isGm ? dragAndDropHooks : undefined}
      >
        {rows.slice(0, shown).map(({ token, initiative }, index) => (
          <GridListItem key={token.id} id={token.id} textValue={token.name} className="order-row">
            {isGm && (
              <AriaButton slot="drag" className="button quiet icon-only order-grip">
                <GripVertical size={17} />
              </AriaButton>
            )}
            <Initiative token={token} value={initiative} />
            <TokenFace token={token} size={28} />
            <span className="grow">
              {token.name} {token.id === turn && <span className="tag accent">Turn</span>}{" "}
              {token.hidden && <span className="tag">Hidden</span>}
            </span>
            {isGm && (
              <>
                <IconButton
                  icon={ArrowUp}
                  label={`Move ${token.name} earlier`}
                  isDisabled={index === 0}
                  onPress={() => moveTo(token.id, index - 1)}
                />
                <IconButton
                  icon={ArrowDown}
                  label={`Move ${token.name} later`}
                  isDisabled={index === rows.length - 1}
                  onPress={() => moveTo(token.id, index + 1)}
                />
                <IconButton
                  icon={X}
                  label={`Remove ${token.name}`}
                  onPress={() => client.run({ type: "leave-encounter", tokens: [token.id] })}
                />
              </>
            )}
          </GridListItem>
        ))}
      </GridList>
      {more}
      {groups.length > 0 && (
        <Button icon={Users} onPress={() => shareInitiative(client, groups)}>
          Group like monsters
        </Button>
      )}
      {outside.length > 0 && <h3>Not in the encounter</h3>}
      <div className="row wrap">
        {outside.map(({ id, name }) => (
          <Button
            key={id}
            icon={Plus}
            aria-label={`Add ${name}`}
            onPress={() => client.run({ type: "join-encounter", tokens: [id] })}
          >
            {name}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
