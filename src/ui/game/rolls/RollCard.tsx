import { ChevronUp, SlidersHorizontal, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Modifier } from "../../../rules/report";
import { GM_MODIFIER, signed, totalOf } from "../../../rules/rolls";
import { Button, IconButton } from "../../kit/Button";
import { Menu, type MenuEntry } from "../../kit/overlays/Menu";
import { BottomBar } from "../../kit/overlays/slots";
import { keepInView } from "../../play/keep-in-view";
import { useClient } from "../../use-client";
import { percent } from "../wording";
import { isQuick, QuickChanges } from "./QuickChanges";
import { RollOptions, type RollOptionsProps } from "./RollOptions";

interface RollCardProps extends RollOptionsProps {
  label: string;
  className?: string;
  /** The tokens that roll and are rolled against. */
  actor: string;
  target?: string;
  title: string;
  subtitle?: string;
  /** What could be done instead: the title opens them as a menu. */
  others?(): MenuEntry[];
  /** What stops the roll, or else what it would break. */
  hindrance?: string;
  objection?: string;
  /** The roll is stopped only by a choice still to be made on the map. */
  unaimed?: boolean;
  busy?: boolean;
  startsOpen?: boolean;
  verb: string;
  onRoll(): void;
  /** For the GM: stores the changes made here, for the player whose roll it is. */
  handOver?: { readonly player: string; run(): void };
  closeLabel: string;
  onClose?(): void;
  /** Buttons beside the title. */
  tools?: ReactNode;
  children?: ReactNode;
}

function Sum({ label, modifiers }: { label: string; modifiers: readonly Modifier[] }): ReactNode {
  const shown = modifiers.filter(({ value }) => value !== 0);
  // A lone bonus is its own sum.
  const parts = shown.length === 1 && shown[0].value > 0 && shown[0].id !== GM_MODIFIER ? [] : shown;
  return (
    <p className="roll-sum">
      <b>
        {label} {(shown.length > 0 || !/\d$/.test(label)) && signed(totalOf(modifiers))}
      </b>
      {parts.map(({ id, label, value }) => (
        <span key={id} className={value < 0 ? "tag bad" : "tag"}>
          {` ${signed(value)} ${label}`}
        </span>
      ))}
    </p>
  );
}

/** A roll before it is made: its modifiers, its chance, its options and its one button. */
export function RollCard(props: RollCardProps): ReactNode {
  const { label, title, subtitle, hindrance, objection, unaimed, verb, onRoll, closeLabel, onClose, children } = props;
  const { preview, odds, actor, target } = props;
  // A quick field stays among the options only if another there hangs on it.
  const fields = props.fields.filter(
    (field) => !isQuick(field) || props.fields.some(({ when }) => when?.key === field.key),
  );
  const client = useClient();
  const { isGm, settings } = client;
  const [open, setOpen] = useState(props.startsOpen ?? false);
  const followed = open || target !== undefined;
  useEffect(
    () => (followed ? keepInView(client, `.roll-card[aria-label="${label}"]`, [actor, target]) : undefined),
    [client, label, actor, target, followed],
  );
  const rolls = preview !== undefined && (preview.modifiers.length > 0 || Boolean(preview.dice));
  const adjustable =
    fields.length > 0 || (isGm && preview?.effect) || (rolls && (isGm || settings?.options.physicalDice));
  const changed = Object.keys({ ...props.plan.choices, ...props.plan.overrides }).length > 0;
  const warning = hindrance ?? objection;
  const heading = (
    <span className="roll-heading">
      <span className="truncate">{title}</span> {subtitle && <span className="muted small">{subtitle}</span>}
    </span>
  );
  return (
    <BottomBar
      label={label}
      className={`roll-card ${open ? "open" : ""} ${props.startsOpen ? "form" : ""} ${props.className ?? ""}`}
    >
      <div className="roll-head row">
        {props.others ? (
          <h2 className="grow">
            <Menu
              placement="top start"
              items={props.others}
              trigger={
                <Button variant="quiet" className="roll-title" aria-description="Choose another action">
                  <ChevronUp size={15} />
                  {heading}
                </Button>
              }
            />
          </h2>
        ) : (
          <h2 className="grow">{heading}</h2>
        )}
        {props.tools}
        {(adjustable || props.fields.length > 0) && (
          <Button
            variant="quiet"
            className={`roll-toggle ${adjustable ? "" : "quick-only"}`}
            icon={SlidersHorizontal}
            aria-expanded={open}
            onPress={() => setOpen(!open)}
          >
            <span>Options</span>
          </Button>
        )}
        {onClose && <IconButton icon={X} label={closeLabel} onPress={onClose} />}
      </div>
      {open && adjustable && <RollOptions {...props} fields={fields} />}
      {children}
      <div className="roll-foot row">
        <div className="roll-terms grow" role="status">
          {rolls && preview.dice !== "" && (
            <Sum label={`Roll ${preview.dice ?? ""}`.trim()} modifiers={preview.modifiers} />
          )}
          {rolls && preview.dice === "" && (
            <p className="roll-sum">
              <b>
                {preview.modifiers[0].label} {totalOf(preview.modifiers)}
              </b>
            </p>
          )}
          {preview?.notes?.map((note) => (
            <p key={note} className="muted small">
              {note}
            </p>
          ))}
          {preview?.effect && <Sum label={preview.effect.label} modifiers={preview.effect.modifiers} />}
          {warning && <p className={unaimed ? "muted" : "roll-warning"}>{warning}</p>}
          {odds && <span className="visually-hidden">{percent(odds.chance)} chance.</span>}
        </div>
        <QuickChanges {...props} withSteps={!open}>
          {props.handOver && (open || changed) && (
            <Button className="hand-over" onPress={props.handOver.run}>
              Save for {props.handOver.player} to roll
            </Button>
          )}
        </QuickChanges>
        {odds && (
          <p className="roll-chance" aria-hidden>
            <b>{percent(odds.chance)}</b>
            {odds.defence.length > 0
              ? `vs ${odds.dice ? odds.dice + signed(totalOf(odds.defence)) : totalOf(odds.defence)}`
              : "chance"}
          </p>
        )}
        {open && unaimed ? (
          <Button variant="primary" onPress={() => setOpen(false)}>
            Aim
          </Button>
        ) : (
          <Button variant="primary" isDisabled={hindrance !== undefined} isPending={props.busy} onPress={onRoll}>
            {verb}
          </Button>
        )}
      </div>
    </BottomBar>
  );
}
