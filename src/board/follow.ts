import { useCallback, useSyncExternalStore } from "react";
import { useStore } from "zustand";
import type { KnownRecords } from "../client/link";
import { stopAll, type TableClient } from "../client/table-client";
import type { UiState } from "../client/ui-state";
import type { Change } from "../table/records/records";
import type { Surface } from "./surface";

/** Hears each change to a record that is, or was, on the scene on the board. */
export function onSceneChange(board: Surface, listener: (change: Change<KnownRecords>) => void): () => void {
  const { records, ui } = board.client;
  return records.subscribe((changes) => {
    const { scene } = ui.getState();
    const here = (record: object | undefined): boolean => !!record && "scene" in record && record.scene === scene;
    for (const change of changes) if (here(change.before) || here(change.after)) listener(change);
  });
}

/** Hears when any of the picked values is no longer the same object, whether records or choices changed it. */
export function onPicked(board: Surface, pick: (ui: UiState) => readonly unknown[], listener: () => void): () => void {
  const { records, ui } = board.client;
  let last = pick(ui.getState());
  const check = (): void => {
    const before = last;
    last = pick(ui.getState());
    if (last.some((value, index) => value !== before[index])) listener();
  };
  return stopAll(records.subscribe(check), ui.subscribe(check));
}

/** Work that is done at most once a frame, and only after `request` or when the camera has moved. */
export function redrawer(
  board: Surface,
  draw: (now: number) => boolean | undefined,
): { request(): void; stop(): void } {
  let stopFrames: (() => void) | undefined;
  // It listens only while it is due, so that a frame costs nothing for the tokens that stand still.
  const rest = (): void => {
    stopFrames?.();
    stopFrames = undefined;
  };
  const frame = (now: number): boolean => {
    if (draw(now) !== true) rest();
    return stopFrames !== undefined;
  };
  const request = (): void => {
    stopFrames ??= board.onFrame(frame);
    board.invalidate();
  };
  request();
  return { request, stop: stopAll(board.onView(request), rest) };
}

/** `useTable`, for the board's components too, which are given their client another way. */
export function useTableOf<Picked>(client: TableClient, select: (client: TableClient) => Picked): Picked {
  useStore(client.ui, (state) => state.scene);
  const reading = client.records.track(() => select(client));
  useSyncExternalStore(
    useCallback((changed) => client.records.subscribe(changed), [client]),
    () => (reading.isStale() ? undefined : reading),
  );
  return reading.result;
}
