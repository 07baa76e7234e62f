/** What is put into an object or a list after it is made. */
import { addTo } from '../../base/grouping.js';
import { Op, RefFlag, Role } from '../../facts/vocabulary.js';
import { isStore, sourcesOf, textOf, shared, type LinkedFile, type Term } from '../../semantic/index.js';

export type Addition = { key: string; value: Term } | { item: Term } | 'unknown';

const PUTS = /^(?:put|putIfAbsent|setdefault|store|insert)$/;
const APPENDS = /^(?:push|append|unshift|add|Add)$/;
const MERGES = /^(?:update|extend|putAll|addAll|merge!|deep_merge!|transform_keys!|deep_transform_keys!)$/;

function stored(key: Term, value: Term): Addition {
  // PHP's `$list[] = $item`.
  if (key.op === Op.Nothing) return { item: value };
  const text = textOf(key);
  return text === undefined ? 'unknown' : { key: text, value };
}

function ofCall({ name = '', receiver, args }: Term): [Term | undefined, Addition] | undefined {
  const [first, second] = args;
  if (name === 'assign' && receiver?.name === 'Object') return [first, 'unknown'];
  if (PUTS.test(name) && first && second) return [receiver, stored(first, second)];
  if (APPENDS.test(name) && first) return [receiver, { item: first }];
  return MERGES.test(name) ? [receiver, 'unknown'] : undefined;
}

const additionsIn = shared((code, file: LinkedFile) => {
  const found = new Map<string, Addition[]>();
  for (const ref of file.refs()) {
    const [target, value] = [code.term(file, ref.expr), code.term(file, ref.call)];
    let change = ref.role === Role.Call ? ofCall(value) : undefined;
    if (isStore(ref) && target.op === Op.Index) change = [target.object, stored(target.subscript, value)];
    else if (ref.role === Role.Write && target.op === Op.Member && !(ref.flags & RefFlag.Key))
      change = [target.object, { key: ref.name, value }];
    const [object, addition] = change ?? [];
    if (!object || !addition || object.op === Op.This || object.op === Op.Cast) continue;
    for (const { key } of sourcesOf(object)) addTo(found, key, addition);
  }
  return found;
});

/** Looks in the file of the literal, and in those of the calls that led to it. */
export function additionsTo(literal: Term, from: Term): Addition[] {
  const files = new Set([literal.file, from.file]);
  for (let assumed = literal.assumed; assumed; assumed = assumed.earlier) files.add(assumed.choice.file);
  return [...files].flatMap((file) => additionsIn(literal.code, file).get(literal.key) ?? []);
}
