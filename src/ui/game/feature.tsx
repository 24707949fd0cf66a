import type { Feature } from "../feature";

export function gameFeature(_client: import("../../client/table-client").TableClient): Feature {
  return {};
}
