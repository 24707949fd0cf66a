import type { Feature } from "../feature";

export function workshopFeature(_client: import("../../client/table-client").TableClient): Feature {
  return {};
}
