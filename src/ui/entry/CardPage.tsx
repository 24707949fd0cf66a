import "./card-page.css";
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
export function CardPage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="card-page">
      <Brand />
      <div className="page-card floating stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

export function Loading({ children = "Opening…" }: { children?: string }): ReactNode {
  return (
    <main className="card-page">
      <h1 className="visually-hidden">Sightline</h1>
      <Busy>{children}</Busy>
    </main>
  );
}

export function Trouble(props: { title: string; extra?: ReactNode; children: ReactNode }): ReactNode {
  const { title, extra, children } = props;
  return (
    <CardPage title={title}>
      <p className="muted" role="alert">
        {children}
      </p>
      {extra}
      <Button variant="primary" onPress={() => location.reload()}>
        Reload
      </Button>
    </CardPage>
  );
}
