import type { ToolResult } from '../tools/registry.js';

export type ListReposResult = ToolResult<'list_repos'>;
export type ExploreResult = ToolResult<'explore'>;
export type QueryResult = ToolResult<'query'>;
export type ContextResult = ToolResult<'context'>;
export type ImpactResult = ToolResult<'impact'>;
export type TraceResult = ToolResult<'trace'>;
export type DetectChangesResult = ToolResult<'detect_changes'>;
export type CypherResult = ToolResult<'cypher'>;
export type CheckResult = ToolResult<'check'>;
export type RenameResult = ToolResult<'rename'>;

export type { CycleReport } from '../tools/check/check.js';
export type { SymbolContext } from '../tools/context/context.js';
export type { Reference } from '../tools/context/references.js';
export type { CypherTable } from '../tools/cypher/cypher.js';
export type { ChangeReport } from '../tools/detect-changes/result.js';
export type { Exploration, ExploredSymbol } from '../tools/explore/assemble.js';
export type { AmbiguousImpact } from '../tools/impact/impact.js';
export type { ImpactedSymbol, ImpactReport } from '../tools/impact/report.js';
export type { QueryAnswer, QuerySymbol } from '../tools/query/query.js';
export type { RenameRefusal } from '../tools/rename/rename.js';
export type { RenameEdit, RenameReport, RenameReview } from '../tools/rename/report.js';
export type { Ambiguous, Candidate } from '../tools/shared/ambiguity.js';
export type { Completeness } from '../tools/shared/completeness.js';
export type { NoPath, TracePath } from '../tools/trace/trace.js';
