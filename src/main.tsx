import "./ui/kit/kit.css";
import { createRoot } from "react-dom/client";
import { App } from "./ui/pages/App";
import { arrive } from "./ui/pages/arrive";

const root = document.getElementById("root");
if (root) createRoot(root).render(<App page={arrive()} />);
