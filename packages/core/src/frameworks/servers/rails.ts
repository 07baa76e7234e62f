import { Op } from '../../facts/vocabulary.js';
import { HOLE, type Code, type Term } from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { pathOf } from '../routes/arguments.js';
import { keptWhole, type AddRoute } from '../routes/kept.js';
import { Scope } from '../routes/scope.js';
import { optionOf } from './rails-controllers.js';
import { BLOCK, Mapper } from './rails-mapper.js';

const SERVER = { name: 'Rails' };

const drawings = (code: Code): Term[] =>
  code
    .callsNamed(['draw', 'append', 'prepend'], code.filesMentioning('routes'))
    .filter(({ receiver }) => receiver?.name === 'routes');

/** The constant before `.routes`, with its modules: `Blog::Engine`. */
const constantOf = (term: Term): string =>
  term.op === Op.Member ? `${constantOf(term.object)}::${term.name}` : (term.name ?? '');

function read(code: Code, add: AddRoute): void {
  const mapper = new Mapper(code, new Scope(SERVER, add));
  const mounts = new Map<string, string>();
  for (const call of code.callsNamed(['mount'], code.filesMentioning('routes'))) {
    const [engine] = call.args;
    const isArrow = engine?.op === Op.Pair;
    if (engine)
      mounts.set(
        constantOf(isArrow ? engine.pairKey : engine),
        pathOf(isArrow ? engine.pairValue : optionOf(call, 'at')),
      );
  }
  for (const call of drawings(code)) {
    const owner = constantOf(call.receiver!.receiver ?? call.receiver!);
    const isEngine = owner.endsWith('::Engine');
    const path = isEngine ? (mounts.get(owner) ?? HOLE) : '';
    const module = isEngine
      ? owner
          .replace(/::Engine$/, '')
          .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
          .replaceAll('::', '/')
          .toLowerCase()
      : '';
    mapper.read(call.arg(BLOCK)?.decl, { path, shallowPath: path, module, depth: 0 });
  }
}

export const rails: Framework = {
  name: SERVER.name,
  family: 'Ruby',
  isUsed: (code) => drawings(code).length > 0,
  read: keptWhole(SERVER.name, read),
};
