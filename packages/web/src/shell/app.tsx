import { useEffect, useMemo, useState } from 'preact/hooks';
import { formatAddress } from '../address.js';
import { servedRepositories, serverBackend, TokenNeeded, type Repositories } from '../backend.js';
import { useDrop } from '../drop/use-drop.js';
import { Welcome } from '../drop/welcome.js';
import { go, setOptions, useAddress } from '../navigation.js';
import { Pending } from '../parts/page.js';
import { SessionContext } from '../session.js';
import { Explorer } from './explorer.js';
import { TokenForm } from './token-form.js';

const mapOf = (repo?: string): string => formatAddress({ page: 'map', subject: '', options: { repo } });

function useVisits(): [visit: number, revisit: () => void] {
  const [visit, setVisit] = useState(0);
  const revisit = () => setVisit((last) => last + 1);
  useEffect(() => {
    addEventListener('focus', revisit);
    return () => removeEventListener('focus', revisit);
  }, []);
  return [visit, revisit];
}

/** Chooses the repository: the one that the address names, else a dropped one, else the server's own. */
export function App({ hasServer }: { hasServer: boolean }) {
  const address = useAddress();
  const [visit, revisit] = useVisits();
  const [served, setServed] = useState<Repositories | undefined>(hasServer ? undefined : { repositories: [] });
  const [failure, setFailure] = useState<Error | undefined>(undefined);
  useEffect(() => void (hasServer && servedRepositories().then(setServed, setFailure)), [visit]);

  // A link that was opened before there was an index leads on to its page.
  const drop = useDrop((isFirst) => (isFirst && !hasServer && address.page !== 'open' ? undefined : go(mapOf())));
  const { dropped } = drop;
  const repo = (hasServer && address.options.repo) || (dropped ? undefined : served?.current);
  useEffect(() => void (repo && !address.options.repo && setOptions({ repo })));

  const backend = useMemo(() => (repo ? serverBackend(repo) : dropped?.backend), [repo, repo ? undefined : dropped]);
  const name = repo ? (served?.repositories.find(({ key }) => key === repo)?.name ?? repo) : dropped?.name;
  const session = useMemo(
    () => backend && { name: name!, backend, ...(repo ? { visit } : { visit: 0, exportGraph: dropped!.exportGraph }) },
    [backend, name, visit],
  );

  if (!served && failure instanceof TokenNeeded) return <TokenForm problem={failure.message} onSaved={revisit} />;
  if (!served) return <Pending isLoading error={failure?.message} />;
  if (!session || address.page === 'open' || drop.progress || drop.problem) {
    return <Welcome drop={drop} hasServer={hasServer} backLink={session && mapOf(repo)} />;
  }
  const choices = [...(dropped ? [{ key: '', name: dropped.name }] : []), ...served.repositories];
  const picker = choices.length > 1 && (
    <select
      class="field"
      aria-label="Repository"
      value={repo ?? ''}
      onChange={({ currentTarget }) => go(mapOf(currentTarget.value))}
    >
      {choices.map(({ key, name }) => (
        <option value={key}>{key || `${name} (in this tab)`}</option>
      ))}
    </select>
  );
  return (
    <SessionContext.Provider value={session}>
      <Explorer key={repo} address={address} picker={picker} />
    </SessionContext.Provider>
  );
}
