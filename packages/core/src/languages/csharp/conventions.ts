import { inCode, inText, oneOf, PLAIN_NAME, type Conventions } from '../conventions.js';
import { commandName, observableName } from './generated.js';

export const conventions: Conventions = {
  identifier: PLAIN_NAME,
  entryPoints: oneOf('Main'),
  hooks: oneOf('ToString Equals GetHashCode GetEnumerator GetAwaiter Deconstruct'),
  inheritedHooks: oneOf('(?:Dispose|DisposeAsync|GetEnumerator)/0'),
  inertDecorators: oneOf('Obsolete MethodImpl Pure SuppressMessage Conditional Debugger\\w+ GeneratedRegex Flags'),
  knownUses: [{ by: "Entity Framework's migration runner", type: /: Migration$/, member: /^Method (?:Up|Down)$/ }],
  lookedUp:
    oneOf(`(?:ShouldSerialize|Reset)[A-Z]\\w*/0 Configure\\w* Invoke(?:Async)? On(?:Get|Post|Put|Delete|Patch)\\w*
    (?:Application|Session|Page)_\\w+ BindAsync TryParse CreateHostBuilder On\\w+Chang(?:ed|ing) Apply When`),
  knownBases: [
    // These find their heirs' methods by reflection.
    {
      base: /\b(?:(?:Mono|Network)Behaviour|ScriptableObject|Editor(?:Window)?|\w*(?:Pre|Post)processor|\w+Actor|(?:Node|Body|Area|Sprite)(?:[23]D)?)$/,
      calls: /./,
    },
    {
      base: /\b(?:Screen|Conductor|PropertyChangedBase|Service|HttpApplication|ApiController|ViewComponent)$/,
      calls: /^(?:On|Can)[A-Z]/,
      callsPublic: true,
    },
    {
      base: /\bI(?:(?:Async)?Disposable|Equatable|Comparable|Comparer|EqualityComparer|Cloneable)$/,
      isIncidental: true,
      calls: oneOf('Dispose(?:Async)? Compare(?:To)? Clone'),
    },
    { base: /\bI(?:Request|Notification)Handler$/, calls: oneOf('Handle') },
    { base: /\bIHostedService$/, calls: oneOf('(?:Start|Stop)Async') },
    { base: /\b(?:Controller(?:Base)?|Hub|PageModel)$/, calls: /^On[A-Z]/, callsPublic: true },
  ],
  // An interface needs no `override`.
  markedOverrides: /(?:^|\.)(?!I[A-Z])\w+$/,
  reflection: {
    searches:
      /(?:\btypeof\((\w+)\)|(?<![.\w])(?:this\.)?GetType\(\))\s*\.\s*(?:GetMethods\(|(?:GetMethod|InvokeMember)\((?!\s*(?:\$?"|nameof)))/g,
    loads: /\.GetType\((?!\s*(?:\)|"[\w.]+"\)))/,
    listsSubtypes: /\b(?:Get(?:Exported)?Types|DefinedTypes|ExportedTypes|AddClasses|RegisterAssemblyTypes)\b/,
  },
  hasNominalTypes: true,
  isOperator: ({ name }) => name.startsWith('operator '),
  importKeyword: 'using',
  importNodes: oneOf('using_directive'),
  standardPaths: /^(?:Console|Math|Path|File|Directory|Convert|DateTime|TimeSpan|Guid|Task|Regex|Enum|[Ss]tring)\.\w+$/,
  spellings({ name, label }) {
    if (label === 'Class')
      return [...inCode(/(.+)Attribute$/.exec(name)?.[1]), ...inText(/(.+)ViewComponent$/.exec(name)?.[1])];
    // What the MVVM toolkit generates from a method and from a field.
    if (label === 'Method') return inCode(commandName(name));
    return label === 'Property' ? inCode(observableName(name)).map((one) => ({ ...one, isGenerated: true })) : [];
  },
};
