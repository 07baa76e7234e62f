import type { Item } from '@gitnexus/core/browser';
import { ArrowUp, Network, RotateCcw, Settings2, Square, X } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { linkTo } from '../navigation.js';
import { Problem } from '../parts/page.js';
import { Answer } from './answer.js';
import { savedEndpoint, Settings } from './settings.js';
import { useChat, type Turn } from './use-chat.js';

const OPENERS = [
  'Where does execution start?',
  'Which functions would be riskiest to change?',
  'How are errors handled?',
];

function Exchange({ turn: { question, calls, answer, problem } }: { turn: Turn }) {
  const ids = [...new Set([...(answer?.citations.values() ?? [])].map(({ id }) => id))];
  return (
    <article>
      <p class="question">{question}</p>
      {calls.map(({ function: { name, arguments: args } }) => (
        <p class="call" title={args}>
          <b>{name}</b> {args}
        </p>
      ))}
      {answer ? (
        <Answer {...answer} />
      ) : problem ? (
        <Problem>{problem}</Problem>
      ) : (
        <span class="spinner" role="status" aria-label="Waiting" />
      )}
      {ids.length > 1 && (
        <a class="button quiet" href={linkTo('cited', ids.join('\n'))}>
          <Network size={14} /> Draw these {ids.length} symbols
        </a>
      )}
    </article>
  );
}

export function Chat({ isOpen, onClose, onCited }: { isOpen: boolean; onClose(): void; onCited(items: Item[]): void }) {
  const [endpoint, setEndpoint] = useState(savedEndpoint);
  const [isEditing, setEditing] = useState(false);
  const [draft, setDraft] = useState('');
  const { turns, ask, stop, clear, isBusy } = useChat(onCited);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.querySelector<HTMLElement>('textarea, input')?.focus(), [isOpen, isEditing, endpoint]);
  useEffect(
    () => void panel.current?.querySelector('article:last-of-type')?.scrollIntoView({ block: 'start' }),
    [turns, isOpen],
  );
  if (!isOpen) return null;

  function send(): void {
    if (!endpoint || isBusy || !draft.trim()) return;
    void ask(endpoint, draft.trim());
    setDraft('');
  }
  function onKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  }
  return (
    <aside class="chat" aria-label="Ask the graph" ref={panel} onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <div class="stage-bar">
        <h2>Ask the graph</h2>
        <button class="tool" aria-label="New conversation" title="New conversation" onClick={clear}>
          <RotateCcw size={15} />
        </button>
        <button class="tool" aria-label="Model settings" title="Model settings" onClick={() => setEditing(!isEditing)}>
          <Settings2 size={16} />
        </button>
        <button class="tool" aria-label="Close" onClick={onClose}>
          <X size={16} />
        </button>
      </div>
      {!endpoint || isEditing ? (
        <Settings
          endpoint={endpoint}
          onSaved={(saved) => {
            setEndpoint(saved);
            setEditing(false);
          }}
        />
      ) : (
        <>
          <div class="turns" role="log">
            {turns.map((turn) => (
              <Exchange turn={turn} />
            ))}
            {turns.length === 0 &&
              OPENERS.map((opener) => (
                <button class="button" onClick={() => ask(endpoint, opener)}>
                  {opener}
                </button>
              ))}
          </div>
          <div class="composer">
            <textarea
              class="field"
              rows={2}
              aria-label="Question"
              placeholder={`Ask ${endpoint.model}`}
              value={draft}
              onInput={({ currentTarget }) => setDraft(currentTarget.value)}
              onKeyDown={onKey}
            />
            <button class="button primary" aria-label={isBusy ? 'Stop' : 'Send'} onClick={isBusy ? stop : send}>
              {isBusy ? <Square size={14} /> : <ArrowUp size={16} />}
            </button>
          </div>
        </>
      )}
    </aside>
  );
}
