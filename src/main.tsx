import "./client/no-eval";
import "./ui/kit/theme.css";
import "./ui/kit/controls.css";
import "./ui/kit/overlays/overlays.css";
import { type ReactNode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { arrive } from "./ui/entry/arrive";
import { Loading, Trouble } from "./ui/entry/CardPage";
import { Guard } from "./ui/kit/Guard";

function App({ page }: { page: Promise<ReactNode> }): ReactNode {
  // Suspense would hold the page back for 300 ms after showing its fallback.
  const [shown, setShown] = useState<ReactNode>(<Loading />);
  useEffect(() => void page.then(setShown), [page]);
  const fault = <Trouble title="Something went wrong">Reload to carry on. The table is saved on the server.</Trouble>;
  return <Guard fallback={fault}>{shown}</Guard>;
}

const root = document.getElementById("root");
if (root) createRoot(root).render(<App page={arrive()} />);
