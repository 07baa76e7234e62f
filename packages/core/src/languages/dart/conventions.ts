import { inCode, MAIN, oneOf, uncapitalised, type Conventions } from '../conventions.js';

export const conventions: Conventions = {
  identifier: /^[A-Za-z_$][\w$]*$/,
  entryPoints: MAIN,
  hooks: oneOf('toString hashCode noSuchMethod call toJson'),
  inertDecorators: oneOf('override protected [dD]eprecated visibleForTesting mustCallSuper immutable'),
  hasNominalTypes: true,
  importNodes: oneOf('import_or_export'),
  privatePrefix: '_',
  spellings({ name, label, owner }) {
    if (label === 'Constructor') return name === owner ? [] : inCode(name);
    // What Riverpod generates.
    return label === 'Function' || label === 'Class' ? inCode(`${uncapitalised(name)}Provider`) : [];
  },
};
