import { MAIN, PLAIN_NAME } from '../conventions.js';
import type { Language } from '../language.js';
import { dialect } from './dialect.js';
import { CFile, isHeader } from './file.js';
import { Includes } from './includes.js';
import { library } from './library.js';
import { mentionTestedMacros } from './macros.js';
import { OPERATORS } from './operators.js';
import { isCpp, prepare } from './prepare.js';
import { statements } from './statements.js';

const C_KEYWORDS = `auto bool break case char const continue default do double else enum extern false float for goto if
  inline int long register restrict return short signed sizeof static struct switch true typedef union unsigned void
  volatile while`.split(/\s+/);
const CPP_KEYWORDS = `alignas alignof and catch class co_await co_return co_yield concept const_cast consteval constexpr
  constinit decltype delete dynamic_cast explicit export friend mutable namespace new noexcept not nullptr operator or
  private protected public reinterpret_cast requires static_assert static_cast template this thread_local throw try
  typeid typename using virtual xor`.split(/\s+/);

const ARITHMETIC = /^(bool|char|short|int|long|float|double|s?size_t|ptrdiff_t|u?int\w+_t)$/;

const family = {
  family: 'c',
  prepare,
  dialect,
  extract(root, facts, source, parseFragment) {
    const file = new CFile(facts, parseFragment, isCpp(source), isHeader(source.path), source.text);
    facts.joinNamespace('');
    statements(file, root);
    mentionTestedMacros(file, source.text);
    file.offerToIncluders();
  },
  isTestFile: (path) => /(^|\/)(unit)?tests?\/|(^|\/)test[_-][^/]*$|([_-](unit)?tests?|Tests?)\.\w+$/.test(path),
  modules: (project) => new Includes(project),
  prelude: [{ namespace: '' }],
  flow: 'none',
  conventions: {
    identifier: PLAIN_NAME,
    entryPoints: MAIN,
    lookedUp: /^(?:Java|JNI|PyInit|luaopen|Init)_|(?:IRQ|_)Handler$|^(?:w?Win|Dll|w|_t)[mM]ain$|^LLVMFuzzer/,
    hasNominalTypes: true,
    hasPrototypes: true,
    isOperator: ({ name }) => /^operator\b./.test(name),
    importKeyword: 'using',
    importNodes: /^preproc_include$/,
    spellings: ({ name, label }) => (label === 'Function' ? [{ word: name, isCalledAcross: true }] : []),
  },
  semantics: {
    implicitMembers: 'this',
    overloading: true,
    // A header may be C++.
    withoutOverloads: /\.c$/,
    maxTwins: 8,
    // A string literal is a `char`, since a pointer is the type that it points to.
    converts: (from, to) =>
      to === 'void' || (ARITHMETIC.test(from) && ARITHMETIC.test(to)) || (from === 'char' && to.startsWith('string')),
    operators: OPERATORS,
    protocols: {
      deref: ['operator->()'],
      unwrap: ['<dereference>()'],
      index: ['operator[]()'],
      element: ['begin().<dereference>()', 'begin()'],
      call: ['<call>'],
    },
  },
} satisfies Partial<Language>;

export const c: Language = {
  ...family,
  name: 'C',
  extensions: { '.c': 'c', '.h': 'c' },
  keywords: new Set(C_KEYWORDS),
};

export const cpp: Language = {
  ...family,
  name: 'C++',
  // Assembly, Pascal, Make and PHP use this extension too.
  claims: (path, head) =>
    path.endsWith('.inc') &&
    !head.includes('<?') &&
    /^\s*#\s*(?:include|define|if)|\)\s*\{|^\w+\(.*\)[,;]?\s*$/m.test(head),
  extensions: Object.fromEntries(
    'cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp cu cuh ino cppm ixx'.split(' ').map((end) => [`.${end}`, 'cpp']),
  ),
  library,
  keywords: new Set([...C_KEYWORDS, ...CPP_KEYWORDS]),
};
