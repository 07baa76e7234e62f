/** Which service a name in code means: one that a `.proto` file defines, or else one that only generated code tells of. */
import { capitalised, pascalCase, snakeCase, uncapitalised } from '../../languages/conventions.js';
import { grouped } from '../../base/grouping.js';
import { vocabularyOf, type LinkedFile, type Term } from '../../semantic/index.js';
import type { Site } from '../contracts/sites.js';
import type { Contract } from '../contracts/table.js';
import { bare, dottedName } from '../contracts/written-types.js';
import type { Workspace } from '../framework.js';
import { protobuf, protoKeyOf } from './protobuf.js';

/** A service as code names it. `where` is the whole name, with its module. */
export interface ServiceName {
  name: string;
  where: string;
  term: Term;
}

const GENERATED_MODULE = /pb\b|pb2|proto|[a-z\d_]grpc\b|Grpc\b|\wconnect\b|\bgen\b/;

const spellingsOfRpc = (name: string): string[] => [name, uncapitalised(name), snakeCase(name), `${name}Async`];

export const whereOf = (term: Term): string => {
  const root = dottedName(term).split('.')[0]!;
  const imports = term.file.specifiers().filter((specifier) => specifier.endsWith(root));
  return [dottedName(term), term.externalPath ?? '', ...imports].join(' ');
};

/** Of namesakes in several packages, the one whose package the code spells most of. None if that leaves several. */
export function bestByPackage(namesakes: readonly Contract[], where: string, file: LinkedFile): Contract | undefined {
  if (namesakes.length < 2) return namesakes[0];
  const scoreIn = (text: string, { key }: Contract): number =>
    key.split('.').filter((part) => text.toLowerCase().includes(bare(part))).length;
  for (const text of [where, file.specifiers().join(' '), `${file.path} ${vocabularyOf(file).join(' ')}`]) {
    const best = Math.max(...namesakes.map((one) => scoreIn(text, one)));
    namesakes = namesakes.filter((one) => scoreIn(text, one) === best);
  }
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

/** An RPC as plain data. `service` is the key of one that is defined, and else its name in code. */
export interface RpcName {
  service: string;
  method: string;
  isDefined: boolean;
}

export class Services {
  /** Stands for all that `.proto` files say of services. */
  readonly summary: string[];
  /** How code may spell the name of an RPC. */
  readonly methods: ReadonlySet<string>;
  readonly defined: Contract[];
  private readonly byName: Map<string, Contract[]>;

  constructor(private readonly workspace: Workspace) {
    const { documents, contracts } = workspace;
    const keys = documents
      .of(protobuf)
      .flatMap(({ outline }) =>
        outline.types.flatMap(({ keyword, name }) => (keyword === 'service' ? protoKeyOf(outline, name) : [])),
      );
    this.defined = [...new Set(keys)].map((key) => contracts.find('rpc', key)!);
    this.byName = grouped(this.defined, ({ name }) => name);
    this.summary = this.defined.map(({ key, fields }) => `${key} ${[...fields.keys()]}`);
    this.methods = new Set(this.defined.flatMap(({ fields }) => [...fields.keys()].flatMap(spellingsOfRpc)));
  }

  /** Node's generator adds `Service` or `Definition` to the name of what describes a service. */
  find({ name, where, term }: ServiceName): Contract | undefined {
    const namesakes = this.byName.get(name) ?? this.byName.get(name.replace(/(?:Service|Definition)$/, ''));
    return bestByPackage(namesakes ?? [], where, term.file);
  }

  /** Whether a name that no `.proto` file has is still a service's: it comes from a module of generated code. */
  isUndefined({ name, where }: ServiceName): boolean {
    const isNested = where.includes(`${name}.${name}`);
    return !this.byName.has(name) && (isNested || GENERATED_MODULE.test(where.replaceAll(name, '_')));
  }

  rpcOf({ key, fields }: Contract, written: string): RpcName | undefined {
    const named = (name: string) => [...fields.keys()].find((rpc) => bare(rpc) === bare(name));
    const method = named(written) ?? named(written.replace(/Async$/, ''));
    return method === undefined ? undefined : { service: key, method, isDefined: true };
  }

  definitionOf({ service, method }: RpcName): Contract {
    return this.workspace.contracts.find('rpc', service)!.fields.get(method)!;
  }

  /** The package of one that is not defined is not known, so a group matches it by its two names. */
  contractOf(rpc: RpcName, site: Site): Contract {
    if (rpc.isDefined) return this.definitionOf(rpc);
    const [{ contracts }, { service, method }] = [this.workspace, rpc];
    const owner = contracts.mention({ kind: 'rpc', name: service }, site);
    return contracts.mention(
      { kind: 'rpc', owner, name: (method.includes('_') ? pascalCase : capitalised)(method.replace(/Async$/, '')) },
      site,
    );
  }
}
