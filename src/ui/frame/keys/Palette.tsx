import { type ReactNode, useContext, useState } from "react";
import { flushSync } from "react-dom";
import { type Found, isAvailable } from "../../feature";
import { FeaturesContext } from "../features";
import { findOnMaps } from "./find-on-maps";
import "./help.css";
import { Autocomplete, Header, Input, Menu, MenuSection, TextField, useFilter } from "react-aria-components";
import { Dialog } from "../../kit/overlays/Dialog";
import { MenuRow } from "../../kit/overlays/popups";
import { useClient } from "../../use-client";
import { ActionsContext, byGroup, entryFor } from "../actions";

const MOST_OF_A_KIND = 8;

export function Palette(): ReactNode {
  const client = useClient();
  const { contains } = useFilter({ sensitivity: "base" });
  const [query, setQuery] = useState("");
  const actions = useContext(ActionsContext).filter(
    (action) =>
      action.id !== "palette" && isAvailable(action) && query.split(" ").every((word) => contains(action.label, word)),
  );
  const features = useContext(FeaturesContext);
  const found = query.trim()
    ? [...findOnMaps(client, query), ...features.flatMap((feature) => feature.find?.(query) ?? [])]
    : [];
  const ofKind = (group: string): Found[] => found.filter((one) => one.group === group).slice(0, MOST_OF_A_KIND);
  // Closed at once, so that the action can open a dialog of its own, or move the focus.
  const closeThen = (run: () => void): void => {
    flushSync(() => client.closeDialog());
    run();
  };
  return (
    <Dialog title="Find anything">
      <Autocomplete inputValue={query} onInputChange={setQuery}>
        <TextField aria-label="Command" autoFocus>
          <Input
            role="combobox"
            aria-expanded
            aria-haspopup="menu"
            className="input"
            placeholder="A command, a page, a token or a scene"
          />
        </TextField>
        <div className="palette">
          <Menu aria-label="Commands" escapeKeyBehavior="none">
            {byGroup(actions).map(([group, members]) => (
              <MenuSection key={group}>
                <Header className="eyebrow">{group}</Header>
                {members.map((action) => (
                  <MenuRow
                    key={action.label}
                    entry={{ ...entryFor(action), run: () => closeThen(() => action.run()) }}
                  />
                ))}
              </MenuSection>
            ))}
            {[...new Set(found.map(({ group }) => group))].map((group) => (
              <MenuSection key={group}>
                <Header className="eyebrow">{group}</Header>
                {ofKind(group).map((one, index) => (
                  <MenuRow key={index} entry={{ ...one, run: () => closeThen(one.run) }} />
                ))}
              </MenuSection>
            ))}
          </Menu>
          <p className="empty">Nothing has those words. Some commands appear only while a token is selected.</p>
        </div>
      </Autocomplete>
    </Dialog>
  );
}
