import "./host.css";
import { Plus, Swords, Upload } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { HostApi } from "../../client/api";
import { ApiError } from "../../client/connection/http";
import { DEFAULT_GAME } from "../../rules/registry";
import type { TableSummary } from "../../sync/http";
import { CreditsDialog } from "../admin/CreditsDialog";
import { GameSelect } from "../admin/GameSelect";
import { Button } from "../kit/Button";
import { FileButton } from "../kit/files";
import { Notice } from "../kit/Notice";
import { useTask } from "../kit/use-task";
import { goTo, HOST_KEY_SLOT, tuckKeyAway } from "../pages/address-bar";
import { Brand } from "../pages/Cover";
import { NewTableDialog } from "./NewTableDialog";
import { TableList } from "./TableList";
import { VisitorPage } from "./VisitorPage";

export async function arriveAsHost(given: string | undefined): Promise<ReactNode> {
  const key = given ?? localStorage.getItem(HOST_KEY_SLOT);
  if (!key) return <VisitorPage />;
  const host = new HostApi(location.origin, key);
  try {
    const tables = await host.listTables();
    localStorage.setItem(HOST_KEY_SLOT, key);
    tuckKeyAway(undefined);
    // The Back button would bring back an old list of tables.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    return <HostPage host={host} first={tables} />;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return <VisitorPage wrongKey />;
    throw error;
  }
}

function useDroppedFile(take: (file: File) => void): void {
  useEffect(() => {
    const allow = (event: DragEvent): void => event.preventDefault();
    const receive = (event: DragEvent | ClipboardEvent): void => {
      const file = (event instanceof DragEvent ? event.dataTransfer : event.clipboardData)?.files[0];
      if (!file) return;
      event.preventDefault();
      take(file);
    };
    const listening = new AbortController();
    addEventListener("dragover", allow, listening);
    addEventListener("drop", receive, listening);
    addEventListener("paste", receive, listening);
    return () => listening.abort();
  }, [take]);
}

function HostPage({ host, first }: { host: HostApi; first: TableSummary[] }): ReactNode {
  const [dialog, setDialog] = useState<"new-table" | "credits">();
  const [file, setFile] = useState<File>();
  const [game, setGame] = useState(DEFAULT_GAME.id);
  const sample = useTask();
  useDroppedFile(setFile);

  const close = (): void => {
    setDialog(undefined);
    setFile(undefined);
  };
  const playSample = (): void => sample.run(async () => goTo((await host.createTable({ sample: true, game })).gmUrl));

  return (
    <div className="host">
      <header>
        <Brand />
      </header>
      <main>
        <h1>Set a table</h1>
        <div className="starts">
          <section className="start floating stack">
            <h2 className="row">
              <Swords size={20} /> Try a fight
            </h2>
            <p className="muted grow">
              A ready map with four heroes and their foes. Invite a friend, or play both sides.
            </p>
            <div className="row wrap">
              <Button variant="primary" isPending={sample.busy} onPress={playSample}>
                Play the sample skirmish
              </Button>
              <GameSelect label="Game for the sample" hideLabel value={game} onChange={setGame} />
            </div>
            {sample.error && <Notice tone="bad">{sample.error}</Notice>}
          </section>
          <section className="start floating stack">
            <h2 className="row">
              <Upload size={20} /> Bring your own map
            </h2>
            <p className="muted grow">
              Start on a blank grid, or drop a picture, a map file or an exported table anywhere on this page.
            </p>
            <div className="row wrap">
              <Button icon={Plus} onPress={() => setDialog("new-table")}>
                New table
              </Button>
              <FileButton onFiles={([picked]) => setFile(picked)}>Open a file</FileButton>
            </div>
          </section>
        </div>
        <TableList host={host} first={first} />
      </main>
      <footer>
        <Button variant="quiet" className="muted" onPress={() => setDialog("credits")}>
          Credits
        </Button>
      </footer>
      {(dialog === "new-table" || file) && <NewTableDialog host={host} file={file} onFile={setFile} onClose={close} />}
      {dialog === "credits" && <CreditsDialog onClose={close} />}
    </div>
  );
}
