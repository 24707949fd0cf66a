import type { ReactNode } from "react";
import { admit } from "../../client/connection/admission";
import { readAddress } from "../../sync/addresses";
import type { Role } from "../../sync/http";
import { messageOf } from "../kit/use-task";
import { keyInUse, tuckKeyAway } from "./address-bar";
import { Trouble } from "./CardPage";

/** The seat is asked for, and the board's script fetched, before anything is drawn. */
async function arriveAtTable(tableId: string, key: string | undefined): Promise<ReactNode> {
  const [connection, page] = [import("./take-seat"), import("./SeatPage")];
  const admission = await admit({ origin: location.origin, tableId, key }, localStorage);
  const sit = async (seatKey: string): Promise<ReactNode> => {
    const client = (await connection).takeSeat(tableId, seatKey);
    const { SeatPage } = await page;
    const onSeated = (role: Role): void => {
      // An invitation or a display's link is meant to be passed on, so it stays.
      if (role === "gm" || seatKey === key) tuckKeyAway(key, role);
    };
    return <SeatPage client={client} onSeated={onSeated} />;
  };
  if (admission.seated) return sit(admission.key);
  const { JoinPage } = await import("./JoinPage");
  return <JoinPage invitation={admission} sit={sit} />;
}

/** The page that the address leads to. */
export async function arrive(): Promise<ReactNode> {
  const address = readAddress(location.href);
  const key = keyInUse(address.key);
  try {
    if (address.page === "table") return await arriveAtTable(address.tableId, key);
    return await (await import("../host/HostPage")).arriveAsHost(key, arrive);
  } catch (error) {
    return <Trouble title="This page can't be opened">{messageOf(error)}</Trouble>;
  }
}
