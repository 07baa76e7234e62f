/** What an extractor needs. */
export { FactsBuilder } from './builder.js';
export type { BindingSpec, DeclSpec } from './scope-builder.js';
export type { BindingDraft, DeclDraft, Expr, RefDraft, ScopeDraft } from './drafts.js';
export * as x from './expressions.js';
export type { Guard } from './guards.js';
export { docAbove, oneLine, signatureOf, summarise } from './text.js';
export {
  BindingFlag,
  CastKind,
  DeclFlag,
  DeclKind,
  Op,
  RefFlag,
  Role,
  ScopeKind,
  Space,
  WILDCARD,
} from './vocabulary.js';
