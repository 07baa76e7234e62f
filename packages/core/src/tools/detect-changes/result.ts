import type { OtherWorktrees } from '../../changes/sources.js';
import type { Companion } from '../../history/companions.js';
import type { ListsPagination } from '../../base/paging.js';
import type { ContractKind } from '../../frameworks/contracts/kinds.js';
import type { Cause } from '../../query/unexplained.js';
import type { SymbolRow } from '../shared/symbol-row.js';

export type RiskLevel = 'none' | 'low' | 'medium' | 'high' | 'critical' | 'unknown';

/** A removed symbol has the uid and place that it had. */
export interface ChangedSymbol extends SymbolRow {
  /** `touched`: it has kept its name and place. */
  change_type: 'added' | 'removed' | 'renamed' | 'moved' | 'touched';
  changed?: ('signature' | 'body')[];
  signature?: string;
  /** What it was, as far as that differs. */
  previous?: { name?: string; owner?: string; filePath?: string; signature?: string };
  /** How many symbols use it directly, tests aside. */
  dependants?: number;
  /** How many unexplained matches may be further uses. */
  unexplained?: number;
}

export interface ChangedFile {
  path: string;
  status: 'added' | 'modified' | 'deleted';
  /** What has changed outside its symbols. */
  top_level?: 'imports' | 'code';
}

export interface BrokenCaller {
  /** The symbol or file that holds the site. */
  name: string;
  filePath: string;
  line: number;
  /** `filePath:line`. */
  location: string;
  use: 'call' | 'import' | 'reference';
  /** The changed symbol. */
  symbol: string;
  reason: string;
  /** The kind of contract that `symbol` is, where it is one. */
  contract?: ContractKind;
  /** For a match that is not proven to be a use: why it is not. */
  cause?: Cause;
}

export interface AffectedFlow {
  id: string;
  name: string;
  process_type: string;
  step_count: number;
  changed_steps: { symbol: string; step: number }[];
}

export interface AffectedRoute {
  id: string;
  route: string;
  method: string | null;
  handler: string;
  filePath: string;
  line: number;
  /** `rewired`: it has another handler or other middleware. Absent where only the code behind it has changed. */
  change?: 'added' | 'removed' | 'rewired';
}

export interface SelectedTest {
  name: string;
  filePath: string;
  line: number;
  endLine: number;
  /** The nearest changed symbol, and the number of steps to it. 0: the test itself has changed. */
  reaches: string;
  distance: number;
  guessed?: true;
}

/** Everything that was found, unpaged. */
export interface Findings {
  changed_symbols: ChangedSymbol[];
  broken_callers: BrokenCaller[];
  /** Sites that the graph cannot judge: check them by reading. */
  possibly_broken: BrokenCaller[];
  affected_processes: AffectedFlow[];
  affected_routes: AffectedRoute[];
  /** The likeliest to fail first. */
  tests: SelectedTest[];
  /** Command lines that run the first 25 of them, from the checkout's root: one for each runner and package. */
  test_commands?: string[];
  files: ChangedFile[];
  warnings?: string[];
  /** A changed file could not be compared, so more may have changed. */
  partial?: true;
}

export interface ChangeReport extends Findings {
  /** The counts are of whole lists. */
  summary: {
    changed_count: number;
    affected_count: number;
    changed_files: number;
    broken_count: number;
    possibly_broken_count: number;
    route_count: number;
    test_count: number;
    test_file_count: number;
    risk_level: RiskLevel;
    risk_reasons: string[];
    base_commit?: string;
    message?: string;
  };
  /** The files of all the selected tests, the nearest first. */
  test_files: string[];
  /** Unchanged files that, by git's history, usually change with one that has. */
  usually_changed?: Companion[];
  /** With an empty diff: the repository's other checkouts that have uncommitted changes. */
  other_worktrees?: OtherWorktrees['changed'];
  truncated?: true;
  pagination?: ListsPagination;
}
