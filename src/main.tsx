import "./ui/kit/kit.css";
import { createRoot } from "react-dom/client";
import { config } from "zod/v4/core";
import { App } from "./ui/entry/App";
import { arrive } from "./ui/entry/arrive";

// Or zod tries `eval`, which the Content-Security-Policy forbids. Every schema is in a script that loads later.
config({ jitless: true });

const root = document.getElementById("root");
if (root) createRoot(root).render(<App page={arrive()} />);
