import "./prose.css";
import type { Root } from "hast";
import { type Components, toJsxRuntime } from "hast-util-to-jsx-runtime";
import { Dices } from "lucide-react";
import { createContext, memo, type ReactNode, useContext, useEffect, useState } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { fetchPicture } from "../../client/importing/small-pictures";
import { addPage, openPage, pageNamed } from "../../client/pages/pages";
import { PAGE_SCHEME, PICTURE_SCHEME, ROLL_SCHEME, titleOf } from "../../table/pages/markup";
import { isShared } from "../../table/pages/page";
import { useBlobUrl } from "../kit/files";
import { Guard } from "../kit/Guard";
import { useClient, useLinkState, useRecord, useTable } from "../use-client";
import { useTree } from "./use-tree";

const OUTSIDE = /^(https?:\/\/|mailto:)/i;

const PageContext = createContext("");

function Picture({ id, alt }: { id: string; alt: string }): ReactNode {
  const { link } = useClient();
  const live = useLinkState((state) => state.status === "live");
  const [blob, setBlob] = useState<Blob | "missing">();
  const address = useBlobUrl(blob === "missing" ? undefined : blob);
  useEffect(() => void fetchPicture(link, id).then((found) => setBlob(found ?? "missing")), [link, id, live]);
  if (address) return <img src={address} alt={alt} />;
  return <span className="muted">{blob ? "This picture couldn't be loaded." : "Loading the picture…"}</span>;
}

/** From a page that players can't read, a GM's roll is secret. */
function Roll({ formula, children }: { formula: string; children: ReactNode }): ReactNode {
  const client = useClient();
  const page = useRecord("pages", useContext(PageContext))?.managed;
  const secret = client.isGm && page !== undefined && !isShared(page);
  const roll = (): void => void client.run({ type: "chat", text: `${secret ? "/gmroll" : "/r"} ${formula}` });
  return (
    <button type="button" className="prose-roll" title={`Roll ${formula}${secret ? " in secret" : ""}`} onClick={roll}>
      <Dices size={14} />
      {children}
    </button>
  );
}

/** A page that is kept from the reader looks like one that was never written. A GM's click writes it. */
function PageLink({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const client = useClient();
  const id = useTable((client) => pageNamed(client, name));
  const folder = useRecord("pages", useContext(PageContext))?.managed?.folder;
  if (id === undefined && !client.isGm) return children;
  return (
    <button
      type="button"
      className={`prose-link ${id ? "" : "missing"}`}
      title={id ? undefined : "Write this page"}
      onClick={() => (id ? openPage(client, id) : addPage(client, { title: name, folder }))}
    >
      {children}
    </button>
  );
}

function Outside({ href, children }: { href: string; children: ReactNode }): ReactNode {
  if (!OUTSIDE.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function after(scheme: string, address: string): string {
  return new URLSearchParams(`at=${address.slice(scheme.length)}`).get("at") ?? "";
}

const PARTS: Partial<Components> = {
  a({ href = "", children }) {
    if (href.startsWith(ROLL_SCHEME)) return <Roll formula={after(ROLL_SCHEME, href)}>{children}</Roll>;
    if (href.startsWith(PAGE_SCHEME)) return <PageLink name={after(PAGE_SCHEME, href)}>{children}</PageLink>;
    return <Outside href={href}>{children}</Outside>;
  },
  img: function Image({ src = "", alt }) {
    const page = useContext(PageContext);
    const title = useTable(({ records }) => titleOf(records, page));
    const id = src.startsWith(PICTURE_SCHEME) ? src.slice(PICTURE_SCHEME.length) : "";
    if (/^[\w-]+$/.test(id)) return <Picture key={id} id={id} alt={alt || title} />;
    // Another host would learn who reads the page, and when.
    return <Outside href={src}>{alt || "A picture elsewhere"}</Outside>;
  },
  input: ({ checked }) => <input type="checkbox" disabled checked={checked} aria-label={checked ? "Done" : "To do"} />,
};

const Elements = memo(function Elements({ tree }: { tree: Root }): ReactNode {
  return toJsxRuntime(tree, { Fragment, jsx, jsxs, components: PARTS, passKeys: true });
});

function Parsed({ text }: { text: string }): ReactNode {
  const parsed = useTree(text);
  if (!parsed) return <p className="muted">Loading…</p>;
  return parsed.tree ? <Elements tree={parsed.tree} /> : <p>{parsed.text}</p>;
}

/** A page's Markdown. HTML in it shows as it was typed, and `PARTS` decides what each address may do. */
export const Prose = memo(function Prose({ page, text }: { page: string; text: string }): ReactNode {
  return (
    <div className="prose">
      <Guard fallback={<p>{text}</p>}>
        <PageContext value={page}>
          <Parsed key={page} text={text} />
        </PageContext>
      </Guard>
    </div>
  );
});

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
