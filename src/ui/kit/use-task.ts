import { useCallback, useEffect, useState } from "react";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export interface Task {
  readonly busy: boolean;
  readonly error?: string;
  run(work: () => Promise<unknown>): void;
}

/** The state of something that a button starts and that may fail. */
export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, "run">>({ busy: false });
  const run = useCallback((work: () => Promise<unknown>): void => {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error: messageOf(error) }),
    );
  }, []);
  return { ...state, run };
}

/** Loads a value whenever `load` changes. `renew` replaces it with the result of other work. */
export function useLoaded<Value>(
  load: () => Promise<Value>,
): Task & { value?: Value; renew(work: () => Promise<Value>): void } {
  const [value, setValue] = useState<Value>();
  const task = useTask();
  const { run } = task;
  const renew = useCallback((work: () => Promise<Value>): void => run(() => work().then(setValue)), [run]);
  useEffect(() => renew(load), [renew, load]);
  return { ...task, value, renew };
}

/** What `load` last gave, for something that the page can do without. An answer that is out of date is dropped. */
export function useOptional<Value>(load: () => Promise<Value> | undefined): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    let wanted = true;
    void Promise.resolve(load())
      .catch(() => undefined)
      .then((loaded) => wanted && setValue(loaded));
    return () => {
      wanted = false;
    };
  }, [load]);
  return value;
}
