import type { KnownRecords } from "../../client/link";
import { type Bench, benchOf } from "../../client/workshop/craft";
import { useClient, useRecords, useUi } from "../use-client";

/** The scene on the board. Renders again when it, or one of these collections, changes. */
export function useBench(...collections: (keyof KnownRecords)[]): Bench | undefined {
  useUi((state) => state.scene);
  useRecords("you", "scenes", ...collections);
  return benchOf(useClient());
}
