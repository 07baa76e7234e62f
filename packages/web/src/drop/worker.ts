import {
  indexFiles,
  jsonLinesOf,
  showView,
  type GivenFile,
  type IndexProgress,
  type ToolHost,
} from '@gitnexus/core/browser';
import { expose } from 'comlink';
import type { FolderFile, Given } from './folder.js';
import { filesOfZip } from './zip.js';

const PROGRESS_STEPS = 200;

const fileOfFolder = ({ path, file }: FolderFile): GivenFile => ({
  path,
  size: file?.size ?? 0,
  async read() {
    if (!file) throw new Error(`${path} cannot be opened`);
    return new Uint8Array(await file.arrayBuffer());
  },
});

async function loadGrammar(grammar: string): Promise<Uint8Array> {
  const response = await fetch(`grammars/${grammar}.wasm`);
  if (!response.ok) throw new Error(`The ${grammar} grammar could not be loaded: status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

let host: ToolHost;

const engine = {
  async index(given: Given, report: (progress: IndexProgress) => void): Promise<void> {
    const files = 'zip' in given ? await filesOfZip(given.zip) : given.files.map(fileOfFolder);
    const onProgress = (progress: IndexProgress) => {
      if (progress.stage === 'linking' || progress.done % Math.ceil(progress.total / PROGRESS_STEPS) === 0)
        report(progress);
    };
    host = await indexFiles(files, { loadGrammar, onProgress });
  },
  exportGraph: async () => new Blob(await jsonLinesOf(host)),
  show: (name: string, args: object) => showView(host, name, args),
};

export type Engine = typeof engine;

expose(engine);
