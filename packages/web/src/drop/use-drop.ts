import type { IndexProgress } from '@gitnexus/core/browser';
import { proxy, wrap } from 'comlink';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Backend } from '../backend.js';
import { givenDrop, type Given } from './folder.js';
import type { Engine } from './worker.js';

type Progress = IndexProgress | { stage: 'reading' };

export interface Drop {
  dropped?: { name: string; backend: Backend; exportGraph(): Promise<Blob>; worker: Worker };
  progress?: Progress;
  problem?: string;
  open(give: () => Given | Promise<Given>): void;
  /** Stops indexing, and forgets a problem. What was dropped before stays. */
  cancel(): void;
}

/** Indexes what is dropped anywhere on the page. Each index has a worker of its own, whose end frees its memory. */
export function useDrop(onIndexed: (isFirst: boolean) => void): Drop {
  const [dropped, setDropped] = useState<Drop['dropped']>(undefined);
  const [status, setStatus] = useState<Pick<Drop, 'progress' | 'problem'>>({});
  const busy = useRef<Worker | undefined>(undefined);

  function cancel(): void {
    busy.current?.terminate();
    busy.current = undefined;
    setStatus({});
  }

  async function open(give: () => Given | Promise<Given>): Promise<void> {
    cancel();
    const worker = (busy.current = new Worker('worker.js', { type: 'module' }));
    const isWanted = () => busy.current === worker;
    const fail = (problem: string) => {
      if (!isWanted()) return;
      cancel();
      setStatus({ problem });
    };
    worker.addEventListener('error', ({ message }) => fail(message || 'The indexer could not be loaded.'));
    setStatus({ progress: { stage: 'reading' } });
    try {
      const given = await give();
      const engine = wrap<Engine>(worker);
      await engine.index(
        given,
        proxy((progress) => void (isWanted() && setStatus({ progress }))),
      );
      if (!isWanted()) return;
      busy.current = undefined;
      dropped?.worker.terminate();
      setDropped({
        name: given.name,
        backend: ((name, args) => engine.show(name, args)) as Backend,
        exportGraph: () => engine.exportGraph(),
        worker,
      });
      setStatus({});
      onIndexed(dropped === undefined);
    } catch (error) {
      fail((error as Error).message);
    }
  }

  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dragging', event.type === 'dragover');
      if (event.type === 'drop') void open(() => givenDrop(event.dataTransfer!));
    };
    const types = ['dragover', 'dragleave', 'drop'] as const;
    for (const type of types) addEventListener(type, onDrag);
    return () => types.forEach((type) => removeEventListener(type, onDrag));
  });

  return { dropped, ...status, open, cancel };
}
