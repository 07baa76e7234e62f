import { ACCESSORS } from '../java/accessors.js';
import { java } from '../java/index.js';
import { JVM_CONVENTIONS } from '../java/conventions.js';
import { offerToViews } from '../java/templates/givers.js';
import type { Language } from '../language.js';
import { dialect } from './dialect.js';
import { LIBRARY } from './library.js';
import { OPERATORS } from './operators.js';
import { sourceFile } from './source-file.js';

const KEYWORDS = `as break class continue do else false for fun if in interface is null object package return super this
throw true try typealias typeof val var when while`;

export const kotlin: Language = {
  name: 'Kotlin',
  family: java.family,
  extensions: { '.kt': 'kotlin', '.kts': 'kotlin' },
  dialect,
  extract(root, facts, { path, text }) {
    sourceFile(facts, root, path);
    offerToViews(facts, text);
  },
  isTestFile: (path) => java.isTestFile(path) || /(?:^|\/)(?:test|\w+Test)\/.*(?:Tests?|Spec)\.kt$/.test(path),
  modules: java.modules,
  library: LIBRARY,
  prelude: [{ namespace: 'kotlin' }, { namespace: 'java.lang' }],
  keywords: new Set(KEYWORDS.split(/\s/)),
  flow: 'none',
  conventions: {
    ...JVM_CONVENTIONS,
    markedOverrides: /./,
    isOperator: ({ signature }) => /\boperator\s+(?:\w+\s+)*fun\b/.test(signature),
    importNodes: /^(?:package_header|import)$/,
  },
  semantics: {
    implicitMembers: 'this',
    overloading: true,
    triesEachReceiver: true,
    functionalInterfaces: true,
    importsByUse: true,
    converts: (from, to) =>
      from.toLowerCase() === to.toLowerCase() || (from === 'Int' && /^(?:Long|Integer|Number)$/.test(to)),
    accessors: ACCESSORS,
    hasProperties: true,
    rootType: 'Object',
    operators: OPERATORS,
    protocols: {
      element: ['iterator().next()', 'entrySet().iterator().next()'],
      index: ['get()', 'iterator().next()'],
      call: ['invoke'],
    },
  },
};
