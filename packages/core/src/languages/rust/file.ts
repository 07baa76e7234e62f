import type { FactsBuilder } from '../../facts/builder.js';
import type { BindingDraft, DeclDraft, Expr } from '../../facts/drafts.js';
import { BindingFlag, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode, Token } from '../../syntax/node.js';
import type { FragmentParser } from '../language.js';

/** What a path in an expression may name. A field and a method may share a name, so they are kept apart. */
export const VALUES = Space.Value | Space.Callable;

/** What the extractor keeps while it walks one file. */
export class RustFile {
  /** The inline modules around the current place, outermost first, and the folder that each stands for. */
  readonly modules: { name: string; folder: string }[] = [];
  /** The first segment of the path by which `use` brought in each name. */
  readonly useRoots = new Map<string, string>();
  readonly uses: BindingDraft[] = [];
  /** Locals whose type only a later statement tells, as after `let mut found = Vec::new()`. */
  readonly openLocals = new Set<BindingDraft>();
  /** Expressions that mean nothing until their surroundings give a type, such as `Default::default()`. */
  readonly awaitingType = new Map<Expr, (type: Expr) => void>();
  /** The macros that this file has defined so far, with the items that their rules declare. */
  readonly macros = new Map<string, DeclDraft[]>();
  macroDepth = 0;

  constructor(
    readonly b: FactsBuilder,
    readonly parseFragment: FragmentParser,
  ) {}

  expectType(value: Expr, type: Expr): void {
    if (type) this.awaitingType.get(value)?.(type);
  }

  /** The latest binding of a name that the current place can see, among those read so far. */
  visible(name: string): BindingDraft | undefined {
    for (let scope: typeof this.b.scope | undefined = this.b.scope; scope; scope = scope.parent) {
      const binding = scope.bindings?.get(name)?.at(-1);
      if (binding) return binding;
    }
    return undefined;
  }
}

/** The name at a node, less the `r#` of a raw identifier. A macro's `$variable` names nothing yet. */
export function nameAt(node: SyntaxNode | undefined): Token | undefined {
  const text = node?.text;
  if (!text || text[0] === '$') return undefined;
  const skipped = text.startsWith('r#') ? 2 : 0;
  return { text: text.slice(skipped), start: node.start + skipped, end: node.end, line: node.line };
}

/** Types, variants and constants, as rustc's lints have them. Only this tells `None` from a new variable. */
export const isCapitalised = (name: string): boolean => /^\p{Lu}/u.test(name);

export const isPublic = (node: SyntaxNode): boolean => node.firstChild?.type === 'visibility_modifier';

/** Child modules see private items too. */
export const visibility = (node: SyntaxNode): BindingFlag =>
  isPublic(node) ? BindingFlag.Exported : BindingFlag.Exported | BindingFlag.Restricted;
