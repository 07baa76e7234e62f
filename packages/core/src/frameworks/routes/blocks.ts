/** For servers whose routes take their prefix from the blocks that they are written in. */
import { grouped } from '../../base/grouping.js';
import { DeclKind, Role } from '../../facts/vocabulary.js';
import { ofOneFile, type Code, type Decl, type LinkedFile, type Term } from '../../semantic/index.js';

const callsByHolder = ofOneFile((file: LinkedFile) => {
  const refs = [...file.refs()].filter(({ role }) => role === Role.Call).sort((a, b) => a.start - b.start);
  return grouped(refs, ({ within }): Decl | LinkedFile => within ?? file);
});

/** The calls of a function, a block or a file's top level, in order and without those of its inner blocks. */
export function callsIn(code: Code, body: Decl | LinkedFile): Term[] {
  const file = 'file' in body ? body.file : body;
  return (callsByHolder(file).get(body) ?? []).map(({ call }) => code.term(file, call));
}

/** The lambda that is a call's last argument. */
export function blockOf({ allArgs }: Term): Decl | undefined {
  const last = allArgs.at(-1);
  const decl = last?.decl ?? last?.inner.decl;
  return decl?.kind === DeclKind.Function ? decl : undefined;
}
