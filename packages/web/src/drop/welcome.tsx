import { MAX_SOURCE_MB } from '@gitnexus/core/browser';
import { FileArchive, FolderOpen, ShieldCheck } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { number } from '../parts/format.js';
import { Problem } from '../parts/page.js';
import { givenFolder, givenZip } from './folder.js';
import { MAX_ENTRIES, MAX_ZIP_MB } from './limits.js';
import type { Drop } from './use-drop.js';

function Picker({
  isFolder,
  onPicked,
  children,
}: {
  isFolder?: boolean;
  onPicked(files: File[]): void;
  children: ComponentChildren;
}) {
  return (
    <label class={isFolder ? 'button' : 'button primary'}>
      {children}
      <input
        type="file"
        class="unseen"
        {...(isFolder ? { webkitdirectory: true } : { accept: '.zip' })}
        onChange={({ currentTarget }) => {
          const files = [...currentTarget.files!];
          currentTarget.value = '';
          if (files.length > 0) onPicked(files);
        }}
      />
    </label>
  );
}

const Progress = ({ progress, cancel }: Required<Pick<Drop, 'progress' | 'cancel'>>) => (
  <>
    <h2 aria-live="polite">
      {progress.stage === 'parsing'
        ? `Parsing ${number(progress.done)} of ${number(progress.total)} files`
        : { reading: 'Listing the files', linking: 'Linking calls, and finding areas' }[progress.stage]}
    </h2>
    <progress
      aria-label="Indexing"
      max={100}
      value={progress.stage === 'reading' ? 0 : 3 + (82 * progress.done) / progress.total}
    />
    <button class="button" onClick={cancel}>
      Cancel
    </button>
  </>
);

export function Welcome({ drop, hasServer, backLink }: { drop: Drop; hasServer: boolean; backLink?: string }) {
  return (
    <main class="welcome">
      <img src="icon.svg" alt="" width={48} height={48} />
      <h1>See how a codebase fits together</h1>
      <p class="lead">GitNexus maps its areas, follows its calls, and shows what a change would break.</p>
      <div class="dropzone">
        {drop.progress ? (
          <Progress progress={drop.progress} cancel={drop.cancel} />
        ) : (
          <>
            <h2>Drop a ZIP or a folder here</h2>
            <div class="actions">
              <Picker onPicked={([zip]) => drop.open(() => givenZip(zip!))}>
                <FileArchive size={15} /> Choose a ZIP
              </Picker>
              <Picker isFolder onPicked={(files) => drop.open(() => givenFolder(files))}>
                <FolderOpen size={15} /> Choose a folder
              </Picker>
            </div>
            <p class="remainder">
              Up to {MAX_ZIP_MB / 1024} GB and {number(MAX_ENTRIES)} entries, with {MAX_SOURCE_MB} MB of source
            </p>
          </>
        )}
      </div>
      {drop.problem && <Problem>{drop.problem}</Problem>}
      <p class="assurance">
        <ShieldCheck size={16} /> The code is indexed in this tab. Nothing is uploaded.
      </p>
      <p class="remainder">
        Cypher and git changes need an index on disk: run <code>gitnexus analyze</code>
        {hasServer ? (
          ' in a repository, and it appears here.'
        ) : (
          <>
            , then <code>gitnexus serve</code>.
          </>
        )}
      </p>
      {backLink && !drop.progress && (
        <a class="button quiet" href={backLink} onClick={drop.cancel}>
          Back to the map
        </a>
      )}
    </main>
  );
}
