/** The models and fields of a `.prisma` file. */
import type { DocumentFormat } from '../contracts/documents.js';
import { consumeSetting } from '../settings/settings.js';
import { schemaOf } from './schema.js';

interface Declared {
  name: string;
  /** Its name in the database. */
  sqlName: string;
  line: number;
}

export interface PrismaModel extends Declared {
  endLine: number;
  fields: (Declared & { type: string })[];
}

interface PrismaOutline {
  models: PrismaModel[];
  variables: [name: string, line: number][];
}

export const prismaSchema: DocumentFormat<PrismaOutline> = {
  name: 'prisma',
  claims: (path) => /\.prisma$/i.test(path),
  read({ text }) {
    const outline: PrismaOutline = { models: [], variables: [] };
    let open: PrismaModel | undefined;
    for (const [at, whole] of text.split(/\r\n?|\n/).entries()) {
      const [written, line] = [whole.replace(/("[^"]*")|\/\/.*/g, '$1').trim(), at + 1];
      const [, keyword, name = '', type] =
        /^(?:(model|view)\s+(?=\w+\s*\{))?(\w+)\s*(\w+(?:\[\]|\?)?)?/.exec(written) ?? [];
      const mapped = /@map\((?:name:\s*)?"([^"]+)"/.exec(written)?.[1];
      const variable = /\benv\("(\w+)"\)/.exec(written)?.[1];
      if (variable) outline.variables.push([variable, line]);
      if (keyword && !open) outline.models.push((open = { name, sqlName: name, line, endLine: line, fields: [] }));
      else if (open && type) open.fields.push({ name, sqlName: mapped ?? name, type, line });
      else if (open && mapped) open.sqlName = mapped;
      if (open && written.endsWith('}')) [open.endLine, open] = [line, undefined];
    }
    return outline;
  },
  define(documents, contracts) {
    const schema = schemaOf(contracts);
    for (const { path, outline, file } of documents) {
      for (const { name, sqlName, line, endLine, fields } of outline.models) {
        const id = `CodeElement:${path}:${name}`;
        const table = schema.defineTable(sqlName, {
          id,
          name,
          path,
          line,
          endLine,
          signature: `model ${name}`,
          file: file(),
        });
        for (const { name, sqlName, type, line } of fields)
          schema.defineColumn(table, sqlName, { name, path, line, signature: `${name} ${type}`, file: file() });
      }
    }
  },
  link(documents, contracts) {
    for (const { outline, siteAt } of documents)
      for (const [name, line] of outline.variables) consumeSetting(contracts, name, siteAt(line), 'environment');
  },
};
