import { Download, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { answerTo, fileFrom } from "../../client/connection/http";
import { SYNC_LIMITS } from "../../sync/limits";
import { type LogQuery, matcherFor } from "../../table/chat/reading";
import type { LogLine } from "../../table/log";
import { Button, IconButton } from "../kit/Button";
import { saveFile } from "../kit/files";
import { Segmented, TextField } from "../kit/forms/fields";
import { Busy, Notice } from "../kit/Notice";
import { messageOf, useTask } from "../kit/use-task";
import { useClient, useLinkState, useTable } from "../use-client";
import { Lines } from "./Line";

const TYPING_MS = 200;

const KINDS = [
  { value: "", label: "All" },
  { value: "talk", label: "Talk" },
  { value: "rolls", label: "Rolls" },
  { value: "fights", label: "Fights" },
] as const;

function parametersOf({ only, search = "" }: LogQuery): URLSearchParams {
  return new URLSearchParams({ search, ...(only && { only }) });
}

interface ToolsProps {
  query: LogQuery;
  onChange(query: LogQuery | undefined): void;
}

export function LogTools({ query, onChange }: ToolsProps): ReactNode {
  const client = useClient();
  const saving = useTask();
  const save = async (): Promise<void> => {
    const parameters = parametersOf(query);
    parameters.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
    saveFile(`${client.settings?.name} log.md`, await fileFrom(client.link.request(`/log/markdown?${parameters}`)));
  };
  return (
    <search className="log-tools" data-tips="bottom" onKeyDown={({ key }) => key === "Escape" && onChange(undefined)}>
      <div className="row">
        <TextField
          className="grow"
          label="Search the log"
          hideLabel
          placeholder="Search the log"
          autoFocus={matchMedia("(hover: hover)").matches}
          maxLength={200}
          value={query.search ?? ""}
          onChange={(search) => onChange({ ...query, search })}
        />
        <IconButton
          icon={Download}
          label="Save these lines as Markdown"
          isPending={saving.busy}
          onPress={() => saving.run(save)}
        />
        <IconButton icon={X} label="Stop searching" onPress={() => onChange(undefined)} />
      </div>
      <Segmented
        label="Lines to show"
        hideLabel
        options={KINDS}
        value={query.only ?? ""}
        onChange={(only) => onChange({ ...query, only: only || undefined })}
      />
      {saving.error && <Notice tone="bad">{saving.error}</Notice>}
    </search>
  );
}

interface Results {
  readonly lines: readonly LogLine[];
  readonly more?: boolean;
  readonly error?: string;
  /** Absent while no answer is awaited. */
  readonly wantedBefore?: number;
}

/** Oldest first, and each once. */
function joined(some: readonly LogLine[], newer: readonly LogLine[]): LogLine[] {
  return [...new Map([...some, ...newer].map((line) => [line.order, line])).values()].sort((a, b) => a.order - b.order);
}

/** The server's answers, joined by the matching lines of the view. Give it a `key` of its query. */
export function FoundLines({ query }: { query: LogQuery }): ReactNode {
  const { link } = useClient();
  const live = useLinkState((state) => state.status === "live");
  const recent = useTable(({ records }) => [...records.all("log").values()]).filter(matcherFor(query));
  const [{ lines, more, error, wantedBefore }, setResults] = useState<Results>({
    lines: [],
    wantedBefore: Number.MAX_SAFE_INTEGER,
  });
  const all = joined(lines, recent);
  // Or they would be gone when the view drops them.
  if (all.length > lines.length) setResults((results) => ({ ...results, lines: all }));

  useEffect(() => {
    if (wantedBefore === undefined || !live) return;
    const stopper = new AbortController();
    const { signal } = stopper;
    const ask = (): Promise<void> =>
      answerTo<LogLine[]>(link.request(`/log?before=${wantedBefore}&${parametersOf(query)}`, { signal })).then(
        (page) =>
          setResults(({ lines }) => ({ lines: joined(page, lines), more: page.length === SYNC_LIMITS.logPageLines })),
        (fault) => void (signal.aborted || setResults(({ lines }) => ({ lines, more: true, error: messageOf(fault) }))),
      );
    const timer = setTimeout(ask, TYPING_MS);
    return () => {
      clearTimeout(timer);
      stopper.abort();
    };
  }, [link, live, query, wantedBefore]);

  const pageBack = (): void => setResults({ lines, wantedBefore: all[0]?.order ?? Number.MAX_SAFE_INTEGER });
  return (
    <div className="log-earlier" aria-live="off">
      {wantedBefore !== undefined &&
        (live ? <Busy>Searching…</Busy> : <Notice>Offline, so these are recent lines only.</Notice>)}
      {more && (
        <Button variant="quiet" onPress={pageBack}>
          Show older lines
        </Button>
      )}
      {error && <Notice tone="bad">{error}</Notice>}
      {wantedBefore === undefined && !error && all.length === 0 && <p className="empty small">No line matches.</p>}
      <Lines lines={all} controls={false} />
    </div>
  );
}
