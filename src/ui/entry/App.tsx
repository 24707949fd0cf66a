import { type ReactNode, useEffect, useState } from "react";
import { Guard } from "../kit/Guard";
import { Loading, Trouble } from "./CardPage";

export function App({ page }: { page: Promise<ReactNode> }): ReactNode {
  // Suspense would hold the page back for 300 ms after showing its fallback.
  const [shown, setShown] = useState<ReactNode>(<Loading />);
  useEffect(() => void page.then(setShown), [page]);
  const fault = <Trouble title="Something went wrong">Reload to carry on. The table is saved on the server.</Trouble>;
  return <Guard fallback={fault}>{shown}</Guard>;
}
