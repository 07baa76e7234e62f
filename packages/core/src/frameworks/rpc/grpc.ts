/** gRPC and Connect, whether their generated code is in the repository or not. */
import { isGenerated, vocabularyOf, type Code, type LinkedFile, type Term } from '../../semantic/index.js';
import type { Contract } from '../contracts/table.js';
import type { Framework } from '../framework.js';
import { addGrpcClients, rpcCalledBy } from './grpc-clients.js';
import { GRPC_NAMES, type GrpcNames } from './grpc-names.js';
import { addGrpcServers } from './grpc-servers.js';
import { Services } from './grpc-services.js';
import { addProtoFields } from './proto-fields.js';
import { protobuf } from './protobuf.js';

const tellingFiles = (code: Code, { telltale }: GrpcNames): LinkedFile[] =>
  code.filesWhere(
    `has ${telltale}`,
    (file) => !isGenerated(file) && vocabularyOf(file).some((word) => telltale.test(word)),
  );

export const GRPC: readonly Framework[] = GRPC_NAMES.map((names) => ({
  name: 'gRPC',
  family: names.family,
  isUsed: (code, { documents }) => documents.of(protobuf).length > 0 || tellingFiles(code, names).length > 0,
  read(workspace) {
    const { code, documents } = workspace;
    const services = new Services(workspace);
    const telling = tellingFiles(code, names);
    const words = [...services.defined.flatMap(namesOfBases), ...services.methods];
    const files = [...new Set([...telling, ...code.filesMentioning(...words)])];
    const handlers = addGrpcServers(workspace, names, services, files, telling.length > 0);
    addGrpcClients(workspace, names, services, telling);
    const calledBy = (call: Term): Contract | undefined => {
      const rpc =
        call.isCall && services.methods.has(call.name!) && rpcCalledBy(call.under({}), names, services, false);
      return rpc ? services.definitionOf(rpc) : undefined;
    };
    if (documents.of(protobuf).length > 0) addProtoFields(workspace, { calledBy, handlers });
  },
}));

/** A Go type may be declared in a file that has none of its methods. */
const namesOfBases = ({ name }: { name: string }): string[] => [
  `Unimplemented${name}Server`,
  `Unimplemented${name}Handler`,
];
