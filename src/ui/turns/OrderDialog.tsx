import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { TokenFace } from "../kit/TokenFace";
import { useClient, useTable } from "../use-client";
import { encounterOf } from "./turn-actions";

export function OrderDialog(): ReactNode {
  const client = useClient();
  const { order = [], turn } = useTable(encounterOf) ?? {};
  const tokens = useTable(({ tokens }) => tokens);
  const everyone = useTable(({ records }) => records.all("tokens"));
  const inOrder = new Set(order.map(({ token }) => token));
  const outside = tokens.filter(({ id }) => !inOrder.has(id));
  const moveTo = (token: string, index: number): void => void client.run({ type: "reorder-turn", token, index });
  return (
    <Dialog title="Turn order" onClose={() => client.closeDialog()}>
      <p className="muted">Whoever has the turn keeps it, and nobody acts twice in a round.</p>
      <ol className="plain-list order-rows" aria-label="In the encounter">
        {order.map(({ token: id, initiative }, index) => {
          const token = everyone.get(id);
          return (
            token && (
              <li key={id} className="row">
                <b className="order-initiative">{initiative}</b>
                <TokenFace token={token} size={28} />
                <span className="grow">
                  {token.name} {id === turn && <span className="tag accent">Turn</span>}{" "}
                  {token.hidden && <span className="tag">Hidden</span>}
                </span>
                <IconButton
                  icon={ArrowUp}
                  label={`Move ${token.name} earlier`}
                  isDisabled={index === 0}
                  onPress={() => moveTo(id, index - 1)}
                />
                <IconButton
                  icon={ArrowDown}
                  label={`Move ${token.name} later`}
                  isDisabled={index === order.length - 1}
                  onPress={() => moveTo(id, index + 1)}
                />
                <IconButton
                  icon={X}
                  label={`Remove ${token.name}`}
                  onPress={() => client.run({ type: "leave-encounter", tokens: [id] })}
                />
              </li>
            )
          );
        })}
      </ol>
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
