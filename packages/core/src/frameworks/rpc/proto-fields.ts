/**
 * The reads and writes of a message's fields. A value is a message by its generated type, by the type that is written on
 * it, or because it is an RPC's request or response, or a field of one.
 */
import { uncapitalised, pascalCase } from '../../languages/conventions.js';
import { grouped } from '../../base/grouping.js';
import { BindingFlag, DeclKind, Op, Role } from '../../facts/vocabulary.js';
import {
  isGenerated,
  alternatives,
  classOf,
  declsMeantBy,
  Kind,
  qualifiedName,
  sourcesOf,
  vocabularyOf,
  type Binding,
  type Decl,
  type Ref,
  type Term,
} from '../../semantic/index.js';
import { siteOf, type Site } from '../contracts/sites.js';
import type { Contract } from '../contracts/table.js';
import { bare, bindingsAt, dottedName, typesIn } from '../contracts/written-types.js';
import type { Workspace } from '../framework.js';
import { bestByPackage, whereOf } from './grpc-services.js';
import { messageTypes } from './protobuf.js';

const ACCESSOR = /^(?:[gG]et|set|has|clear|addAll|add|putAll|put)(?=[A-Z])|(?<=.)(?:List|Count|Map)$/g;
const PREFIXES = ['Get', 'get', 'set', 'has', 'add', 'addAll'];
/** What leads from a wrapper to its message, or from a message to another of its type. */
const CARRIERS =
  /^(?:Msg|request|ResponseAsync|Result|into_inner|get_ref|newBuilder|toBuilder|build|get|Recv|Parser|[pP]arseFrom|FromString|(?:First|Single)(?:OrDefault)?|Where|filter|find|stream)$/;
const LOOPS =
  /^(?:[fF]or[eE]ach|map|flatMap|filter|find|some|every|Select|Where|Any|All|Sum|(?:First|Single)(?:OrDefault)?)$/;
const OF_PROTOBUF = /pb|proto|grpc/i;
const MAX_DEPTH = 12;

function spellingsOf(name: string): string[] {
  const word = pascalCase(name);
  const getters = ['List', 'Count', 'Map'].map((suffix) => `get${word}${suffix}`);
  return [name, word, uncapitalised(word), ...PREFIXES.map((prefix) => prefix + word), ...getters];
}

function fieldOf({ fields }: Contract, written: string): Contract | undefined {
  const names = [written, written.replace(/^[gG]et/, ''), written.replace(ACCESSOR, '')].map(bare);
  return names.flatMap((name) => [...fields.values()].filter((field) => bare(field.name) === name))[0];
}

/** What the readers of clients and servers found. */
export interface RpcUses {
  calledBy(call: Term): Contract | undefined;
  handlers: ReadonlyMap<Decl, Contract>;
}

class MessageReader {
  readonly messages: Contract[];
  private readonly byName: Map<string, Contract[]>;
  readonly types: Map<Contract, (Contract | undefined)[]>;
  private readonly known = new Map<string, Contract | undefined>();

  constructor(
    private readonly workspace: Workspace,
    private readonly rpcs: RpcUses,
  ) {
    ({ messages: this.messages, types: this.types } = messageTypes(workspace));
    this.byName = grouped(this.messages, ({ name }) => name);
  }

  /** What was found for another file is forgotten, so that each file's result stands alone. */
  usesAt(refs: readonly Ref[]): { key: string; site: Site; isWrite: boolean }[] {
    this.known.clear();
    return refs.flatMap((ref) => {
      const field = mayBeField(ref, this.workspace) && this.fieldAt(ref);
      const isWrite = ref.role === Role.Write || /^(?:set|add)[A-Z]/.test(ref.name);
      return field ? { key: field.key, site: siteOf(ref), isWrite } : [];
    });
  }

  private fieldAt(ref: Ref): Contract | undefined {
    const [member] = declsMeantBy(ref).filter(({ file }) => !file.isLibrary);
    const term = this.workspace.code.term(ref.file, ref.expr);
    const message = member && isGenerated(member) ? this.generatedAround(member) : this.messageOf(term.object, 0);
    return message && fieldOf(message, ref.name);
  }

  /** A nested message is `Order_Line` or `Order.Line`, and its builder lies inside it. */
  private generatedAround(decl: Decl): Contract | undefined {
    let type = decl.kind === DeclKind.Type ? decl : decl.parent;
    while (type && (!type.name || type.name === 'Builder')) type = type.parent;
    if (!type || !OF_PROTOBUF.test(type.file.path + type.file.specifiers())) return undefined;
    const path = type.name.replace(/OrBuilder$/, '').split('_');
    const namesakes =
      this.byName.get(path.at(-1)!)?.filter(({ key }) => `.${key}`.endsWith(`.${path.join('.')}`)) ?? [];
    const outer = namesakes.filter(({ key }) => !/(?:^|\.)[A-Z]/.test(key.slice(0, -path.join('.').length)));
    return bestByPackage(outer.length > 0 && !type.parent ? outer : namesakes, type.file.path, type.file);
  }

  private namedBy(type: Term): Contract | undefined {
    const own = classOf(type.value);
    if (own) return isGenerated(own) ? this.generatedAround(own) : undefined;
    return this.named(type, dottedName(type));
  }

  /** A name that is not ours may be another dependency's, so its module or its file must speak of protobuf. */
  private named(type: Term, name: string): Contract | undefined {
    const namesakes = this.byName.get(name.replace(/.*[._]/, ''));
    const message = namesakes && bestByPackage(namesakes, whereOf(type), type.file);
    if (!message) return undefined;
    const [root = ''] = message.key.split('.');
    const isTelling = (text: string): boolean =>
      OF_PROTOBUF.test(text) || (root !== message.name && bare(text).includes(bare(root)));
    const hasModule = /[./]/.test(whereOf(type));
    return (hasModule ? isTelling(whereOf(type)) : vocabularyOf(type.file).some(isTelling)) ? message : undefined;
  }

  private heldBy(use: Term, binding: Binding, depth: number): Contract | undefined {
    const { file, scope } = binding;
    const written = typesIn(use.at(binding.type, file)).flatMap((type) => this.namedBy(type) ?? []);
    if (written.length > 0 || !binding.is(BindingFlag.Parameter)) return written[0];
    const owner = file.scopeDecl(scope);
    const parameters = owner?.parameters.filter(({ name }) => name !== 'self');
    const served = owner && this.rpcs.handlers.get(owner);
    if (served) return parameters![0] === binding && binding.type === 0 ? this.types.get(served)?.[0] : undefined;
    // Node's clients answer to a callback: `(error, response) => …`.
    const call = owner && use.at(owner.context, file).expectingCall;
    const called = call && this.rpcs.calledBy(call);
    if (called) return parameters![1] === binding ? this.types.get(called)?.[1] : undefined;
    const isLoop = call?.receiver && LOOPS.test(call.name!) && parameters![0] === binding;
    return isLoop ? this.messageOf(call.receiver, depth + 1) : undefined;
  }

  /** What a call takes an object literal for: an RPC's request, a handler's answer, or `create(UserSchema, …)`. */
  private takenBy(call: Term): Contract | undefined {
    const rpc = this.rpcs.calledBy(call);
    if (rpc) return this.types.get(rpc)?.[0];
    const [callback] = call.callee.locals;
    const owner = callback && callback.file.scopeDecl(callback.scope);
    const served = owner && owner.parameters[1] === callback ? this.rpcs.handlers.get(owner) : undefined;
    if (served) return this.types.get(served)?.[1];
    const [schema] = call.args;
    return call.name === 'create' && schema ? this.named(schema, dottedName(schema).replace(/Schema$/, '')) : undefined;
  }

  private within(object: Term, name: string, depth: number): Contract | undefined {
    const message = this.messageOf(object, depth + 1);
    const field = message && fieldOf(message, name);
    if (!field) return CARRIERS.test(name) ? message : undefined;
    return /^(?:set|add|put|clear)[A-Z]/.test(name) ? message : this.types.get(field)?.[0];
  }

  private madeBy(term: Term, depth: number): Contract | undefined {
    const rpc = this.rpcs.calledBy(term);
    if (rpc) return this.types.get(rpc)?.[1];
    const isNamed = term.op === Op.Local || term.op === Op.Name || term.op === Op.Member;
    const [held] = isNamed ? bindingsAt(term).flatMap((binding) => this.heldBy(term, binding, depth) ?? []) : [];
    if (held) return held;
    if (term.op === Op.Context) return this.messageOf(term.expectation, depth + 1);
    if (term.expectingCall) return this.takenBy(term.expectingCall);
    if (term.castType.id) return this.namedBy(term.castType);
    if (term.isCall)
      return this.namedBy(term.callee) ?? (term.receiver && this.within(term.receiver, term.name!, depth));
    if (term.op === Op.Member) return this.within(term.object, term.name!, depth) ?? this.namedBy(term);
    if (term.op === Op.Name) return this.namedBy(term);
    const part = term.object.id ? term.object : term.inner;
    return part.id && !term.position ? this.messageOf(part, depth + 1) : undefined;
  }

  /** A list of messages counts as one of them. */
  private messageOf(term: Term, depth: number): Contract | undefined {
    const { key } = term;
    if (this.known.has(key) || depth > MAX_DEPTH) return this.known.get(key);
    this.known.set(key, undefined);
    const own = classOf(term.value);
    let message = own ? (isGenerated(own) ? this.generatedAround(own) : undefined) : this.madeBy(term, depth);
    if (!message && !own) {
      const sources = sourcesOf(term, { intoCalls: false }).filter((source) => source.key !== key);
      const found = new Set(sources.flatMap((source) => this.messageOf(source.under({}), depth + 1) ?? []));
      if (found.size === 1) [message] = found;
    }
    this.known.set(key, message);
    return message;
  }
}

/** A member of the repository's own types, or of the standard library's, is no field. */
function mayBeField(ref: Ref, { code }: Workspace): boolean {
  const term = code.term(ref.file, ref.expr);
  if (isGenerated(ref) || term.op !== Op.Member || ref.role === Role.Type || ref.role === Role.Import) return false;
  const members = declsMeantBy(ref);
  if (members.length > 0) return members.some(isGenerated);
  return alternatives(term.object.value).every(({ kind }) => kind !== Kind.Module);
}

export function addProtoFields(workspace: Workspace, rpcs: RpcUses): void {
  const reader = new MessageReader(workspace, rpcs);
  const { code, contracts } = workspace;
  const fields = new Set(reader.messages.flatMap(({ fields }) => [...fields.keys()]));
  const given = [
    'fields of messages',
    reader.messages.map(({ key }) => key),
    Array.from(reader.types, ([{ key }, types]) => `${key} ${types.map((type) => type?.key)}`),
    Array.from(rpcs.handlers, ([decl, { key }]) => `${decl.file.path} ${qualifiedName(decl)} ${key}`),
  ];
  const uses = code.keepByRefs(given, [...fields].flatMap(spellingsOf), (refs) => reader.usesAt(refs));
  for (const { key, site, isWrite } of uses)
    contracts.consume(contracts.find('rpc', key)!, site, isWrite ? 'write' : 'read');
}
