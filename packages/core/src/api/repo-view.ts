import { CypherError, runCypher } from '../database/index.js';
import { textOf } from '../base/decode.js';
import { readContent } from '../discover/disk/content.js';
import type { HistoryReader } from '../history/history.js';
import { folderOf, impostorOnWayTo } from '../store/common/place.js';
import { refreshDeadlineMs } from '../store/common/settings.js';
import { StoreError, type IndexView, type Repository } from '../store/index.js';
import type { RepoView } from '../tools/host.js';

function readUnindexed(root: string, path: string): string | undefined {
  const { bytes } = readContent(root, path);
  return bytes && textOf(bytes);
}

async function historyBehind(
  { lastCommit: tip, contentRetention }: IndexView['meta'],
  { path: root, storagePath }: Repository,
): Promise<HistoryReader> {
  const { historyReader } = await import('../history/git/reader.js');
  // The hashes of a message's words, in their order, give most of it away.
  const isCached = contentRetention !== 'none' && !impostorOnWayTo(folderOf(storagePath), storagePath);
  const folder = isCached ? folderOf(storagePath) : undefined;
  return historyReader({ root, tip, folder, deadline: Date.now() + refreshDeadlineMs() });
}

/** A stored generation as the tools see it. A pinned branch's files are not those of the checkout. */
export function repoView(index: IndexView, repository: Repository, branch: string | undefined): RepoView {
  const { path } = repository;
  return {
    snapshot: index.snapshot,
    staleness: index.staleness,
    path,
    contentRetention: index.meta.contentRetention,
    readSource: (file) => index.readSource(file),
    isIgnored: index.isIgnored,
    readUnindexed: branch !== undefined ? undefined : (file) => readUnindexed(path, file),
    dataflow: index.dataflow,
    sources: async () => (await import('../changes/git/local-sources.js')).localSources(repository, branch),
    history: index.meta.lastCommit ? () => historyBehind(index.meta, repository) : undefined,
    workspace: async () => (await import('../rename/disk/open-workspace.js')).openWorkspace(repository),
    async runCypher(statement, params, maxRows, { onProgress, signal } = {}) {
      try {
        return await runCypher(() => index.databaseFile(onProgress, signal), statement, params, { maxRows, signal });
      } catch (error) {
        if (error instanceof StoreError && error.code === 'cannot-write')
          return { error: `${error.message} An index that is to be read-only needs \`analyze --cypher\` first.` };
        if (error instanceof CypherError || error instanceof StoreError) return { error: error.message };
        throw error;
      }
    },
  };
}
