/** Finds the method that `users#show` names, and the callbacks that run before it. */
import { addTo } from '../../base/grouping.js';
import { Op } from '../../facts/vocabulary.js';
import {
  classesOf,
  lineOfDescent,
  methodNamed,
  stringsOf,
  textOf,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import type { Middleware } from '../routes/handlers.js';
import type { Endpoint } from '../routes/scope.js';
import { nearest } from './nearest.js';

const CALLBACKS = [
  'before_action',
  'around_action',
  'prepend_before_action',
  'append_before_action',
  'skip_before_action',
  'skip_around_action',
];

/** The value of `key: value` or `:key => value` among a call's arguments. */
export const optionOf = (call: Term, key: string): Term | undefined =>
  call.arg(key) ?? call.args.find((arg) => arg.op === Op.Pair && textOf(arg.pairKey) === key)?.pairValue;

/** The names among a call's arguments. */
export const namesOf = (call: Term): string[] => call.args.flatMap((arg) => (arg.op === Op.Pair ? [] : stringsOf(arg)));

/** Whether the `only` and `except` of a call let an action through. */
export function admits(call: Term, action: string): boolean {
  const only = optionOf(call, 'only');
  return (!only || stringsOf(only).includes(action)) && !stringsOf(optionOf(call, 'except')).includes(action);
}

export class RailsControllers {
  private readonly files = new Map<string, LinkedFile[]>();
  private readonly callbacks = new Map<Decl, Term[]>();

  constructor(code: Code) {
    for (const file of code.files) {
      const name = /(?:^|\/)controllers\/(.*)_controller\.rb$/.exec(file.path)?.[1];
      if (name) addTo(this.files, name, file);
    }
    for (const call of code.callsNamed(CALLBACKS)) {
      // A concern declares them in its `included` block.
      let owner = call.ref!.within;
      while (owner && !owner.name) owner = owner.parent;
      if (owner) addTo(this.callbacks, owner.canonical, call);
    }
  }

  /** An action without a method only renders its template, so its handler is the class. */
  find(name: string, action: string, from: LinkedFile): Pick<Endpoint, 'handler' | 'middleware' | 'named'> {
    const file = nearest(this.files.get(name) ?? [], from);
    const type = file && classesOf([file]).findLast((one) => one.label === 'Class' && one.name.endsWith('Controller'));
    if (!type) return { handler: undefined };
    const method = methodNamed(type, action);
    return {
      handler: method ?? type,
      middleware: this.callbacksOf(type, action),
      named: method ? [type, method] : [type],
    };
  }

  private callbacksOf(type: Decl, action: string): Middleware[] {
    let names: string[] = [];
    for (const call of lineOfDescent(type)
      .reverse()
      .flatMap((one) => this.callbacks.get(one) ?? [])) {
      const named = admits(call, action) ? namesOf(call) : [];
      const others = names.filter((name) => !named.includes(name));
      if (!call.name!.startsWith('skip'))
        names = call.name!.startsWith('prepend') ? [...named, ...others] : [...others, ...named];
      else if (!optionOf(call, 'if') && !optionOf(call, 'unless')) names = others;
    }
    return names.map((name) => ({ name, decl: methodNamed(type, name) }));
  }
}
