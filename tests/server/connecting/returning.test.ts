import { afterAll, beforeAll, expect, it } from "vitest";
import { admit } from "../../../src/client/connection/admission";
import { keyIn, stateOf } from "../people";
import { TestApp, UNLIMITED } from "../server.testkit";

const server = new TestApp({ rates: UNLIMITED });
beforeAll(() => server.start());
afterAll(() => server.remove());

/** Ann, in a browser that has forgotten her, has asked for her seat. */
async function asking() {
  const table = await server.table();
  const { id, gm, ann, playerUrl, room } = table;
  ann.close();
  await expect.poll(() => room().seatRequests.absent().length, { timeout: 20_000 }).toBe(1);
  const ring = { getItem: () => null, setItem() {} };
  const invitation = await admit({ origin: server.origin, tableId: id, key: keyIn(playerUrl) }, ring);
  const waiting = new AbortController();
  const outcome = invitation.askFor(ann.seat, waiting.signal).catch((error) => error);
  await stateOf(gm, ({ seatRequests }) => seatRequests?.length === 1);
  const [request] = gm.state.getState().seatRequests;
  const answer = (word) => gm.request(`/seat-requests/${request.id}/${word}`, { method: "POST" });
  return { ...table, invitation, waiting, outcome, request, answer };
}

it("offers only absent players' seats, and gives one back when a GM allows it", async () => {
  const { id, gm, ann, bob, invitation, outcome, request, answer } = await asking();
  expect(invitation.absent).toEqual([{ id: ann.seat, name: "Ann", vacant: false }]);
  const later = await server.open(id, gm.key);
  await stateOf(later, ({ seatRequests }) => seatRequests?.[0].id === request.id);
  await answer("allow");
  expect(await outcome).toBe(ann.key);
  await stateOf(later, ({ seatRequests }) => seatRequests.length === 0);
  expect(bob.state.getState().seatRequests).toBeUndefined();
});

it("gives no key to one who is refused", async () => {
  const { outcome, answer } = await asking();
  await answer("refuse");
  expect(await outcome).toMatchObject({ status: 404 });
  expect((await answer("allow")).status).toBe(404);
});

it("takes a request off the GM's screen when it is cancelled, and takes none for a GM's seat", async () => {
  const { gm, invitation, waiting } = await asking();
  waiting.abort();
  await stateOf(gm, ({ seatRequests }) => seatRequests.length === 0);
  await expect(invitation.askFor(gm.seat, new AbortController().signal)).rejects.toMatchObject({ status: 404 });
});
