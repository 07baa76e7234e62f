import type { ViewArgs, ViewName, ViewResult } from '@gitnexus/core/browser';
import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Backend } from './backend.js';

/** The repository on screen. */
export interface Session {
  name: string;
  backend: Backend;
  /** For an index that lives only in this tab: what `gitnexus export` would print. */
  exportGraph?(): Promise<Blob>;
  /** Grows when the user comes back to the page, since the files may have changed meanwhile. */
  visit: number;
}

export const SessionContext = createContext<Session | undefined>(undefined);
export const useSession = (): Session => useContext(SessionContext)!;

/** The ids of the nodes that the chat's last answer cites. */
export const LitContext = createContext<ReadonlySet<string>>(new Set());

export interface Loading<Data> {
  data?: Data;
  error?: string;
  /** While it holds, `data` answers the question before. */
  isLoading: boolean;
}

/** Asks for a view, and again when `args` change. Without `args` nothing is asked. */
export function useView<Name extends ViewName>(name: Name, args?: ViewArgs<Name>): Loading<ViewResult<Name>> {
  const { backend, visit } = useSession();
  const question = JSON.stringify(args);
  const [answer, setAnswer] = useState<{ question?: string; data?: ViewResult<Name>; error?: string }>({});
  useEffect(() => {
    if (!args) return undefined;
    let isWanted = true;
    backend(name, args).then(
      (data) => isWanted && setAnswer({ question, data }),
      (error: Error) => isWanted && setAnswer({ question, error: error.message }),
    );
    return () => void (isWanted = false);
  }, [backend, name, question, visit]);
  return args ? { ...answer, isLoading: answer.question !== question } : { isLoading: false };
}
