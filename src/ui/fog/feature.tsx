import type { Feature } from "../feature";

export function fogFeature(_client: import("../../client/table-client").TableClient): Feature {
  return {};
}
