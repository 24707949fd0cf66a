import type { Feature } from "../feature";

export function importingFeature(_client: import("../../client/table-client").TableClient): Feature {
  return {};
}
