import { afterAll, beforeAll, expect, it } from "vitest";
import { VIEW_AS_HEADER } from "../../src/sync/http";
import { EVERYONE, orderAt } from "../../src/table/log";
import { accepted } from "./people";
import { TestApp, UNLIMITED } from "./server.testkit";

const server = new TestApp({ rates: UNLIMITED });
beforeAll(() => server.start());
afterAll(() => server.remove());

const ask = async (link, query, init?) => (await link.request(`/log?${new URLSearchParams(query)}`, init)).json();
const said = async (...given) => (await ask(...given)).map(({ title, parts }) => title || parts[0].text);
const say = (link, text) => accepted(link, { type: "chat", text });

it("finds every word in any case, among only the lines that the seat may read", async () => {
  const { gm, ann, bob } = await server.table();
  for (const text of ["The ÉLAN of Дракон", 'A "100%" [sure] \\ thing_', "/w Bob the élan is fake"])
    await say(ann, text);
  expect(await said(bob, { search: "élan THE" })).toEqual(["The ÉLAN of Дракон", "the élan is fake"]);
  expect(await said(gm, { search: "élan" })).toEqual(["The ÉLAN of Дракон"]);
  expect(await said(gm, { search: "fake" }, { headers: { [VIEW_AS_HEADER]: bob.seat } })).toEqual([]);
  for (const search of ["дракон", '"100%"', "[sure]", "\\", "thing_"])
    expect(await ask(gm, { search })).toHaveLength(1);
  for (const search of ["audience", "_hing", "1%0", "\0"]) expect(await ask(gm, { search })).toEqual([]);
  expect(await (await gm.request("/log/markdown")).text()).not.toContain("fake");
});

it("doesn't find a line by the GM's wording of it", async () => {
  const { gm, ann, token, scene } = await server.table();
  await accepted(gm, { type: "edit-characters", characters: [token("orc")], patch: { name: "Lich", alias: "Beggar" } });
  await accepted(gm, { type: "start-encounter", scene });
  const counts = (search) => Promise.all([gm, ann].map(async (link) => (await ask(link, { search })).length > 0));
  expect([await counts("lich"), await counts("beggar")]).toEqual([
    [true, false],
    [false, true],
  ]);
});

it("tells talk, rolls and fights apart, and divides a fight's export by rounds", async () => {
  const { gm, ann, scene } = await server.table();
  await say(ann, "Ready?");
  await say(ann, "/r 1d6");
  await accepted(gm, { type: "start-encounter", scene });
  for (let turn = 0; turn < 3; turn++) await accepted(gm, { type: "next-turn", scene });
  await accepted(gm, { type: "end-encounter", scene });
  const kinds = async (only) => new Set((await ask(ann, { only })).map(({ kind }) => kind));
  expect(await said(ann, { only: "talk" })).toEqual(["Ready?"]);
  expect([(await kinds("rolls")).has("roll"), (await kinds("fights")).has("roll")]).toEqual([true, false]);
  const markdown = await (await ann.request("/log/markdown?only=fights")).text();
  expect(markdown.match(/^### .*/gm)).toEqual(["### The encounter begins", "### Round 2", "### The encounter is over"]);
});

it("pages through a long log, and exports it whole by the reader's days", async () => {
  const { ann, room } = await server.table();
  const start = Date.UTC(2020, 0, 1, 22);
  const entry = (i) => {
    const parts = [{ kind: "text", text: i % 40 === 0 ? `needle ${i}` : "<b>*hay*</b>\n# x" }];
    const line = { kind: "chat", seat: ann.seat, by: "Ann", title: "", parts };
    return { order: orderAt(start + i * 2_000), versions: [{ audience: EVERYONE, line }] };
  };
  room().store.commit(() => {
    for (let i = 0; i < 3_000; i++) room().store.addLogEntry(entry(i));
  });
  const latest = await ask(ann, { search: "needle" });
  const earlier = await ask(ann, { search: "needle", before: latest[0].order });
  expect([...earlier, ...latest].map(({ parts }) => parts[0].text)).toEqual(
    Array.from({ length: 75 }, (_, i) => `needle ${i * 40}`),
  );

  const markdown = await (await ann.request("/log/markdown?only=talk&zone=Europe/Paris")).text();
  expect(markdown.match(/^- /gm)).toHaveLength(3_000);
  expect(markdown).toMatch(/\n## Wednesday,? 1 January 2020\n\n- 23:00 \*\*Ann\*\*: needle 0\n/);
  expect(markdown).toContain(
    "2 January 2020\n\n- 00:00 **Ann**: needle 1800\n- 00:00 **Ann**: \\<b\\>\\*hay\\*\\</b\\> \\# x\n",
  );
  expect((await ann.request("/log/markdown?zone=Narnia")).status).toBe(400);
});
