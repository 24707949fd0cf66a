import type { Feature } from "../feature";

export function togetherFeature(_client: import("../../client/table-client").TableClient): Feature {
  return {};
}
