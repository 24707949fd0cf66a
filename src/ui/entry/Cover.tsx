import "./cover.css";
import type { ReactNode } from "react";
import { Button } from "../kit/Button";
import { Busy } from "../kit/Notice";

export function Brand(): ReactNode {
  return (
    <div className="brand row">
      <img src="/favicon.svg" alt="" width={28} height={28} />
      Sightline
    </div>
  );
}

/** A page of one card. */
export function Cover({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="cover">
      <Brand />
      <div className="cover-card floating stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

export function Loading({ children = "Opening…" }: { children?: ReactNode }): ReactNode {
  return (
    <main className="cover">
      <h1 className="visually-hidden">Sightline</h1>
      <Busy>{children}</Busy>
    </main>
  );
}

export function Trouble({
  title,
  extra,
  children,
}: {
  title: string;
  extra?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <Cover title={title}>
      <p className="muted" role="alert">
        {children}
      </p>
      {extra}
      <Button variant="primary" onPress={() => location.reload()}>
        Reload
      </Button>
    </Cover>
  );
}
