/** Preact hooks that the views share: loading data, running actions, keyboard shortcuts. @module */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../system/errors.ts";
import { useSharedValue } from "./shared_value.ts";
import { reloadCount } from "./polling.ts";
import { get } from "./requests.ts";

export interface Loading<T> {
  data?: T;
  error?: string;
  /** How many milliseconds the answer took. */
  took?: number;
  /** `data` is that of an earlier path. */
  isStale: boolean;
}

const MOST_KEPT = 30;
/** The last answers, so that going back shows a view at once. */
const kept = new Map<string, unknown>();

/** Loads again when the ledger changes; with `when`, only when that does. */
export function useData<T>(path: string, when?: unknown): Loading<T> {
  const now = useSharedValue(reloadCount);
  const [last, setLast] = useState<Omit<Loading<T>, "isStale"> & { path?: string }>({});
  useLayoutEffect(() => {
    let isWanted = true;
    const began = performance.now();
    const settle = (result: { data: T } | { error: string }): void =>
      setLast({ ...result, path, took: performance.now() - began });
    get<T>(path).then((data) => {
      if (!isWanted) return;
      kept.delete(path);
      if (kept.set(path, data).size > MOST_KEPT) kept.delete(kept.keys().next().value!);
      settle({ data });
    }, (error) => isWanted && settle({ error: messageOf(error) }));
    return () => isWanted = false;
  }, [path, when ?? now]);
  if (last.path === path) return { ...last, isStale: false };
  return { data: kept.get(path) as T ?? last.data, isStale: !kept.has(path) };
}

export interface Action {
  busy: boolean;
  error: string;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** One thing at a time, with the cause kept when it fails. */
export function useAction(): Action {
  const [state, setState] = useState({ busy: false, error: "" });
  const running = useRef(false);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, error: "" });
    const error = await work().then(() => "", messageOf);
    running.current = false;
    setState({ busy: false, error });
  };
  return { ...state, run };
}

/** Single-key shortcuts, which are off while the person types or a dialog is open. */
export function useKeys(keys: Record<string, (() => unknown) | false | undefined>): void {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      const isTyping = target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
      if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
      const handle = latest.current[event.key];
      if (!handle || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      handle();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = [title, "skill-ledger"].filter(Boolean).join(" · ");
  }, [title]);
}

/** The value once it has stopped changing, as when a person pauses in typing. */
export function useSettled<T>(value: T, milliseconds = 180): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
