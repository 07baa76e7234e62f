import { inCode, PLAIN_NAME, uncapitalised, type Conventions } from '../conventions.js';
import { attributeName, scopeName } from './laravel.js';

export const conventions: Conventions = {
  identifier: PLAIN_NAME,
  importNodes: /^namespace_use_declaration$/,
  hooks: /^__\w+$/,
  inertDecorators: /^(?:Override|Deprecated|Pure|ReturnTypeWillChange)$/,
  knownUses: [
    { by: 'the migration runner', type: /extends (?:Abstract)?Migration\b/, member: /^Method (?:up|down)$/ },
    {
      by: 'Artisan, as a command',
      file: /(?:^|\/)app\/Console\/Commands\//,
      type: /extends Command\b/,
      member: /^Method handle$|^Property \$?(?:signature|description)$/,
    },
  ],
  lookedUp:
    /^(?:(?:get|is|has)[A-Z]\w*\/0|set[A-Z]\w*\/1|handle|boot\w*|initialize\w+|\w+(?:Policy|Factory|Seeder|Listener)|\w+Policy\.\w+)$/,
  reflection: {
    searches: /(?:\$this->|\b(?:static|self)::)(?:\$\w+|\{[^}'"]+\})\(|\[\$this, *\$|get_class_methods\(/g,
    loads: /\bnew \$|\bclass_exists\(\s*\$|\bnew \\?ReflectionClass\(\s*\$/,
    listsSubtypes: /\b(?:is_subclass_of|isSubclassOf|get_declared_classes)\b/,
  },
  hasMagicProperties: true,
  docTypes:
    /@(?:psalm-|phpstan-)?(?:param|return|var|throws|property[\w-]*|mixin|extends|implements)[ \t]+((?:[^\s{<($]|\{[^@]{0,2000}\}|<.{0,200}>|\(.{0,200}\))+)/g,
  fileNaming: 'may',
  spellings({ name, label }) {
    if (label === 'Property' || label === 'Const' || label === 'File') return [];
    // Eloquent's scopes and accessors, and Twig's getters.
    const getter = /^(?:get|is|has)([A-Z].*)/.exec(name)?.[1];
    return [
      ...inCode(name.toLowerCase(), scopeName(name), attributeName(name)),
      ...(getter ? [{ word: uncapitalised(getter), isMarkup: true }] : []),
    ];
  },
};
