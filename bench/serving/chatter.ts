// A table that only talks, in a process of its own. Asked, it gives the times of its lines since it was last asked.
import { accepted, linkTo, seatBy, settled } from "../../tests/server/people";
import { BrowserSocket } from "./browser-socket";
import { timed } from "./measures";

/** Within a seat's rate. A line is sent whether or not the last has been answered, so a long stall counts many times. */
const EVERY_MS = 30;
/** Within a seat's burst. */
const MOST_WAITING = 200;

const link = linkTo(await seatBy(process.argv[2]), BrowserSocket);
await settled(link);
const lines: Promise<number>[] = [];
const say = async (): Promise<number> => (await timed(() => accepted(link, { type: "chat", text: "Whose turn?" })))[0];
setInterval(() => link.state.getState().pending.size < MOST_WAITING && lines.push(say()), EVERY_MS);
process.on("message", async () => process.send?.(await Promise.all([...lines.splice(0), say()])));
process.on("disconnect", () => process.exit());
process.send?.([]);
