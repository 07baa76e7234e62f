import type { Item } from '@gitnexus/core/browser';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useSession } from '../session.js';
import { namesIn } from './answer.js';
import { converse } from './converse.js';
import type { Endpoint, Message, ToolCall } from './model.js';

export interface Turn {
  question: string;
  calls: ToolCall[];
  answer?: { markdown: string; citations: Map<string, Item> };
  problem?: string;
}

/** One conversation. A turn that fails or is stopped leaves nothing in what the model is told later. */
export function useChat(onCited: (items: Item[]) => void) {
  const { name: repository, backend } = useSession();
  const [turns, setTurns] = useState<Turn[]>([]);
  const history = useRef<Message[]>([]);
  const running = useRef<AbortController | undefined>(undefined);
  const stop = () => running.current?.abort();
  useEffect(() => stop, []);

  async function ask(endpoint: Endpoint, question: string): Promise<void> {
    const { signal } = (running.current = new AbortController());
    const turn: Turn = { question, calls: [] };
    const redraw = () => setTurns((all) => [...all]);
    const onToolCall = (call: ToolCall) => {
      turn.calls.push(call);
      redraw();
    };
    setTurns((all) => [...all, turn]);
    try {
      const asked: Message[] = [...history.current, { role: 'user', content: question }];
      const said = await converse(asked, { repository, backend, endpoint, signal, onToolCall });
      const markdown = said.at(-1)!.content || 'The model gave an empty answer.';
      const { citations } = await backend('cited', { names: namesIn(markdown) });
      signal.throwIfAborted();
      history.current = said;
      turn.answer = { markdown, citations: new Map(citations.map(({ name, item }) => [name, item])) };
      onCited(citations.map(({ item }) => item));
    } catch (error) {
      turn.problem = signal.aborted ? 'Stopped.' : (error as Error).message;
    }
    redraw();
  }

  function clear(): void {
    stop();
    history.current = [];
    setTurns([]);
    onCited([]);
  }

  const last = turns.at(-1);
  return { turns, ask, stop, clear, isBusy: last !== undefined && !last.answer && !last.problem };
}
