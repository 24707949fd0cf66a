import type { TableApi } from "../../client/api";
import { saveFile } from "../kit/files";

export async function exportTable(api: TableApi, name: string): Promise<void> {
  saveFile(`${name}.sightline`, await api.exportFile());
}
