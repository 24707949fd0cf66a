import { without } from "../../collections";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import { listOf } from "../../words";
import { type Handlers, NO_SCENE, type RunningCommand } from "../commands/handler";
import { noRoomIn } from "../limits";
import { titleOf } from "./markup";
import { deletePage } from "./notes";
import { checkPages, FORMER_TITLES, manages, type Page, PRIVATE_PAGE, type Right, rightTo, sharedRight } from "./page";

// The same words for a page that is kept from this seat and one that never was.
const NO_PAGE = refuse("no-page", "That page isn't there any more.");

function managedPage({ table, seat }: RunningCommand, id: string): Page | Refusal {
  const page = table.get("pages", id);
  if (!page || rightTo(page, seat) === "none") return NO_PAGE;
  return manages(seat, page) ? page : refuse("not-yours", "Only its owner or a GM can do that to a page.");
}

/** The page with these rights added, for those who are still players here. */
function sharedWith({ table }: RunningCommand, page: Page, rights: Readonly<Record<string, Right>>): Page {
  const seats = Object.entries({ ...page.seats, ...rights }).filter(
    ([seat, right]) => right !== "none" && table.get("seats", seat)?.role === "player",
  );
  return { ...page, seats: Object.fromEntries(seats) };
}

/** A handout is shown only to those who may still read it. */
function withShowingMended(page: Page): Page {
  if (!page.shown || page.everyone !== "none") return page;
  const to = Object.keys(page.seats).filter((seat) => page.shown?.to === "all" || page.shown?.to.includes(seat));
  return to.length > 0 ? { ...page, shown: { ...page.shown, to } } : without(page, "shown");
}

export const pageHandlers: Handlers<"add-page" | "edit-page" | "delete-page" | "show-page"> = {
  "add-page": {
    players: "anyTime",
    what: "the adding of a page",
    handle({ table, seat, gm }, { page: id, title = "", folder, text = "", pin }) {
      if (table.get("pages", id)) return refuse("invalid", "That id is taken.");
      const owner = gm ? undefined : seat.id;
      if (pin) {
        if (!gm || !table.get("scenes", pin.scene)) return NO_SCENE;
        const full = noRoomIn(table, "notes", pin.scene);
        if (full) return full;
        table.set("notes", id, { ...pin, page: id });
      }
      table.set("pages", id, {
        ...PRIVATE_PAGE,
        title,
        ...(folder && { folder }),
        ...(owner && { owner }),
        ...(pin && { mapNote: true }),
      });
      table.set("pageTexts", id, { text });
      return checkPages(table, owner);
    },
  },
  "edit-page": {
    players: "anyTime",
    what: "a change to a page",
    handle(running, command) {
      const before = managedPage(running, command.page);
      if (isRefusal(before)) return before;
      const { title = before.title, folder = before.folder, everyone = before.everyone, seats = {} } = command;
      const formerTitles = [before.title, ...(before.formerTitles ?? [])].slice(0, FORMER_TITLES);
      const renamed = before.title !== "" && title !== before.title;
      const page = {
        ...without(before, "folder"),
        title,
        everyone,
        ...(folder && { folder }),
        ...(renamed && { formerTitles }),
      };
      running.table.set("pages", command.page, withShowingMended(sharedWith(running, page, seats)));
      return undefined;
    },
  },
  "delete-page": {
    players: "anyTime",
    what: "the deletion of a page",
    handle(running, { page: id }) {
      const { table } = running;
      const page = managedPage(running, id);
      if (isRefusal(page)) return page;
      deletePage(table, id);
      for (const [pin, note] of [...table.all("notes")]) if (note.page === id) table.set("notes", pin, undefined);
      return undefined;
    },
  },
  "show-page": {
    what: "the showing of a handout",
    handle(running, { page: id, to }) {
      const { table, seat, context, log } = running;
      const page = managedPage(running, id);
      if (isRefusal(page)) return page;
      if (to !== "all" && to.length === 0) {
        table.set("pages", id, without(page, "shown"));
        return undefined;
      }
      if (to !== "all" && to.some((player) => table.get("seats", player)?.role !== "player")) {
        return refuse("no-seat", "That player is no longer at this table.");
      }
      // Or the last handout would come back when this one is put away.
      for (const [other, earlier] of [...table.all("pages")]) {
        if (earlier.shown && to === "all") table.set("pages", other, without(earlier, "shown"));
      }
      const newReaders = to === "all" ? [] : to.filter((player) => sharedRight(page, player) === "none");
      table.set("pages", id, {
        ...sharedWith(running, page, Object.fromEntries(newReaders.map((player) => [player, "read"]))),
        ...(to === "all" && page.everyone === "none" && { everyone: "read" }),
        shown: { at: context.now, to },
      });
      const names = to === "all" ? "everyone" : listOf(to.map((player) => table.get("seats", player)?.name ?? ""));
      log.event(`${seat.name} showed ${names} a handout: ${titleOf(table, id)}`, { gm: true, seats: to });
      return undefined;
    },
  },
};
