/** The matches that may be uses of a symbol and are not in the graph. Every tool takes them from here. */
import {
  ANY_FAMILY,
  Form,
  possibleUses,
  Reach,
  subjectAt,
  wordOf,
  wordsIn,
  standingOf,
  type GraphEdge,
  type GraphNode,
  type NodeIndex,
  type PossibleUse,
  type Snapshot,
  type Spelling,
  type Subject,
  type TextKind,
  type UnresolvedSite,
  type Mark,
} from '@gitnexus/snapshot';
import { uncapitalised, pascalCase, snakeCase, type Spelled } from '../languages/conventions.js';
import { contractKindOf } from '../frameworks/contracts/kinds.js';
import { languageNamed, languageOf } from '../languages/registry.js';
import { patternsOfName } from '../base/built-names.js';
import { folderOf } from '../base/paths.js';
import { textKindOf } from '../text/kinds.js';
import { kindOfFile } from './content.js';
import { indirectUses, typesBuiltBy } from './relations.js';

export type Cause = UnresolvedSite['cause'] | 'template' | 'string' | 'configuration' | 'unlinked' | 'unread';

/** A line on which a name stands, with nothing to say what it means there. */
export interface Doubt {
  name: string;
  filePath: string;
  line: number;
  cause: Cause;
  isCall: boolean;
  isKey?: boolean;
  isTest: boolean;
  mark?: Mark;
  /** Of its file. */
  kind: TextKind;
}

/** A symbol as far as its matches go. It need not be in the snapshot that is searched. */
export interface Wanted extends Subject {
  filePath: string;
  spellings: readonly Spelling[];
}

const CAUSE_BY_KIND: Partial<Record<TextKind, Cause>> = {
  template: 'template',
  configuration: 'configuration',
  code: 'unlinked',
  unread: 'unread',
};

const CAUSE_BY_FORM: Record<Form, Cause> = {
  [Form.MemberCall]: 'receiver',
  [Form.Member]: 'receiver',
  [Form.Key]: 'receiver',
  [Form.NameCall]: 'name',
  [Form.Name]: 'name',
  [Form.Type]: 'name',
  [Form.Code]: 'unlinked',
  [Form.Markup]: 'template',
  [Form.String]: 'string',
  [Form.Path]: 'string',
  [Form.Registered]: 'unlinked',
  [Form.Held]: 'unlinked',
  [Form.Blind]: 'unlinked',
};

export const doubtOfMatch = ({ word, file: { path, kind, isTest, mark }, line, form }: PossibleUse): Doubt => ({
  name: word,
  filePath: path,
  line,
  cause: CAUSE_BY_KIND[kind] ?? CAUSE_BY_FORM[form],
  isCall: form === Form.MemberCall || form === Form.NameCall,
  isKey: form === Form.Key,
  isTest,
  mark,
  kind,
});

export function doubtOfSite(snapshot: Snapshot, { name, from, line, cause, isCall }: UnresolvedSite): Doubt {
  const { filePath, isTest = false, mark } = snapshot.node(from);
  return { name, filePath, line, cause, isCall, isTest, mark, kind: kindOfFile(snapshot, filePath) };
}

export const placeKey = ({ filePath, line }: { filePath: string; line: number }): string => `${line} ${filePath}`;

export function wantedAs(node: Spelled, subject: Subject, language: string) {
  const spellings = languageNamed(language).conventions.spellings?.(node) ?? [];
  return { ...subject, filePath: node.filePath, spellings } satisfies Wanted;
}

/** Strings and templates name a file by its stem, and an index file by its folder. */
export function spellingsOfFile(path: string): Spelling[] {
  const [file = '', folder = ''] = path.split('/').reverse();
  const stem = file.replace(/\..*$/, '');
  return [{ word: /^(?:index|__init__|mod)$/.test(stem) ? folder : stem, isTextual: true }];
}

/** A client writes `boards.archive` as members, a generator respells a field, and a topic stands only in strings. */
export function wantedAsContract(node: GraphNode): Wanted {
  const kind = contractKindOf(node);
  const subject = { family: ANY_FAMILY, reach: Reach.Member, filePath: node.filePath };
  if (kind === 'message') return { ...subject, name: '', spellings: [{ word: node.name, isTextual: true }] };
  const name = /^(?:[\w.]+\.)?(\w+)$/.exec(node.name)?.[1] ?? '';
  const pascal = pascalCase(name);
  const words =
    kind === 'rpc' ? [pascal, uncapitalised(pascal), snakeCase(pascal), `Get${pascal}`, `get${pascal}`] : [];
  return { ...subject, name, spellings: [...new Set(words)].map((word) => ({ word, skipsStrings: true })) };
}

/** The lines that define, provide or consume any contract of that name. They are no unexplained use of its namesakes. */
export function placesOfContracts(snapshot: Snapshot, name: string): string[] {
  return snapshot.findByName(name).flatMap((index) => {
    const node = snapshot.node(index);
    if (!contractKindOf(node)) return [];
    return [
      placeKey({ filePath: node.filePath, line: node.startLine }),
      ...placesOf(snapshot, snapshot.incoming(index)),
    ];
  });
}

/** A constructor goes by the names of the types that it builds, and by its own where its language spells that out. */
export function wantedAt(snapshot: Snapshot, symbol: NodeIndex): Wanted[] {
  const types = typesBuiltBy(snapshot, symbol);
  const own = wantedByName(snapshot, symbol);
  if (types.length === 0) return own;
  const named = own.filter(({ name, spellings }) => spellings.some(({ word }) => word === name));
  return [...types.flatMap((type) => wantedByName(snapshot, type)), ...named];
}

function wantedByName(snapshot: Snapshot, symbol: NodeIndex): Wanted[] {
  const node = snapshot.node(symbol);
  if (contractKindOf(node)) return [wantedAsContract(node)];
  const subject = subjectAt(snapshot, symbol);
  if (!subject) return [];
  const wanted = wantedAs(node, subject, snapshot.file(node.filePath)!.language);
  if (node.label !== 'File') return [wanted];
  return [{ ...wanted, name: '', spellings: [...wanted.spellings, ...spellingsOfFile(node.filePath)] }];
}

/** The lines on which `edges` are written. */
export function placesOf(snapshot: Snapshot, edges: readonly GraphEdge[]): string[] {
  return edges.flatMap(({ from, lines = [] }) => {
    const filePath = lines.length > 0 ? snapshot.node(from).filePath : '';
    return lines.map((line) => placeKey({ filePath, line }));
  });
}

export const provenPlacesOf = (snapshot: Snapshot, symbol: NodeIndex): string[] =>
  placesOf(snapshot, [...snapshot.incoming(symbol), ...indirectUses(snapshot, symbol)]);

/** With `handlers[kind](…)`, which writes no name at all. */
export function doubtsAbout(snapshot: Snapshot, wanted: Wanted): Doubt[] {
  const { name, reach } = wanted;
  const isComputed = ({ cause, family }: UnresolvedSite) => cause === 'computed' && family === wanted.family;
  return [
    ...possibleUses(snapshot, wanted, wanted.spellings).map(doubtOfMatch),
    ...[name, ...(reach & Reach.NeverMember ? [] : patternsOfName(name))]
      .flatMap((one) => snapshot.unresolved(one))
      .filter(isComputed)
      .map((site) => doubtOfSite(snapshot, { ...site, name })),
  ];
}

/** The matches in a file that has changed since it was indexed. */
export function doubtsInText(filePath: string, text: string, words: ReadonlySet<string>): Doubt[] {
  const kind = languageOf(filePath, text) ? 'unread' : textKindOf(filePath);
  if (kind === 'prose') return [];
  return text.split('\n').flatMap((content, at) => {
    const name = wordsIn(content).find((word) => words.has(word));
    return name ? { name, filePath, line: at + 1, cause: 'unread' as const, isCall: false, isTest: false, kind } : [];
  });
}

export const wordsOfWanted = ({ name, spellings }: Wanted): string[] =>
  [wordOf(name) ?? [], spellings.map(({ word }) => word)].flat();

const CAUSE_RANK: Record<Cause, number> = {
  template: 1,
  receiver: 1,
  name: 1,
  unlinked: 1,
  unread: 1,
  computed: 2,
  string: 3,
  configuration: 3,
};

const stemOf = (path: string): string => path.replace(/\.[^/]*$/, '');

/** Product code before tests, the symbol's own name before its other spellings, near before far, and calls first. */
export function likeliestFirst(snapshot: Snapshot, doubts: Doubt[], { name, filePath }: Wanted): Doubt[] {
  if (doubts.length < 2) return doubts;
  const file = snapshot.findById(`File:${filePath}`);
  const importers = file === undefined ? [] : snapshot.incoming(file, ['IMPORTS']);
  const near = new Set(importers.map(({ from }) => snapshot.node(from).filePath));
  const distanceOf = (path: string): number =>
    stemOf(path) === stemOf(filePath) ? 0 : near.has(path) || folderOf(path) === folderOf(filePath) ? 1 : 3;
  const distances = new Map(
    [...new Set(doubts.map((doubt) => doubt.filePath))].map((path) => [path, distanceOf(path)]),
  );
  const word = wordOf(name);
  const rankOf = (doubt: Doubt): number =>
    standingOf(doubt) * 16 +
    (doubt.name === word ? 0 : 8) +
    distances.get(doubt.filePath)! +
    (doubt.isCall ? 0 : doubt.isKey ? 2 : CAUSE_RANK[doubt.cause]);
  const byRank: Doubt[][] = [];
  for (const doubt of doubts) (byRank[rankOf(doubt)] ??= []).push(doubt);
  return byRank.flat();
}
