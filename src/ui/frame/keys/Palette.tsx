import { type ReactNode, useContext } from "react";
import { flushSync } from "react-dom";
import "./help.css";
import { Autocomplete, Header, Input, Menu, MenuSection, TextField, useFilter } from "react-aria-components";
import { Dialog } from "../../kit/Dialog";
import { MenuRow } from "../../kit/popups";
import { useClient } from "../../use-client";
import { ActionsContext, byGroup, entryFor } from "../actions";
import { isAvailable } from "../available";

export function Palette(): ReactNode {
  const client = useClient();
  const { contains } = useFilter({ sensitivity: "base" });
  const actions = useContext(ActionsContext).filter((action) => action.id !== "palette" && isAvailable(action));
  const holdsEveryWord = (label: string, query: string): boolean =>
    query.split(" ").every((word) => contains(label, word));
  // Closed at once, so that the action can open a dialog of its own, or move the focus.
  const closeThen = (run: () => void): void => {
    flushSync(() => client.closeDialog());
    run();
  };
  return (
    <Dialog title="Find a command" onClose={() => client.closeDialog()}>
      <Autocomplete filter={holdsEveryWord}>
        <TextField aria-label="Command" autoFocus>
          <Input
            role="combobox"
            aria-expanded
            aria-haspopup="menu"
            className="input"
            placeholder="Type what you want to do"
          />
        </TextField>
        <div className="palette">
          <Menu aria-label="Commands" escapeKeyBehavior="none">
            {byGroup(actions).map(([group, members]) => (
              <MenuSection key={group}>
                <Header className="eyebrow">{group}</Header>
                {members.map((action) => (
                  <MenuRow key={action.id} entry={{ ...entryFor(action), run: () => closeThen(() => action.run()) }} />
                ))}
              </MenuSection>
            ))}
          </Menu>
          <p className="empty">No command has those words. Some appear only while a token is selected.</p>
        </div>
      </Autocomplete>
    </Dialog>
  );
}
