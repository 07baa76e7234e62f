/** Records the sites of one file that may use a symbol without giving an edge. */
import { Reach, type NodeIndex, type UnresolvedSite } from '@gitnexus/snapshot';
import { patternOfParts } from '../base/built-names.js';
import type { ExprId, FileFacts } from '../facts/file-facts.js';
import { DeclKind, Op, RefFlag, Role } from '../facts/vocabulary.js';
import { isCallable } from './bindings.js';
import { constantText, evaluate } from './evaluate.js';
import { mayDispatchToOurs } from './foreign-bases.js';
import { looksLikeOurs } from './guesses.js';
import { lineageOf } from './lineage.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import type { Decl, Ref } from './rows.js';
import { memberTable, scopeTable, type Table } from './table.js';
import { Unproven } from './unproven.js';
import { alternatives, Kind, mayBeOurs, View, type Hit, type Value } from './values.js';

function tablesOf(value: Value): Table[] {
  if (value.kind === Kind.Type) return tablesOf(value.of);
  if (value.kind === Kind.Module) return value.file ? [scopeTable(value.file, FILE_SCOPE)] : [];
  if (value.kind !== Kind.Instance) return [];
  return [value, ...lineageOf(value.decl).ancestors]
    .filter(({ decl }) => !decl.file.isLibrary)
    .map(({ decl }) => memberTable(decl));
}

/** The texts of `"on_#{kind}"`, with nothing in the place of each value. */
function partsOf(facts: FileFacts, key: ExprId): (string | undefined)[] {
  if (facts.op(key) === Op.Template) return facts.list(facts.b(key)).flatMap((part) => partsOf(facts, part));
  return [facts.op(key) === Op.Literal ? facts.string(facts.b(key)) : undefined];
}

/** Its members are all known. An instance of a class may be of an heir, which has more. */
const isClosed = (value: Value): boolean =>
  value.kind === Kind.Instance
    ? value.decl.kind === DeclKind.Shape ||
      (value.decl.file.isLibrary && value.decl.name !== value.decl.file.semantics.rootType)
    : value.kind === Kind.Module ||
      value.kind === Kind.Type ||
      value.kind === Kind.Nothing ||
      (value.kind === Kind.External && !mayBeOurs(value));

const isForeignSuper = ({ file: { facts }, expr }: Ref, hits: readonly Hit[]): boolean =>
  facts.op(expr) === Op.Member &&
  facts.op(facts.a(expr)) === Op.Super &&
  hits.every(({ members }) => members.length === 0);

export class Doubts {
  readonly unproven = new Unproven();
  /** The methods that call a dependency's method of their own name through `super`. */
  private readonly overriders = new Set<Decl>();
  private readonly recorded = new Set<string>();

  constructor(
    private readonly file: LinkedFile,
    private readonly sites: UnresolvedSite[],
  ) {}

  recordIfUncertain(ref: Ref, from: NodeIndex, hits: readonly Hit[]): boolean {
    const { facts, family } = this.file;
    this.unproven.check(ref, hits);
    if (ref.within?.name === ref.name && isForeignSuper(ref, hits)) this.overriders.add(ref.within);
    const op = facts.op(ref.expr);
    const key = op === Op.Index ? constantText(this.file, facts.b(ref.expr)) : undefined;
    if (op === Op.Index && key === undefined) return this.recordComputed(ref, from);
    const name = key ?? ref.name;
    const isDoubtful = ({ uncertain, value }: Hit): boolean =>
      uncertain ||
      (op === Op.Member && value?.kind === Kind.External && family.symbolNames.has(name) && looksLikeOurs(ref));
    if (ref.flags & RefFlag.Key || !hits.some(isDoubtful) || !family.symbolNames.has(name)) return false;
    this.record(ref, from, name, op === Op.Member || op === Op.Index ? 'receiver' : 'name');
    return true;
  }

  recordDispatch(ref: Ref, from: NodeIndex, hits: readonly Hit[]): void {
    const { file } = this;
    if (file.facts.op(ref.expr) !== Op.Member || !hits.some((hit) => mayDispatchToOurs(hit, ref.name, file))) return;
    // `super.run()` and `Base.run(self)` name their callee.
    const receiver = evaluate(file, file.facts.a(ref.expr));
    const isDirect = receiver.kind === Kind.Type || (receiver.kind === Kind.Instance && receiver.view === View.Super);
    if (isDirect) return;
    this.record(ref, from, ref.name, 'receiver');
    this.unproven.add(ref);
  }

  reachOf(decl: Decl): Reach {
    return this.overriders.has(decl) && decl.label !== 'Constructor' ? Reach.Implicit : Reach.None;
  }

  /** `handlers[kind](…)` may run any function of `handlers`, and `view['on' + kind]` any member that fits `on*`. */
  private recordComputed(ref: Ref, from: NodeIndex): boolean {
    if (ref.role === Role.Write) return false;
    const { facts } = this.file;
    const receivers = alternatives(evaluate(this.file, facts.a(ref.expr)));
    const tables = receivers.flatMap(tablesOf);
    const parts = partsOf(facts, facts.b(ref.expr));
    const pattern = !receivers.every(isClosed) && patternOfParts(parts);
    const pieces = parts.filter((part) => /^\w+$/.test(part ?? '')) as string[];
    const names = tables.flatMap(({ byName }) =>
      [...byName]
        .filter(([, [first]]) => isCallable(first!.decl) && first!.decl!.label !== 'Constructor')
        .map(([name]) => name)
        .filter((name) => pieces.every((piece) => name.includes(piece))),
    );
    if (pattern) names.push(pattern);
    for (const name of names) this.record(ref, from, name, 'computed');
    return names.length > 0;
  }

  private record({ line, role }: Ref, from: NodeIndex, name: string, cause: UnresolvedSite['cause']): void {
    const key = `${line} ${role} ${name}`;
    if (this.recorded.has(key)) return;
    this.recorded.add(key);
    this.sites.push({ name, from, line, cause, isCall: role === Role.Call, family: this.file.family.name });
  }
}
