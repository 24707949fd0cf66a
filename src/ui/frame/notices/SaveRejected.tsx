import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../kit/Button";
import { saveFile } from "../../kit/files";
import { useLinkState } from "../../use-client";

export function SaveRejected(): ReactNode {
  const rejected = useLinkState((state) => state.rejected);
  if (!rejected) return null;
  const save = (): void => saveFile("unsaved-edits.json", new Blob([rejected.json], { type: "application/json" }));
  return (
    <Button icon={Download} onPress={save}>
      Save my edits
    </Button>
  );
}
