import type { Feature } from "../feature";

export function playFeature(_client: import("../../client/table-client").TableClient): Feature {
  return {};
}
