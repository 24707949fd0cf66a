import { createStore } from "zustand/vanilla";
import { BUNDLED, NOT_A_PICTURE, ZIPPED } from "../../formats/file-kind";
import { withoutExtension } from "../../formats/map-file";
import { isRefusal, type Refusal } from "../../refusal";
import { type Imported, type ImportRequest, type ImportSummary, refuseSize, UPLOAD_LIMITS } from "../../sync/pictures";
import { holdsAnything } from "../../table/records/layout";
import type { ScenePlan } from "../../table/records/scene-plan";
import { addBundle, fetchBundle, showNewScene } from "../library/adding";
import type { TableClient } from "../table-client";
import { kindOf } from "./files";
import { placeNewPicture } from "./new-picture";
import { post, refusing, type Sending, upload } from "./upload";

export const IMPORT_DIALOG = "import";
export const SCENE_PICTURE_DIALOG = "scene-picture";

type ReadChoices = Pick<ImportRequest, "scene" | "grid" | "feet" | "unit">;

/** The grid and scale are for plain pictures. */
export interface ImportChoices extends Omit<ReadChoices, "scene"> {
  /** A new table's blank scene, which makes way for the first map that comes in. */
  readonly replacing?: string;
}

/** What became of one file. */
export type FileResult =
  | { readonly file: string; readonly error: string }
  | {
      readonly file: string;
      readonly scene: string;
      readonly summary: ImportSummary;
      readonly unsure: boolean;
      readonly guesses?: Imported["guesses"];
    };

export interface Answer {
  readonly scene?: string;
  readonly picture?: File;
}

/** A map file that needs its picture, or a choice of scene. Answering with nothing leaves the file out. */
export interface Question extends Pick<Imported, "wantsPicture" | "scenes"> {
  readonly scene: string;
  /** Why the last answer didn't work. */
  readonly error?: string;
  answer(answer?: Answer): void;
}

export interface ImportState {
  /** `sent` runs from 0 to 1, and is 1 while the file is being read. */
  readonly busy?: { readonly file: string; readonly sent: number };
  readonly question?: Question;
  readonly results: readonly FileResult[];
}

/** Sends a picture, and again in another encoding if the server asks for that. */
export type Resaving = <Result>(picture: File, send: (picture: File) => Promise<Result>) => Promise<Result>;

async function isPicture(file: File): Promise<boolean> {
  const told = await kindOf(file);
  return told.ok && told.kind === "picture";
}

/** Takes dropped files to the server one after another, and makes a scene of each. */
export class MapImport {
  readonly state = createStore<ImportState>(() => ({ results: [] }));
  private queue = Promise.resolve();
  private stopper = new AbortController();

  constructor(
    private readonly client: TableClient,
    private readonly resaving: Resaving,
  ) {}

  add(files: readonly File[], choices: ImportChoices = {}): Promise<void> {
    const { question } = this.state.getState();
    if (question?.wantsPicture !== undefined) question.answer({ picture: files[0], scene: question.scene });
    else this.queue = this.queue.then(() => this.importAll(files, choices));
    return this.queue;
  }

  /** A new table's files. If none can be read and the table is still unused, `giveUp` is told why. */
  async addFirst(files: readonly File[], choices: ImportChoices, giveUp: (why: string) => void): Promise<void> {
    await this.add(files, choices);
    const { records } = this.client;
    const { results } = this.state.getState();
    const errors = results.flatMap((result) => ("error" in result ? `${result.file}: ${result.error}` : []));
    const made = (["scenes", "seats", "characters", "pages"] as const).flatMap((name) => [...records.all(name)]);
    // A new table has its blank scene and its GM's seat.
    if (errors.length > 0 && made.length === 2 && this.isBlank(choices.replacing ?? "")) giveUp(errors.join(" "));
  }

  /** Adds or replaces a scene's picture. */
  setPicture(scene: string, file: File): Promise<void> {
    this.queue = this.queue.then(() => this.importPicture(scene, file));
    return this.queue;
  }

  cancel(): void {
    this.stopper.abort();
    this.state.getState().question?.answer();
  }

  private async importPicture(id: string, file: File): Promise<void> {
    const { client } = this;
    this.stopper = new AbortController();
    const told = await kindOf(file);
    const result = told.ok && told.kind !== "picture" ? NOT_A_PICTURE : await this.read(file, {});
    this.state.setState({ busy: undefined });
    const scene = client.records.get("scenes", id);
    if (this.stopper.signal.aborted || !scene) return;
    if (!result.ok) return client.toast(`${file.name}: ${result.message}`, "bad");
    const { grid, picture } = result.plan;
    if (!picture) return;
    const placed = placeNewPicture(scene, client.records.on("walls", id).size > 0, { grid, picture });
    const reply = await client.run({ type: "regrid-scene", scene: id, ...placed });
    if (!reply.ok) return;
    client.showScene(id);
    // It kept the grid that was found in it, so the GM should hear what that was.
    if (placed.picture !== picture) return client.toast(`${scene.name} has its new picture. Undo takes it back.`);
    const { summary, unsure = false, guesses } = result;
    const notes = summary.notes.slice(0, 1);
    const realigned = { file: file.name, scene: id, unsure, guesses };
    this.state.setState({
      results: [{ ...realigned, summary: { ...summary, grid: { ...summary.grid, ...placed.grid }, notes } }],
    });
    client.openDialog(IMPORT_DIALOG);
  }

  private async importAll(files: readonly File[], { replacing, ...forPictures }: ImportChoices): Promise<void> {
    this.stopper = new AbortController();
    const kinds = await Promise.all(files.map(isPicture));
    const pictures = new Set(files.filter((_, i) => kinds[i]));
    const results: FileResult[] = [];
    const settle = async (file: File, result: Imported | Refusal | undefined): Promise<void> => {
      if (!result || this.stopper.signal.aborted) return;
      if (result.ok && replacing) await this.replaceIfBlank(replacing, result.plan);
      results.push(await this.addScene(file.name, result));
    };
    const maps: File[] = [];
    for (const file of files.filter((_, i) => !kinds[i])) {
      const told = await kindOf(file);
      if (told.ok && told.kind === "bundle") results.push(...(await this.importBundle(file, replacing)));
      else maps.push(file);
    }
    for (const file of maps) {
      const [result, first] = [await this.readWithPicture(file, pictures, file === maps.at(-1)), results.length];
      await settle(file, result);
      for (const level of (result?.ok && result.otherLevels) || []) {
        if (!this.stopper.signal.aborted) await settle(file, await this.readWithPicture(file, pictures, false, level));
      }
      const opening = results.at(first);
      if (opening && "scene" in opening) showNewScene(this.client, opening.scene);
    }
    for (const file of pictures) await settle(file, await this.read(file, forPictures));
    this.state.setState({ busy: undefined, results });
    if (results.length > 0) this.client.openDialog(IMPORT_DIALOG);
  }

  /** An exported scene or character comes in as it was, so there is something to report only if it can't be read. */
  private async importBundle(file: File, replacing: string | undefined): Promise<FileResult[]> {
    const bundle = await fetchBundle(this.client, file, this.sending(file));
    if (this.stopper.signal.aborted) return [];
    if (isRefusal(bundle)) return [{ file: file.name, error: bundle.message }];
    if (bundle.kind === "scene" && replacing) await this.replaceIfBlank(replacing);
    await addBundle(this.client, bundle);
    return [];
  }

  /** Shows how much of a file, and of the picture that goes with it, has arrived. */
  private sending(file: File, picture?: File): Sending {
    let arrived = 0;
    const sent = (bytes: number): void => {
      arrived += bytes;
      this.state.setState({ busy: { file: file.name, sent: arrived / (file.size + (picture?.size ?? 0) || 1) } });
    };
    sent(0);
    return { sent, signal: this.stopper.signal };
  }

  /** Takes the file's picture out of `pictures` if it is there, and otherwise asks for it. A `level` is a scene's other floor. */
  private async readWithPicture(
    file: File,
    pictures: Set<File>,
    isLast: boolean,
    level?: string,
  ): Promise<Imported | Refusal | undefined> {
    const first = await this.read(file, { scene: level });
    if (!first.ok || (first.wantsPicture === undefined && !first.scenes)) return first;
    const stem = (name = ""): string => withoutExtension(name).toLowerCase();
    const named =
      [...pictures].find(({ name }) => stem(name) === stem(first.wantsPicture)) ??
      [...pictures].find(({ name }) => !level && stem(name) === stem(file.name));
    // A picture of another name may belong to a file still to come.
    const dropped = named ?? (isLast && pictures.size === 1 ? [...pictures][0] : undefined);
    if (dropped) pictures.delete(dropped);

    const ask = (read: Imported, error?: string): Promise<Answer | undefined> =>
      this.ask(level ? { ...read, scenes: undefined } : read, error);
    let latest = first;
    let answer: Answer | undefined = dropped ? { picture: dropped, scene: level } : await ask(first);
    while (answer) {
      const { scene = latest.plan.name, picture } = answer;
      if (!picture && scene === latest.plan.name) return latest;
      const result = await this.read(file, { scene: answer.scene }, picture);
      if (this.stopper.signal.aborted || (result.ok && picture)) return result;
      if (result.ok) latest = result;
      answer = await ask(latest, result.ok ? undefined : result.message);
    }
    return undefined;
  }

  private ask({ plan, wantsPicture, scenes }: Imported, error?: string): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      const answer = (given?: Answer): void => {
        this.state.setState({ question: undefined });
        resolve(given);
      };
      this.state.setState({ busy: undefined, question: { scene: plan.name, wantsPicture, scenes, error, answer } });
    });
  }

  private async read(file: File, choices: ReadChoices, picture?: File): Promise<Imported | Refusal> {
    const told = await kindOf(picture ?? file);
    if (!told.ok) return told;
    if (told.kind === "zip") return ZIPPED;
    if (told.kind === "bundle") return BUNDLED;
    const asPicture = picture ?? (told.kind === "picture" ? file : undefined);
    if (!asPicture) return refusing(() => this.send(file, choices));
    this.state.setState({ busy: { file: file.name, sent: 1 } });
    return (
      refuseSize(asPicture.size, UPLOAD_LIMITS.pictureBytes, "A picture") ??
      refusing(() =>
        this.resaving(asPicture, (saved) => (picture ? this.send(file, choices, saved) : this.send(saved, choices))),
      )
    );
  }

  private async send(file: File, choices: ReadChoices, picture?: File): Promise<Imported> {
    const { link } = this.client;
    const { sent, signal } = this.sending(file, picture);
    const request: ImportRequest = {
      ...choices,
      upload: await upload(link, file, { sent, signal }),
      picture: picture && (await upload(link, picture, { sent, signal })),
    };
    return post<Imported>(link, "/imports", request, signal);
  }

  private isBlank(scene: string): boolean {
    const { records } = this.client;
    return records.all("scenes").has(scene) && !holdsAnything(records, scene);
  }

  /** The table is then one made from the plan, so it takes the plan's game and diagonals. */
  private async replaceIfBlank(scene: string, { game, diagonals }: Partial<ScenePlan> = {}): Promise<void> {
    if (!this.isBlank(scene)) return;
    await this.client.run({ type: "delete-scene", scene });
    if (game ?? diagonals) await this.client.run({ type: "configure", game, options: diagonals && { diagonals } });
  }

  private async addScene(file: string, result: Imported | Refusal): Promise<FileResult> {
    if (!result.ok) return { file, error: result.message };
    const reply = await this.client.run({ type: "add-scene", plan: result.plan });
    if (!reply.ok) return { file, error: reply.message };
    const [scene] = reply.ids ?? [];
    showNewScene(this.client, scene);
    return { file, scene, summary: result.summary, unsure: result.unsure === true, guesses: result.guesses };
  }
}
