import type { SyntaxNode } from '../../syntax/node.js';
import { encodeJson } from '../form.js';
import { DIALECTS } from '../languages.js';
import { go } from './go/statements.js';
import { java } from './java/statements.js';
import { Lowering } from './lowering.js';
import { python } from './python/statements.js';
import { script } from './script/statements.js';

const SYNTAXES = { script, python, go, java };
/** The analyses recurse over what is lowered, on the main thread's small stack. */
const MAX_TREE_DEPTH = 300;

/** One file's encoded `FileFlow`. It is empty for another language, and for a file that cannot be lowered. */
export function lowerFile(root: SyntaxNode, language: string, source: string, depth: number): Uint8Array {
  const dialect = DIALECTS[language];
  try {
    if (dialect && depth <= MAX_TREE_DEPTH) return encodeJson(new Lowering(SYNTAXES[dialect], source).file(root));
  } catch {
    // The file keeps its place in the graph, and the answers name it as skipped.
  }
  return new Uint8Array();
}
