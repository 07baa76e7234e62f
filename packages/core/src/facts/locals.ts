/** Resolves the names that a function declares, so that the linker never has to search a block. */
import { memoized } from '../base/memoized.js';
import {
  ExprDraft,
  type BindingDraft,
  type Expr,
  type FileDraft,
  type PendingAssignment,
  type PendingName,
  type RefDraft,
  type ScopeDraft,
} from './drafts.js';
import { reassigned, refined } from './expressions.js';
import { BindingFlag, CastKind, Op, Role, ScopeKind, type Space } from './vocabulary.js';

/** A variable assigned more often than this says nothing more about its type. */
const MAX_REACHING = 12;

const isAssignment = (binding: BindingDraft): boolean => (binding.flags & BindingFlag.Assignment) !== 0;

/** A generated switch may assign one variable thousands of times. A use is then compared with this many before it. */
const MAX_COMPARED = 256;

/** Of a group's bindings, those that were there before any assignment was placed. */
const declarationsIn = memoized((group: readonly BindingDraft[]) => group.filter((binding) => !isAssignment(binding)));

function nearTo(group: readonly BindingDraft[], position: number): readonly BindingDraft[] {
  if (group.length <= MAX_COMPARED) return group;
  let [low, high] = [0, group.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (group[middle]!.from <= position) low = middle + 1;
    else high = middle;
  }
  const [start, last] = [Math.max(0, low - MAX_COMPARED), Math.max(low, group.length - MAX_REACHING)];
  const earlier = declarationsIn(group).filter(({ from }) => from < group[start]!.from);
  return [...earlier.slice(-MAX_REACHING), ...group.slice(start, low), ...group.slice(last)];
}

function keepsFirstType({ value }: BindingDraft, cast: CastKind): boolean {
  if (!value || value.op === Op.Nothing) return false;
  // A comment's type comes first among the binding's values, and holds in any language.
  const first = value.op === Op.FirstKnown ? (value.a as Expr[])[0] : value;
  return cast === CastKind.Reassigning || (first?.op === Op.Cast && !first.a);
}

function placeAssignment({ binding, cast }: PendingAssignment): void {
  for (let scope: ScopeDraft | undefined = binding.scope; scope; scope = scope.parent) {
    const group = scope.kind === ScopeKind.Type ? undefined : scope.bindings?.get(binding.name);
    const candidates = group && group.length > MAX_COMPARED ? declarationsIn(group) : group;
    const declaration =
      candidates?.findLast((other) => !isAssignment(other) && other.from <= binding.from) ?? group?.[0];
    if (!group || !declaration) continue;
    if (declaration.type && cast !== CastKind.Refining) return;
    if (declaration.type) binding.value = refined(binding.value, declaration.type);
    else if (keepsFirstType(declaration, cast))
      binding.value = reassigned(binding.value, new ExprDraft(Op.Local, [declaration]));
    // Another function may run at any time, so its assignment never hides the others.
    if (functionOf(binding.scope) !== functionOf(scope)) binding.branch = { end: 0, joinsAt: 0, parent: undefined };
    binding.scope = scope;
    binding.spaces = declaration.spaces;
    binding.flags |= declaration.flags & BindingFlag.Exported;
    group.splice(group.findLastIndex((other) => other.from <= binding.from) + 1, 0, binding);
    return;
  }
}

function functionOf(scope: ScopeDraft): ScopeDraft {
  while (scope.kind === ScopeKind.Block && scope.parent) scope = scope.parent;
  return scope;
}

/** False when the binding lies in a branch that cannot have run on the way to `position`. */
function canReach(binding: BindingDraft, position: number): boolean {
  for (let branch = binding.branch; branch; branch = branch.parent) {
    if (branch.end < position && position < branch.joinsAt) return false;
  }
  return true;
}

/** The bindings of one name that may hold at `position`. A `deferred` use, in an inner function, sees later ones too. */
function reaching(group: BindingDraft[], position: number, deferred: boolean): BindingDraft[] {
  const found: BindingDraft[] = [];
  for (let at = group.length - 1; at >= 0 && found.length < MAX_REACHING; at--) {
    const binding = group[at]!;
    if (binding.from > position) {
      if (deferred && isAssignment(binding)) found.push(binding);
    } else if (!isAssignment(binding)) {
      if (binding.from === 0) return [...group.filter((other) => other.from === 0), ...found.reverse()];
      found.push(binding);
      break;
    } else if (canReach(binding, position)) {
      found.push(binding);
      if (position <= (binding.branch?.end ?? Infinity)) break;
    }
  }
  // Only a loop can lead here from an assignment further down.
  return found.length > 0 ? found.reverse() : group.filter(isAssignment).slice(0, MAX_REACHING);
}

/** The usual case, in which a name's only binding needs no search. */
const isPlainlyVisible = (binding: BindingDraft, spaces: Space, position: number): boolean =>
  (binding.spaces & spaces) !== 0 && binding.from <= position;

function findLocal({ expr, scope: start, position }: PendingName): BindingDraft[] | undefined {
  const name = expr.a as string;
  const spaces = expr.b as Space;
  let deferred = false;
  for (let scope: ScopeDraft | undefined = start; scope && scope.kind !== ScopeKind.Module; scope = scope.parent) {
    const namesakes = scope.bindings?.get(name);
    if (namesakes) {
      if (namesakes.length === 1 && scope.kind !== ScopeKind.Type && isPlainlyVisible(namesakes[0]!, spaces, position))
        return namesakes;
      const group = nearTo(namesakes, position).filter((binding) => binding.spaces & spaces);
      const found =
        scope.kind === ScopeKind.Type
          ? group.filter((binding) => binding.flags & BindingFlag.TypeParameter)
          : reaching(group, position, deferred);
      if (found.length > 0) return found;
    }
    deferred ||= scope.kind === ScopeKind.Function;
  }
  return undefined;
}

/** True if a type between the use and the local declares the name, and so may hide the local. */
function isHiddenByMember({ expr, scope: start }: PendingName, local: BindingDraft): boolean {
  for (let scope = start; scope !== local.scope; scope = scope.parent!) {
    if (scope.kind !== ScopeKind.Type) continue;
    if (scope.bindings?.get(expr.a as string)?.some((member) => member.spaces & (expr.b as number))) return true;
  }
  return false;
}

function resolveName(name: PendingName, implicitThis: boolean): void {
  const bindings = findLocal(name);
  if (!bindings || (implicitThis && isHiddenByMember(name, bindings[0]!))) return;
  const { expr } = name;
  expr.op = Op.Local;
  expr.a = bindings;
  expr.b = expr.c = undefined;
}

const isSymbol = (binding: BindingDraft): boolean =>
  binding.decl !== undefined || (binding.flags & BindingFlag.Alias) !== 0;

/** Reading a plain local variable is no edge and no part of a symbol's rename. */
const isWorthKeeping = ({ expr, role }: RefDraft): boolean =>
  expr.op !== Op.Local || role === Role.Call || (expr.a as BindingDraft[]).some(isSymbol);

export function resolveLocals(file: FileDraft, implicitThis: boolean): void {
  file.assignments.forEach(placeAssignment);
  file.names.forEach((name) => resolveName(name, implicitThis));
  file.refs = file.refs.filter(isWorthKeeping);
}
