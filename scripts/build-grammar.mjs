// Rebuilds a committed grammar from the C sources of its pinned npm package: `node scripts/build-grammar.mjs swift`.
// Needs tar, and Debian's clang, lld and wasi-libc. See docs/grammars.md.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { grammars } from './bundle.mjs';

// clang 14 makes position-independent wasm only for this target. The runtime supplies the C library.
const TARGET = '--target=wasm32-unknown-emscripten -D__wasi__ -isystem /usr/include/wasm32-wasi'.split(' ');
const COMPILE = '-c -fPIC -Os -DNDEBUG -fvisibility=hidden -Isrc src/parser.c src/scanner.c'.split(' ');
const LINK = '--experimental-pic --shared --allow-undefined --no-entry --strip-debug parser.o scanner.o'.split(' ');

const STATES_PER_FUNCTION = 32;
const LEXER = /^static bool ts_lex\(.*?switch \(state\) \{\n(.*?)^ {4}default:\n.*?^\}\n/ms;

/**
 * The generated lexer is one huge function, which V8 takes seconds to optimise, and a process cannot exit meanwhile.
 * This spreads the same states over small functions, each of which hands back a state that is not its own.
 */
function splitLexer(source) {
  const [whole, body] = LEXER.exec(source);
  const states = body.split(/^(?= {4}case \d+:)/m);
  const names = Array.from({ length: Math.ceil(states.length / STATES_PER_FUNCTION) }, (_, at) => `ts_lex_${at}`);
  const parts = names.map(
    (name, at) => `static bool ${name}(TSLexer *lexer, TSStateId state, bool accepted, int *next) {
      START_LEXER();
      eof = lexer->eof(lexer);
      result |= accepted;
      switch (state) {
        ${states.slice(at * STATES_PER_FUNCTION, (at + 1) * STATES_PER_FUNCTION).join('')}
        default: *next = state; return result;
      }
    }\n`,
  );
  const driver = `static bool ts_lex(TSLexer *lexer, TSStateId state) {
    static bool (*const parts[])(TSLexer *, TSStateId, bool, int *) = { ${names.join(', ')} };
    bool accepted = false;
    for (int next = state; next >= 0 && next < ${states.length};) {
      state = next;
      next = -1;
      accepted = parts[state / ${STATES_PER_FUNCTION}](lexer, state, accepted, &next);
    }
    return accepted;
  }\n`;
  return source.replace(whole, () => parts.join('') + driver).replace('#pragma clang optimize off', '');
}

/** Its state gets no memory and outlives a file, and it shifts a long by 32, which in wasm has only 32 bits. */
const repairScanner = (source) =>
  source
    .replace('calloc(0,', 'calloc(1,')
    .replace('if (length < 4) {', '$& tree_sitter_swift_external_scanner_reset(payload);')
    .replaceAll('1UL <<', '1ULL <<');

function build({ path, from }, scratch) {
  const run = (command, args, folder = '') =>
    execFileSync(command, args, { cwd: join(scratch, folder), encoding: 'utf8' }).trim();
  const archive = run('npm', ['pack', '--silent', '--ignore-scripts', `${from.package}@${from.version}`]);
  const digest = createHash('sha512')
    .update(readFileSync(join(scratch, archive)))
    .digest('base64');
  if (`sha512-${digest}` !== from.integrity) throw new Error(`${archive} does not have the hash that is recorded.`);
  run('tar', ['xzf', archive, 'package/src', 'package/LICENSE']);

  const rewrite = (name, change) => {
    const file = join(scratch, 'package/src', name);
    writeFileSync(file, change(readFileSync(file, 'utf8')));
  };
  rewrite('parser.c', splitLexer);
  rewrite('scanner.c', repairScanner);
  run('clang', [...TARGET, ...COMPILE], 'package');
  run('wasm-ld', [...LINK, `--export=${from.symbol}`, '-o', path], 'package');
  chmodSync(path, 0o644);
  copyFileSync(join(scratch, 'package/LICENSE'), join(dirname(path), 'LICENSE'));
}

const buildable = grammars().filter(({ from }) => from);
const grammar = buildable.find(({ name }) => name === process.argv[2]);
if (!grammar) {
  console.error(`Name a grammar to build: ${buildable.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}
const scratch = mkdtempSync(join(tmpdir(), 'grammar-'));
try {
  build(grammar, scratch);
} finally {
  rmSync(scratch, { recursive: true });
}
