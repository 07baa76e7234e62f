/** Plain data as text, and back. Files, declarations and references in it are written as where they are. */
import { LinkedFile } from '../link/linked-file.js';
import { Decl, Ref } from '../link/rows.js';
import { Expression } from './expression.js';

type Row = LinkedFile | Decl | Ref;
type Written = { $file: string; family: string; decl?: number; ref?: number };

const isRow = (value: unknown): value is Row =>
  value instanceof LinkedFile || value instanceof Decl || value instanceof Ref;

const writtenAs = (row: Row): Written => ({
  $file: row.file.path,
  family: row.file.family.name,
  ...(row instanceof Decl && { decl: row.id }),
  ...(row instanceof Ref && { ref: row.id }),
});

/** A row's number holds only while its file is as it was, so that is recorded. */
export const toText = (data: unknown): string =>
  JSON.stringify([data], (_, value: unknown) => (isRow(value) ? (value.file.readWhole(), writtenAs(value)) : value));

/** Equal for equal data, in any two states of the code. It may also hold terms that assume nothing. */
export const toIdentity = (data: unknown): string =>
  JSON.stringify(data, (_, value: unknown) => {
    if (value instanceof Expression) return [value.key, value.file.hash];
    return isRow(value) ? [writtenAs(value), value.file.hash] : value;
  });

export function fromText<Data>(text: string, fileAt: (family: string, path: string) => LinkedFile): Data {
  const revive = (_: string, value: Partial<Written> | null): unknown => {
    if (typeof value?.$file !== 'string') return value;
    const file = fileAt(value.family!, value.$file);
    return value.decl ? file.decl(value.decl) : value.ref ? new Ref(file, value.ref) : file;
  };
  return (JSON.parse(text, text.includes('"$file"') ? revive : undefined) as [Data])[0];
}
