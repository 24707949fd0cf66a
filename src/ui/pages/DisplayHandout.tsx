import type { ReactNode } from "react";
import { useRecord } from "../use-client";
import { Prose } from "./Prose";

export function DisplayHandout({ page }: { page: string }): ReactNode {
  const title = useRecord("pages", page)?.title;
  const text = useRecord("pageTexts", page)?.text ?? "";
  return (
    <div className="display-handout">
      {title && <h1>{title}</h1>}
      <Prose page={page} text={text} />
    </div>
  );
}
