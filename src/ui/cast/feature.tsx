import type { Feature } from "../feature";

export function castFeature(_client: import("../../client/table-client").TableClient): Feature {
  return {};
}
