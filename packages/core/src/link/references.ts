/** Turns one file's references into edges. */
import type { LanguageCoverage, NodeIndex, UnresolvedSite } from '@gitnexus/snapshot';
import { DeclFlag, DeclKind, Op, RefFlag, Role, Space } from '../facts/vocabulary.js';
import { isCallable } from './bindings.js';
import { Doubts } from './doubts.js';
import { BY_INFERENCE, BY_NAME, BY_TYPE, CERTAIN, EdgeSet, ONE_OF_SEVERAL } from './edge-set.js';
import { guessAt } from './guesses.js';
import { addImportEdges, addImportedName, addImportsByUse } from './imports.js';
import { isLiteralKey, onlyFitsBound } from './literal-keys.js';
import { NO_NODE, type LinkedFile } from './linked-file.js';
import type { Decl, Ref } from './rows.js';
import { holderOf, nodeOf } from './nodes.js';
import { operatorCallees } from './operators.js';
import { calleesAt, declsOf, hitsAt, namedBy, roleAt, shorthandValuesOf } from './targets.js';
import { Exposure, Kind, Via, View, type Hit, type Value } from './values.js';

/** A value that may be more functions than this comes from a table. The site depends on each, and calls none for sure. */
const MAX_HELD_CALLEES = 2;

type Outcome = keyof LanguageCoverage['callSites'];

/**
 * The symbol that a reference lies in. A call in an initialiser belongs to the type or file around the variable,
 * unless it waits in a callback: `const save = debounce(() => write())`.
 */
export function sourceOf({ within, file, role }: Ref): NodeIndex {
  const isCall = role === Role.Call || role === Role.Operator;
  let inCallback = false;
  for (let decl = within; decl; decl = decl.parent) {
    inCallback ||= decl.kind === DeclKind.Function && !decl.label;
    const runs = decl.kind !== DeclKind.Variable && decl.kind !== DeclKind.Shape;
    const node = decl.node !== NO_NODE || decl.canonical.file !== file ? decl.node : decl.canonical.node;
    if (node !== NO_NODE && (runs || inCallback || !isCall)) return node;
  }
  return file.node;
}

/** `return function next() {}`: nothing can name it, so the code around it is what uses it. */
const isHandedOn = (decl: Decl): boolean =>
  decl.kind === DeclKind.Function &&
  decl.node !== NO_NODE &&
  decl.label === 'Function' &&
  !decl.is(DeclFlag.Test | DeclFlag.Exported) &&
  (decl.binding?.scope ?? decl.body) === decl.body;

/** A template's values mostly pass through its framework, so one that may hide something of ours is no better known. */
const isVague = (value: Value | undefined, { semantics }: LinkedFile): boolean =>
  value?.kind === Kind.External
    ? value.exposure === Exposure.MayBe && semantics.callsOnRead === true
    : value?.kind === Kind.Unknown || value?.kind === Kind.Nothing;

export class ReferenceLinker {
  readonly doubts: Doubts;
  readonly edges = new EdgeSet();

  constructor(
    private readonly file: LinkedFile,
    unresolved: UnresolvedSite[],
  ) {
    this.doubts = new Doubts(file, unresolved);
  }

  run(callSites: LanguageCoverage['callSites']): void {
    addImportEdges(this.file, this.edges);
    const mentions: Ref[] = [];
    for (const ref of this.file.refs()) {
      if (ref.role === Role.Import) addImportedName(ref, this.edges);
      if (ref.role === Role.Import || ref.role === Role.Mention || onlyFitsBound(ref)) mentions.push(ref);
      else if (ref.role === Role.Call) callSites[this.linkCall(ref)]++;
      else this.linkUse(ref);
    }
    for (const ref of this.file.operators()) this.linkOperator(ref);
    this.linkMentions(mentions);
    this.doubts.unproven.addHeldNames(this.file);
    for (const decl of this.file.decls) {
      if (isHandedOn(decl)) this.edges.add('USES', holderOf(decl), decl.node, CERTAIN, 'value', decl.line);
    }
  }

  /** CALLS is for the calls that name their callee, as it is in a compiler's call hierarchy. */
  private linkOperator(ref: Ref): void {
    for (const { decl, isCertain } of operatorCallees(this.file, ref.expr)) {
      const [from, to] = [sourceOf(ref), nodeOf(decl)];
      if (to !== NO_NODE && to !== from)
        this.edges.add('USES', from, to, isCertain ? BY_TYPE : ONE_OF_SEVERAL, 'operator', ref.line);
    }
  }

  /** An import or export adds an edge only where nothing else shows that this file names the symbol. */
  private linkMentions(refs: readonly Ref[]): void {
    const { file, edges } = this;
    const used = new Set(edges.list.map(({ to }) => to));
    for (const ref of refs) {
      if (!ref.name) continue;
      const hits = hitsAt(ref);
      this.doubts.unproven.check(ref, hits);
      const from = sourceOf(ref);
      for (const decl of hits.flatMap((hit) => declsOf(hit, ref.role))) {
        const to = nodeOf(decl);
        const isKey = ref.role !== Role.Import && file.facts.op(ref.expr) === Op.Member;
        const isListing = !isKey && (from === file.node || ref.role === Role.Import);
        const isShown = isListing ? used.has(to) || decl.file === file : !isKey && edges.has(from, to);
        if (to !== NO_NODE && to !== from && !isShown) edges.add('MENTIONS', from, to, CERTAIN, 'name', ref.line);
      }
    }
  }

  private linkUse(ref: Ref): void {
    const from = sourceOf(ref);
    const hits = hitsAt(ref);
    addImportsByUse(ref, hits, this.edges);
    if (!(ref.flags & RefFlag.Heritage)) {
      for (const hit of hits) this.addUses(ref, from, hit);
    } else {
      // Only a type gets an edge of heritage. An alias or a variable that stands for one is used.
      for (const hit of hits) {
        for (const decl of declsOf(hit, ref.role))
          if (decl.kind === DeclKind.Alias || decl.kind === DeclKind.Variable) this.addUse(ref, from, hit, decl);
      }
    }
    const { facts } = this.file;
    const namesMethod = ref.role === Role.Read && facts.c(ref.expr) === Space.Callable;
    const guess = this.doubts.recordIfUncertain(ref, from, hits) && namesMethod && this.guessAt(ref, hits);
    if (guess && guess.node !== from) this.edges.add('USES', from, guess.node, BY_NAME, 'name', ref.line);
  }

  private guessAt(ref: Ref, hits: readonly Hit[]): Decl | undefined {
    const isUntyped = hits.every(({ value }) => isVague(value, this.file));
    return isUntyped && this.file.facts.op(ref.expr) === Op.Member ? guessAt(ref) : undefined;
  }

  private addUses(ref: Ref, from: NodeIndex, hit: Hit): void {
    const role = roleAt(ref, hit);
    for (const decl of role === Role.Read ? shorthandValuesOf(hit) : []) this.addUse(ref, from, hit, decl);
    for (const to of (role === Role.Read ? shorthandValuesOf(hit, DeclKind.Variable) : []).map(nodeOf))
      if (to !== NO_NODE && to !== from) this.edges.add('MENTIONS', from, to, BY_TYPE, 'name', ref.line);
    for (const decl of declsOf(hit, role)) {
      if (hit.via !== Via.Accessors) this.addUse(ref, from, hit, decl, role);
      else if (nodeOf(decl) !== NO_NODE)
        this.edges.add('CALLS', from, nodeOf(decl), hit.uncertain ? ONE_OF_SEVERAL : BY_TYPE, 'type', ref.line);
    }
  }

  private addUse(ref: Ref, from: NodeIndex, hit: Hit, decl: Decl, role = ref.role): void {
    const { line } = ref;
    const to = nodeOf(decl);
    if (to === NO_NODE || to === from) return;
    // A named argument sets a field, and has nothing to do with a method or getter of its name.
    const isAccessor = decl.is(DeclFlag.Getter | DeclFlag.Setter);
    const isField = decl.kind === DeclKind.Variable || (decl.label === 'Property' && !isAccessor);
    if (ref.flags & RefFlag.Key && !isField && !isLiteralKey(ref)) return;
    const confidence = this.confidenceAt(ref, hit);
    const isWrite = role === Role.Write || role === Role.ReadWrite;
    if (role === Role.Type || !(isAccessor || isWrite || decl.label === 'Property')) {
      this.edges.add('USES', from, to, confidence, role === Role.Type ? 'type' : 'value', line);
      return;
    }
    if (role !== Role.Write) this.edges.add('ACCESSES', from, to, confidence, 'read', line);
    if (isWrite) this.edges.add('ACCESSES', from, to, confidence, 'write', line);
    // On a value that may be anything else as well, a read may be of a plain field.
    const isRun = isAccessor && (isWrite || hitsAt(ref).every(({ value }) => value?.kind !== Kind.Unknown));
    if (isRun && !(ref.flags & RefFlag.Key)) this.edges.add('CALLS', from, to, confidence, 'type', line);
  }

  private linkCall(ref: Ref): Outcome {
    const from = sourceOf(ref);
    const hits = hitsAt(ref);
    addImportsByUse(ref, hits, this.edges);
    const outcomes = hits.map((hit) => this.addCalls(ref, from, hit));
    const isRecorded = this.doubts.recordIfUncertain(ref, from, hits);
    if (!isRecorded) this.doubts.recordDispatch(ref, from, hits);
    if (outcomes.includes('resolved')) return 'resolved';
    if (!isRecorded) return outcomes.includes('indirect') ? 'indirect' : 'external';
    const guess = this.guessAt(ref, hits);
    if (guess && guess.node !== from)
      this.edges.add(guess.label === 'Property' ? 'ACCESSES' : 'CALLS', from, guess.node, BY_NAME, 'name', ref.line);
    return 'unresolved';
  }

  private addCalls(ref: Ref, from: NodeIndex, hit: Hit): Outcome {
    const { facts, semantics } = this.file;
    const confidence = this.confidenceAt(ref, hit);
    const receiver = hit.receiver?.kind === Kind.Type ? hit.receiver.of : hit.receiver;
    const isSuper = receiver?.kind === Kind.Instance && receiver.view === View.Super;
    const reason = isSuper ? 'super' : confidence === CERTAIN ? 'scope' : 'type';
    const named = namedBy(hit);
    if (named?.file.isLibrary && hit.members.length === 1 && named.decl?.kind !== DeclKind.Variable) return 'external';
    if (semantics.callsOnRead && named && !hit.via && !isCallable(named.decl) && facts.op(ref.call) === Op.Call) {
      for (const decl of declsOf(hit, Role.Read)) this.addUse(ref, from, hit, decl, Role.Read);
      return named.decl ? 'resolved' : 'indirect';
    }
    if (hit.via) {
      this.addUses(ref, from, hit);
      return 'resolved';
    }

    if (hit.value?.kind === Kind.Module && hit.value.file?.semantics.callableFiles) {
      this.edges.add('CALLS', from, hit.value.file.node, confidence, reason, ref.line);
      return 'resolved';
    }

    let outcome: Outcome = named && !named.file.isLibrary ? 'indirect' : 'external';
    const callees = calleesAt(hit, ref);
    const isLookup = callees.length > MAX_HELD_CALLEES && (callees[0]!.isHeld || facts.op(ref.expr) === Op.Index);
    for (const { decl, isDraw, isHeld } of callees) {
      const to = nodeOf(decl);
      if (decl.file.isLibrary && !isHeld) outcome = 'external';
      if (to === NO_NODE) continue;
      // A property that holds a function of another name is the callee, as it is to a compiler.
      const isRenamed = isHeld && named?.decl?.label === 'Property' && isCallable(decl) && decl.name !== ref.name;
      if (isLookup || isRenamed) {
        this.edges.add('USES', from, to, BY_INFERENCE, 'value', ref.line);
        continue;
      }
      outcome = 'resolved';
      if (semantics.callConverts && decl.kind === DeclKind.Type && facts.op(ref.call) !== Op.New)
        this.addUse(ref, from, hit, decl);
      else if (decl.label === 'Property' && !decl.is(DeclFlag.Getter))
        this.edges.add('ACCESSES', from, to, confidence, 'read', ref.line);
      else if (isDraw) this.edges.add('CALLS', from, to, ONE_OF_SEVERAL, 'overload', ref.line);
      else this.edges.add('CALLS', from, to, isHeld ? BY_INFERENCE : confidence, reason, ref.line);
    }
    if (!named || isCallable(named.decl) || named.decl?.kind === DeclKind.Type) return outcome;

    // The site names a variable, field, accessor or alias, which depends on it whatever that holds.
    for (const decl of declsOf(hit, Role.Call)) {
      const to = nodeOf(decl);
      if (to === NO_NODE) continue;
      outcome = 'resolved';
      if (decl.kind === DeclKind.Alias) this.addUse(ref, from, hit, decl);
      else this.edges.add('CALLS', from, to, confidence, reason, ref.line);
    }
    return outcome;
  }

  private confidenceAt({ expr }: Ref, { uncertain }: Hit): number {
    if (uncertain) return ONE_OF_SEVERAL;
    return this.file.facts.op(expr) === Op.Member ? BY_TYPE : CERTAIN;
  }
}
