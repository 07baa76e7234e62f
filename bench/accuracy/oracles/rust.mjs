// Rust facts: targets from rust-analyzer's SCIP index. Definitions and call sites come from the
// tokens, so that code which `cfg` switches off still has its callers, with every name unresolved.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const root = process.argv[2];
const emit = (...fact) => console.log(JSON.stringify(fact));

/** Indexes a copy, as one crate with all its features and no dependencies. */
function index() {
  const tmp = fs.mkdtempSync(path.join(os.tmpdir(), 'scip-'));
  const manifest = fs.readFileSync(path.join(root, 'Cargo.toml'), 'utf8');
  const features = [
    ...(/^\[features\]\n([^]*?)(?=^\[|$(?![^]))/m.exec(manifest)?.[1].matchAll(/^([\w-]+) =/gm) ?? []),
  ].map((match) => `feature="${match[1]}"`);
  fs.cpSync(path.join(root, 'src'), path.join(tmp, 'src'), { recursive: true });
  // The standard library is spelled out, because cargo cannot load it offline.
  const std = ['core', 'alloc', 'std'];
  const crate = (name, dir, edition, cfg, deps) => ({
    display_name: name,
    root_module: path.join(dir, 'src/lib.rs'),
    edition,
    is_workspace_member: dir === tmp,
    cfg: [
      'unix',
      'debug_assertions',
      'target_os="linux"',
      'target_pointer_width="64"',
      'target_has_atomic="ptr"',
      ...cfg,
    ],
    deps: deps.map((dep, i) => ({ crate: i, name: dep })),
  });
  fs.writeFileSync(
    path.join(tmp, 'rust-project.json'),
    JSON.stringify({
      sysroot_src: process.env.RUST_SRC_PATH,
      sysroot_project: {
        crates: std.map((name, i) =>
          crate(name, path.join(process.env.RUST_SRC_PATH, name), '2024', [], std.slice(0, i)),
        ),
      },
      crates: [crate('corpus', tmp, /^edition = "(\d+)"/m.exec(manifest)[1], ['test', ...features], [])],
    }),
  );
  execFileSync('rust-analyzer', ['scip', '.'], { cwd: tmp, stdio: 'pipe' });
  const bytes = fs.readFileSync(path.join(tmp, 'index.scip'));
  fs.rmSync(tmp, { recursive: true });
  return bytes;
}

/** A protobuf message as field number -> values, or a packed list of integers. */
function decode(bytes, packed) {
  let at = 0;
  const varint = () => {
    for (let value = 0, scale = 1; ; scale *= 128) {
      value += (bytes[at] & 127) * scale;
      if (bytes[at++] < 128) return value;
    }
  };
  const fields = [];
  while (at < bytes.length) {
    const tag = varint();
    if (packed) {
      fields.push(tag);
      continue;
    }
    const value = varint();
    (fields[tag >> 3] ??= []).push((tag & 7) === 2 ? bytes.subarray(at, (at += value)) : value);
  }
  return fields;
}

const symbols = new Map(); // "file line column" -> symbols
for (const document of decode(index())[2].map((bytes) => decode(bytes))) {
  for (const occurrence of (document[2] ?? []).map((bytes) => decode(bytes))) {
    const [line, column] = decode(occurrence[1][0], true);
    const key = `${document[1][0]} ${line + 1} ${column}`;
    symbols.set(key, [...(symbols.get(key) ?? []), String(occurrence[2][0])]);
  }
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|b?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.[^']*|[^'\\])'|(?:r#|')?\w+|->|::|\n|\S/gu;
function tokenize(file) {
  const text = fs.readFileSync(path.join(root, file), 'utf8');
  const [tokens, open] = [[], []];
  let line = 1;
  for (const { 0: word, index: at } of text.matchAll(TOKEN)) {
    const column = Buffer.byteLength(text.slice(text.lastIndexOf('\n', at) + 1, at));
    if (!/^(\n|\/\/|\/\*)/.test(word))
      tokens.push({ word, line, symbols: symbols.get(`${file} ${line} ${column}`) ?? [] });
    if (/^[([{]$/.test(word)) open.push(tokens.length - 1);
    if (/^[)\]}]$/.test(word)) tokens[open.pop()].close = tokens.length - 1;
    line += word.split('\n').length - 1;
  }
  return tokens;
}

const defs = [];
function collect(file, tokens, from, to, owner, trait) {
  const bodyOf = (i) => {
    while (i < to && !/^[{;]$/.test(tokens[i].word)) i = (tokens[i].close ?? i) + 1;
    return i;
  };
  for (let i = from, first = from; i < to; i++) {
    const { word } = tokens[i];
    const isFunction = word === 'fn' && /^\w/.test(tokens[i + 1].word);
    if (word === 'macro_rules') {
      // calls in a macro's body are unjudged
      const end = tokens[i + 3].close;
      for (; i < end; i++) tokens[i].inMacro = true;
    } else if (isFunction || /^(impl|trait|mod)$/.test(word)) {
      const body = bodyOf(i);
      const end = tokens[body].close ?? body;
      const head = tokens
        .slice(i + 1, body)
        .map((token) => token.word)
        .join(' ')
        .replace(/ where .*/, '');
      let plain = head;
      while (/<[^<>]*>/.test(plain)) plain = plain.replace(/<[^<>]*>/, '');
      const names = plain
        .split(' for ')
        .map((part) => (word === 'impl' ? (part.match(/\w+/g)?.at(-1) ?? '_') : part.match(/\w+/)[0]));
      if (isFunction) {
        const name = Object.assign(tokens[i + 1], { defines: true });
        defs.push({ id: defs.length, name: name.word, symbols: name.symbols, trait, owner });
        emit(
          'def',
          defs.length - 1,
          file,
          name.word,
          owner ? 'method' : 'function',
          owner,
          tokens[first].line,
          name.line,
          tokens[end].line,
        );
      } else
        collect(file, tokens, body + 1, end, names.at(-1), word === 'impl' && names.length > 1 ? names[0] : undefined);
      i = end;
    }
    if (/^[{};]$/.test(tokens[i].word)) first = i + 1;
  }
}

const files = fs
  .readdirSync(path.join(root, 'src'), { recursive: true })
  .filter((file) => file.endsWith('.rs'))
  .sort()
  .map((file) => [`src/${file}`, tokenize(`src/${file}`)]);
emit('oracle', execFileSync('rust-analyzer', ['--version'], { encoding: 'utf8' }).trim());
for (const [file, tokens] of files) {
  emit('file', file);
  collect(file, tokens, 0, tokens.length, '');
}

function use(file, token, called) {
  const named = defs.filter((def) => def.name === token.word);
  const targets = named.filter((def) => def.symbols.some((symbol) => token.symbols.includes(symbol)));
  const sure = called && !token.inMacro && new Set(targets.map((def) => def.owner)).size === 1;
  for (const def of targets)
    emit(sure ? 'call' : called || token.defines ? 'neutral' : 'mention', file, token.line, def.id);
  if (called && (!token.symbols.length || token.inMacro)) emit('unresolved', file, token.line, token.word);
  for (const symbol of token.symbols) {
    // `Trait#f().` is a declaration, so its implementations are neutral; and so is the declaration
    // when the symbol is `impl#[Type][Trait]f().`
    const declaredIn = /(\w+)#\w+\(\)\.$/.exec(symbol)?.[1];
    for (const def of named) {
      if (
        (declaredIn && def.trait === declaredIn) ||
        (!def.trait && targets.some((target) => target.trait === def.owner))
      )
        emit('neutral', file, token.line, def.id);
    }
  }
}

for (const [file, tokens] of files) {
  tokens.forEach((token, i) => {
    let next = i + 1;
    if (tokens[next]?.word === '::' && tokens[next + 1].word === '<') {
      // skip `::<…>`
      next += 2;
      for (let depth = 1; depth; next++) depth += (tokens[next].word === '<') - (tokens[next].word === '>');
    }
    if (/^[A-Za-z_]\w*$/.test(token.word)) use(file, token, tokens[next]?.word === '(' && tokens[i - 1]?.word !== 'fn');
  });
}
