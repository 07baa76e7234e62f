import { dialectOf } from '../kit/embedding/language.js';
import type { Language } from '../language.js';
import { conventions } from './conventions.js';
import { program } from './definitions.js';
import { dialect } from './dialect.js';
import { FORWARDEE, LIBRARY } from './library.js';
import { rubyModules } from './modules.js';
import { OPERATORS } from './operators.js';
import { shareHelperModules } from './views.js';
import { embedErb, readErb } from './templates/erb.js';
import { offerToViews } from './templates/givers.js';

const KEYWORDS = `BEGIN END alias and begin break case class def defined? do else elsif end ensure false for if in module
next nil not or redo rescue retry return self super then true undef unless until when while yield`;

export const ruby: Language = {
  name: 'Ruby',
  interpreters: /^j?ruby[\d.]*$/,
  claims: (path) => /(?:^|\/)(?:Rake|Gem|Guard|Cap|Fast|Pod|Vagrant)file$|\.(?:gemspec|podspec|thor)$/.test(path),
  extensions: { '.rb': 'ruby', '.rake': 'ruby', '.ru': 'ruby' },
  dialect,
  extract(root, facts, source) {
    program(facts, root);
    shareHelperModules(facts, source.path);
    offerToViews(facts, source);
  },
  isTestFile: (path) => /(?:^|\/)(?:test|spec)\/|_(?:test|spec)\.rb$/.test(path),
  modules: rubyModules,
  library: LIBRARY,
  prelude: [{ namespace: '' }],
  keywords: new Set(KEYWORDS.split(/\s/)),
  flow: 'none',
  conventions,
  semantics: {
    // Only constants are looked up by bare name: a bare method call is lowered as a member of `self`.
    implicitMembers: 'this',
    separateStatics: 'methods',
    guessByName: true,
    importsByUse: true,
    autoDeref: true,
    rootType: 'Object',
    operators: OPERATORS,
    protocols: { deref: [`${FORWARDEE}()`], element: ['__element()'], index: ['[]()'], call: ['call'] },
  },
};

export const erb = dialectOf(ruby, {
  name: 'ERB',
  // One that makes a configuration file stays one, whose values are never shown.
  recognises: { path: /(?<!\.(?:ya?ml|conf|cfg|ini|env|toml|properties))\.(?:erb|rhtml)$/i, text: () => true },
  embed: embedErb,
  extract: (root, b, source) => readErb(b, root, source),
  semantics: { callsOnRead: true },
});
