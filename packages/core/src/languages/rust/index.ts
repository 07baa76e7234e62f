import type { Language } from '../language.js';
import { isCargoManifest } from './cargo.js';
import { RustFile } from './file.js';
import { library, PRELUDE } from './library.js';
import { RustModules } from './modules.js';
import { statements } from './statements.js';
import { settleUses } from './uses.js';

const KEYWORDS = `abstract as async await become box break const continue crate do dyn else enum extern false final fn
  for if impl in let loop macro match mod move mut override priv pub ref return self Self static struct super trait true
  try type typeof unsafe unsized use virtual where while yield`;

export const rust: Language = {
  name: 'rust',
  extensions: { '.rs': 'rust' },
  extract(root, facts, _source, parseFragment) {
    const file = new RustFile(facts, parseFragment);
    statements(file, root);
    settleUses(file);
  },
  isTestFile: (path) => /(^|\/)(tests|benches)\/|(^|[/_])tests?\.rs$/.test(path),
  isManifest: isCargoManifest,
  modules: (project) => new RustModules(project),
  library,
  prelude: [{ file: PRELUDE }],
  keywords: new Set(KEYWORDS.split(/\s+/)),
  semantics: {
    autoDeref: true,
    rootType: '__Any',
    protocols: {
      await: ['__awaited'],
      unwrap: ['__value'],
      deref: ['Target'],
      element: ['Item'],
      index: ['Output'],
    },
  },
};
