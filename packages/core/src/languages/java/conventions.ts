import { capitalised, inCode, inText, MAIN, oneOf, uncapitalised, type Conventions } from '../conventions.js';
import { ACCESSORS } from './accessors.js';

/** Beans: Kotlin, templates and XML write an accessor as a property, and Java writes a property as its accessors. */
export const JVM_CONVENTIONS: Conventions = {
  identifier: /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u,
  entryPoints: MAIN,
  hooks: oneOf(`toString equals hashCode finalize clone readObject writeObject readResolve writeReplace
    serialVersionUID`),
  inheritedHooks: oneOf(
    '(?:run|call|close|flush|onComplete)/0 (?:compareTo|onSubscribe|onNext|onError)/1 compare/2 (?:read|write)/[013]',
  ),
  inertDecorators:
    oneOf(`Override Deprecated Suppress(?:Warnings)? SafeVarargs FunctionalInterface Nullable No[nt][nN]ull
    Jvm\\w+ Throws Synchronized OptIn Composable Transactional VisibleForTesting`),
  // Serialisers and mappers find a bean's accessors.
  lookedUp: oneOf('(?:get|is)[A-Z]\\w*/0 set[A-Z]\\w*/1 (?:valueOf|fromString)/1 (?:pre|agent)main'),
  knownBases: [
    {
      base: /^(?:java\.lang\.)?(?:Runtime|IllegalState|IllegalArgument)?Exception$/,
      calls: /^(?:get|init|add|fill|print|set)[A-Z]/,
    },
  ],
  reflection: {
    searches:
      /(?:\b(\w+)(?:\.class|::class\.java)|(?<![.\w])(?:this\.)?(?:getClass\(\)|javaClass))\s*\.\s*(?:get(?:Declared)?Method(?:s\(|\((?!\s*"))|(?:declaredM|m)ethods\b)/g,
    loads: /\b(?:forName|loadClass)\((?!\s*"[\w.$]+"\s*[,)])/,
    listsSubtypes: /\b(?:getSubTypesOf|getSubclasses|getClassesImplementing|sealedSubclasses|getPermittedSubclasses)\b/,
  },
  hasNominalTypes: true,
  importKeyword: 'import',
  spellings({ name, label, filePath }) {
    if (label === 'File')
      return inCode(/(\w+)\.kt$/.exec(filePath)?.[1]?.replace(/.+/, (stem) => `${capitalised(stem)}Kt`));
    if (label === 'Class') return inText(uncapitalised(name));
    if (label === 'Method' || label === 'Function')
      return ACCESSORS.propertiesOf(name).map((word) => ({ word, skipsStrings: true }));
    return inCode(
      ...ACCESSORS.gettersOf(name),
      ACCESSORS.setterOf(name),
      `is${capitalised(name)}`,
      `with${capitalised(name)}`,
    );
  },
};
