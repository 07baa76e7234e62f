/** A file's imports and top level. */
import { RefFlag, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { LIBRARY_ROOT } from '../language.js';
import { separateNamesakes } from './declarations.js';
import { expression } from './expressions.js';
import { hasAttribute } from './modifiers.js';
import { REEXPORTED, STANDARD_MODULE } from './modules.js';

export function sourceFile(b: FactsBuilder, root: SyntaxNode, path: string): void {
  b.joinNamespace(path.startsWith(LIBRARY_ROOT) ? STANDARD_MODULE : '');
  for (const node of root.children) {
    const module = node.type === 'import_declaration' && node.child('identifier')?.firstChild?.text;
    if (module) b.import(hasAttribute(node, '_exported') ? REEXPORTED + module : module, node.line, RefFlag.Lazy);
    else expression(b, node);
  }
  separateNamesakes(b);
}
