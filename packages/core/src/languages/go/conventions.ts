import { oneOf, type Conventions } from '../conventions.js';

export const conventions: Conventions = {
  identifier: /^[\p{L}_][\p{L}\p{Nd}_]*$/u,
  entryPoints: oneOf('main init _'),
  hooks: oneOf('String GoString Error Unwrap (?:Marshal|Unmarshal)(?:JSON|Text|Binary|XML|YAML) Gob(?:En|De)code'),
  implicitContracts: oneOf(`Read Write Close Seek ReadAt WriteAt ReadFrom WriteTo ReadByte WriteByte UnreadByte ReadRune
    WriteString Flush Len Less Swap Push Pop ServeHTTP RoundTrip Sum Sum32 Sum64 Reset Size BlockSize Name Mode ModTime
    IsDir Sys Stat Open ReadDir Deadline Done Err Value Scan Set Format Is As Timeout Temporary Lock Unlock Accept Addr
    Network LocalAddr RemoteAddr Set(?:Read|Write)?Deadline Header WriteHeader`),
  exportingComment: /^\/\/(?:export|go:linkname|go:wasmexport) /,
  hasNominalTypes: true,
  hiddenFromStrings: 'top-level',
  hasPrivateModules: true,
  exportsByCase: true,
  platformFiles: true,
  takesAnything: /^(?:fmt|log|errors|testing|reflect|encoding\/\w+)\./,
  importNodes: oneOf('package_clause import_declaration'),
};
