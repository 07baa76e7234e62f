import type { Item } from '@gitnexus/core/browser';
import { FolderOpen, Sparkles, SunMoon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Address } from '../address.js';
import { Chat } from '../chat/chat.js';
import { go, linkTo } from '../navigation.js';
import { PAGES, UnknownPage } from '../pages/registry.js';
import { counted } from '../parts/format.js';
import { useKeys } from '../parts/keys.js';
import { LitContext, useView } from '../session.js';
import { Help } from './help.js';
import { Search } from './search.js';
import { switchTheme } from './theme.js';

const TABS = { map: 'Map', flows: 'Flows', routes: 'Routes', changes: 'Changes', cypher: 'Cypher' };

const tabOf = (page: string): string => (page === 'flow' ? 'flows' : Object.hasOwn(TABS, page) ? page : 'map');

function Staleness() {
  const staleness = useView('overview', {}).data?.staleness;
  if (staleness?.status !== 'behind' && staleness?.status !== 'diverged') return null;
  const { pendingCount, hint } = staleness;
  return (
    <span class="tag warn" title={hint}>
      {pendingCount ? `${counted(pendingCount, 'file')} not yet indexed` : 'The index is out of date'}
    </span>
  );
}

/** One repository: the bar, the page that the address names, and the chat. */
export function Explorer({ address, picker }: { address: Address; picker: ComponentChildren }) {
  const [isChatOpen, setChatOpen] = useState(false);
  const [cited, setCited] = useState<Item[]>([]);
  // A symbol lights up at every level of the map: itself, its file and its area.
  const lit = useMemo(
    () => new Set(cited.flatMap(({ id, filePath, area }) => [id, `File:${filePath}`, area ?? id])),
    [cited],
  );
  useKeys({
    ...Object.fromEntries(Object.keys(TABS).map((page, at) => [at + 1, () => go(linkTo(page))])),
    a: () => setChatOpen(!isChatOpen),
    t: switchTheme,
  });
  const Content = PAGES.get(address.page) ?? UnknownPage;
  return (
    <>
      <header class="bar">
        <a class="brand" href={linkTo('map')}>
          <img src="icon.svg" alt="" width={24} height={24} />
          <span>GitNexus</span>
        </a>
        {picker}
        <nav class="tabs" aria-label="Views">
          {Object.entries(TABS).map(([page, title]) => (
            <a href={linkTo(page)} aria-current={page === tabOf(address.page)}>
              {title}
            </a>
          ))}
        </nav>
        <Staleness key={`${address.page} ${address.subject}`} />
        <Search />
        <button class="button" aria-pressed={isChatOpen} onClick={() => setChatOpen(!isChatOpen)}>
          <Sparkles size={15} /> Ask
        </button>
        <a class="tool" href={linkTo('open')} aria-label="Open a ZIP or folder" title="Open a ZIP or folder">
          <FolderOpen size={17} />
        </a>
        <button class="tool" aria-label="Light or dark" title="Light or dark" onClick={switchTheme}>
          <SunMoon size={17} />
        </button>
        <Help />
      </header>
      <main>
        <Chat isOpen={isChatOpen} onClose={() => setChatOpen(false)} onCited={setCited} />
        <LitContext.Provider value={lit}>
          <Content {...address} />
        </LitContext.Provider>
      </main>
    </>
  );
}
