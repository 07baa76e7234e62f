/** The models of Django and SQLAlchemy, which are classes of the repository. */
import { Op, Role } from '../../facts/vocabulary.js';
import {
  baseNames,
  basePaths,
  classOf,
  fieldOf,
  nodeOf,
  sourcesOf,
  usesIn,
  type Code,
  type Decl,
  type Ref,
  type Term,
} from '../../semantic/index.js';
import { siteOf } from '../contracts/sites.js';
import type { Framework } from '../framework.js';
import { addQueries, type Query } from './queries.js';

const DJANGO_BASES = /^(?:\w*Model|Abstract\w*User)$/;
const MANAGERS = ['objects', '_default_manager', '_base_manager'];
const DJANGO_WRITES = /^a?(?:create\w*|update|delete|get_or_create|update_or_create|bulk_create|bulk_update)$/;
const SHORTCUTS = ['get_object_or_404', 'get_list_or_404', 'aget_object_or_404'];

const STATEMENTS = ['select', 'query', 'get', 'get_one', 'get_or_404', 'select_from', 'join', 'outerjoin'];
const CHANGES = ['insert', 'update', 'delete', 'add', 'merge'];
const SESSION_NAME = /session|^_?(?:db|sess|s)$/i;

export function isDjangoModel(type: Decl): boolean {
  // Pydantic's `BaseModel` is no table.
  return basePaths(type).some((path) => DJANGO_BASES.test(/\w*$/.exec(path)![0]) && !/pydantic|sqlmodel/.test(path));
}

const isTable = (context: Term, type: Decl): boolean =>
  ['__tablename__', '__table__'].some((name) => fieldOf(context, type, name)) ||
  /\btable\s*=\s*True/.test(type.signature) ||
  baseNames(type).some((base) => /^(?:Model|DeclarativeBase)$/.test(base)) ||
  basePaths(type).some((path) => /declarative_base|generate_base/.test(path));

/** Whether a chain of calls that starts at `start` has one that writes. */
function writesLater(start: Term, writes: RegExp): boolean {
  const next =
    usesIn(start.file)
      .parents.get(start.id)
      ?.map((id) => start.at(id)) ?? [];
  return next.some((step) => {
    if (step.op !== Op.Member && step.op !== Op.Intersection && !(step.isCall && step.wholeCallee.id === start.id))
      return false;
    return (step.op === Op.Member && writes.test(step.name!)) || writesLater(step, writes);
  });
}

const queryOf = (ref: Ref, type: Decl | undefined, isWrite: boolean): Query[] =>
  type && nodeOf(type) >= 0 ? [{ site: siteOf(ref), model: nodeOf(type), isWrite }] : [];

/** `Model.objects` or `Model.query`. */
const throughManager = (code: Code, names: string[], isModel: (type: Decl, context: Term) => boolean): Query[] =>
  code.keepByRefs('queries through a manager', names, (refs) =>
    refs.flatMap((ref) => {
      const manager = code.term(ref.file, ref.expr);
      const type = ref.role === Role.Read && manager.op === Op.Member ? classOf(manager.object.value) : undefined;
      return type && isModel(type, manager) ? queryOf(ref, type, writesLater(manager, DJANGO_WRITES)) : [];
    }),
  );

export const djangoModels: Framework = {
  name: 'Django models',
  family: 'Python',
  isUsed: (code) => code.imports(/^django\.(?:db|contrib\.auth)\b/),
  read({ code, graph }) {
    const calls = code.keepByCalls('Django queries', [...SHORTCUTS, 'save', 'asave', 'delete', 'adelete'], (call) => {
      const isShortcut = SHORTCUTS.includes(call.name!);
      const subject = isShortcut ? call.args[0] : call.receiver;
      const type = subject && subject.op !== Op.Super ? classOf(subject.value) : undefined;
      return type && isDjangoModel(type) ? queryOf(call.ref!, type, !isShortcut) : [];
    });
    addQueries(graph, [...throughManager(code, MANAGERS, isDjangoModel), ...calls]);
  },
};

/** The class in `User`, `User.name`, `func.count(User.id)` or an instance of it. */
function tablesIn(argument: Term, depth = 0): Decl[] {
  const own = classOf(argument.value) ?? (argument.op === Op.Member ? classOf(argument.object.value) : undefined);
  if (own && isTable(argument, own)) return [own];
  if (depth > 5) return [];
  const parts = argument.isCall ? [...argument.args, ...(argument.receiver ? [argument.receiver] : [])] : [];
  // `user = session.get(User, 7)`
  if (depth === 0 && argument.op === Op.Local) parts.push(...sourcesOf(argument).filter(({ isCall }) => isCall));
  // A repository class holds its model in a field.
  const held = depth === 0 && argument.op === Op.Member ? sourcesOf(argument).flatMap(({ decl }) => decl ?? []) : [];
  return [
    ...parts.flatMap((part) => tablesIn(part, depth + 1)),
    ...(held.length === 1 ? held : []).filter((type) => isTable(argument, type)),
  ];
}

function isStatement({ name, receiver, callee }: Term): boolean {
  if (/^(?:sqlalchemy|sqlmodel|flask_sqlalchemy)\b/.test(callee.externalPath ?? '')) return true;
  return (
    receiver !== undefined &&
    (SESSION_NAME.test(receiver.name ?? '') || (receiver.isCall && /join$|^select_from$/.test(name!)))
  );
}

export const sqlAlchemyModels: Framework = {
  name: 'SQLAlchemy models',
  family: 'Python',
  isUsed: (code) => code.imports(/^(?:sqlalchemy|sqlmodel|flask_sqlalchemy)\b/),
  read({ code, graph }) {
    const statements = code.keepByCalls('SQLAlchemy statements', [...STATEMENTS, ...CHANGES], (call) => {
      if (!isStatement(call)) return [];
      const subjects = call.name === 'select' || call.name === 'query' ? call.args : call.args.slice(0, 1);
      const isWrite =
        CHANGES.includes(call.name!) || (call.name === 'query' && writesLater(call, /^(?:update|delete)$/));
      return subjects.flatMap((subject) => tablesIn(subject)).flatMap((type) => queryOf(call.ref!, type, isWrite));
    });
    addQueries(graph, [...throughManager(code, ['query'], (type, context) => isTable(context, type)), ...statements]);
  },
};
