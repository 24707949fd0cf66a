import { GameSelect } from "../game/GameSelect";
import { useDialog } from "../kit/overlays/slots";
import "./host.css";
import { Plus, Swords, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { HostApi } from "../../client/api";
import { ApiError } from "../../client/connection/http";
import { DEFAULT_GAME } from "../../rules/registry";
import type { TableSummary } from "../../sync/http";
import { CreditsDialog } from "../admin/CreditsDialog";
import { goTo, HOST_KEY_SLOT, tuckKeyAway } from "../entry/address-bar";
import { Brand, CardPage } from "../entry/CardPage";
import { BroughtFiles } from "../importing/DropTarget";
import { Button } from "../kit/Button";
import { hintFor } from "../kit/device";
import { FileButton, useDroppedFiles } from "../kit/files";
import { Notice } from "../kit/Notice";
import { useTask } from "../kit/use-task";
import { LibrarySection } from "./LibrarySection";
import { type Enter, NewTableDialog } from "./NewTableDialog";
import samplePicture from "./sample.webp";
import { TableList } from "./TableList";

function VisitorPage({ wrongKey }: { wrongKey?: boolean }): ReactNode {
  return (
    <CardPage title="You need a link">
      {wrongKey && <Notice tone="bad">That host key doesn't belong to this server.</Notice>}
      <div>
        <h2 className="eyebrow">Here to play?</h2>
        <p>Ask your GM for the table's invitation link. You need no account.</p>
      </div>
      <div>
        <h2 className="eyebrow">Running this server?</h2>
        <p>Open the link that Sightline printed when it started. It prints the same one at every start.</p>
      </div>
    </CardPage>
  );
}

/** `arrive` gives the page that the address then leads to. */
export async function arriveAsHost(given: string | undefined, arrive: HostProps["arrive"]): Promise<ReactNode> {
  const key = given ?? localStorage.getItem(HOST_KEY_SLOT);
  if (!key) return <VisitorPage />;
  const host = new HostApi(location.origin, key);
  const fault: string | undefined = history.state?.fault;
  try {
    const tables = await host.listTables();
    localStorage.setItem(HOST_KEY_SLOT, key);
    tuckKeyAway(undefined);
    // The Back button would bring back an old list of tables.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    return <HostOrTable host={host} first={tables} fault={fault} arrive={arrive} />;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return <VisitorPage wrongKey />;
    throw error;
  }
}

interface HostProps {
  host: HostApi;
  first: TableSummary[];
  /** Why the table that was just made was deleted again. */
  fault?: string;
  arrive(): Promise<ReactNode>;
}

/** Files don't survive loading another page, so a table that is to import some opens in this one. */
function HostOrTable(props: HostProps): ReactNode {
  const [table, setTable] = useState<ReactNode>();
  const enter: Enter = async ({ id, gmUrl }, brought) => {
    const { pathname, hash } = new URL(gmUrl);
    history.pushState(null, "", pathname + hash);
    addEventListener("popstate", () => location.reload());
    const giveUp = async (fault: string): Promise<void> => {
      await props.host.deleteTable(id);
      history.replaceState({ fault }, "", "/");
      location.reload();
    };
    const waiting = [{ ...brought, giveUp }];
    setTable(<BroughtFiles value={() => waiting.pop()}>{await props.arrive()}</BroughtFiles>);
  };
  return table ?? <HostPage {...props} enter={enter} />;
}

function HostPage({ host, first, fault, enter }: HostProps & { enter: Enter }): ReactNode {
  const [credits, show] = useDialog();
  const [making, setMaking] = useState(false);
  const [files, setFiles] = useState<File[]>([]);
  const [game, setGame] = useState(DEFAULT_GAME.id);
  const sample = useTask();
  // A Foundry scene and its picture may be dropped one after the other.
  useDroppedFiles((more) =>
    setFiles([...files.filter(({ name }) => !more.some((file) => file.name === name)), ...more]),
  );

  const close = (): void => {
    setMaking(false);
    setFiles([]);
  };
  const playSample = (): void => sample.run(async () => goTo((await host.createTable({ sample: true, game })).gmUrl));

  return (
    <div className="host">
      <header>
        <Brand />
      </header>
      <main>
        <h1>Set a table</h1>
        {fault && <Notice tone="bad">No table was made. {fault}</Notice>}
        <div className="starts">
          <img
            className="host-picture"
            src={samplePicture}
            alt="The sample skirmish: four heroes face goblins across a bridge, before a toll house."
          />
          <section className="start floating stack">
            <h2 className="row">
              <Swords size={20} /> Try a fight
            </h2>
            <p className="muted grow">
              Four heroes at a toll bridge, against monsters that play themselves. Try it alone, or invite a friend.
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
              Start on a blank grid, or from a picture, a map file, a game file or an exported table.
              {hintFor(" Drop one anywhere on this page.", "")}
            </p>
            <div className="row wrap">
              <Button icon={Plus} onPress={() => setMaking(true)}>
                New table
              </Button>
              <FileButton multiple onFiles={setFiles}>
                Open a file
              </FileButton>
            </div>
          </section>
        </div>
        <TableList host={host} first={first} />
        <LibrarySection library={host.library} />
      </main>
      <footer>
        <Button variant="quiet" className="muted" onPress={() => show(<CreditsDialog />)}>
          Credits
        </Button>
      </footer>
      {(making || files.length > 0) && (
        <NewTableDialog
          host={host}
          files={files}
          onFiles={(left) => {
            setFiles(left);
            setMaking(true);
          }}
          enter={enter}
          onClose={close}
        />
      )}
      {credits}
    </div>
  );
}
