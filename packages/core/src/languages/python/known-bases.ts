/** What the standard library and common frameworks call on their classes' heirs. */
import { oneOf, type KnownBase } from '../conventions.js';

/** Any name of one word, and those that start with one of these. First words outlast a framework's versions. */
const startingWith = (words: string): RegExp =>
  new RegExp(`^_?(?:[a-z]+|${oneOf(words).source.slice(1, -1)}(?:_\\w+)?)$`);

const MODEL = `a?(?:save|delete|refresh) clean full_clean validate natural_key from_db serializable (?:date|unique)_error
  prepare_database get_(?:absolute|deferred|constraints|next|previous|\\w+_display) [gs]et_\\w+_order
  _(?:get|set|check|do|is|meta|perform|assign|prepare)`;
const FORM = `add as changed clean confirm create full get has hidden is non order send set template validate visible
  post save update bound widget html init unicode`;
const FIELD = 'bound build clean get has hidden label prepare run to use valid validate widget set regex check';
const ADMIN = `action add change changeform changelist checks construct create delete formfield get has history log
  lookup message render response save to user view filter`;
const VIEW = `as form get handle has http paginate paginator render response test uses view allowed make lookup check
  content default determine filter finalize initialize metadata partial perform permission raise reverse resolve`;
const QUERIES = `a?(?:bulk|get|in|update) as complex contribute db from model order prefetch resolve select values
  batched chain check clone combinator earliest extract fetch filter has insert known merge next not prepare raw set
  validate annotate handle queryset add`;

export const KNOWN_BASES: KnownBase[] = [
  { base: /^django\.db\.models\.Model$/, calls: startingWith(MODEL) },
  {
    base: /^django\.contrib\.auth\.(?:models|base_user)\.(?:Abstract(?:Base)?User|PermissionsMixin)$/,
    calls: startingWith(`${MODEL} a?(?:get|has|check) is set email normalize username legacy`),
  },
  { base: /^django\.db\.models\.(?:\w+\.)?(?:Manager|QuerySet)$/, calls: startingWith(QUERIES) },
  { base: /^django\.(?:forms\.(?:\w+\.)?|contrib\.auth\.forms\.)\w*Form$/, calls: startingWith(FORM) },
  { base: /^django\.forms\.(?:fields\.|models\.)?(?!Bound)\w*Field$/, calls: startingWith(FIELD) },
  { base: /^django\.contrib\.(?:auth\.)?admin\.(?:\w+\.)?\w+(?:Admin|Inline)$/, calls: startingWith(ADMIN) },
  {
    base: /^django\.contrib\.admin\.(?:filters\.)?\w*ListFilter$/,
    calls: startingWith('expected field get has include'),
  },
  {
    base: /^(?:django\.(?:views|contrib\.auth\.(?:views|mixins))|rest_framework\.(?:views|viewsets|generics|mixins))\.[\w.]*(?:View|ViewSet|Mixin)$/,
    calls: startingWith(VIEW),
  },
  {
    base: /^rest_framework\.serializers\.\w*Serializer$/,
    calls: startingWith('build default get include is many read run serializer set to validated? readable writable'),
  },
  { base: /^rest_framework\.permissions\.\w+$/, calls: startingWith('get has') },
  {
    base: /^django\.contrib\.auth\.backends\.\w+Backend$/,
    calls: startingWith('a?(?:configure|get|has) clean user with'),
  },
  {
    base: /^django\.core\.management\.(?:base\.)?BaseCommand$/,
    calls: startingWith('add check create get print run'),
  },
  { base: /^django\.apps\.(?:config\.)?AppConfig$/, calls: startingWith('default get import is path') },
  { base: /^django\.template\.(?:base\.)?Node$/, calls: startingWith('get render') },
  { base: /^django\.core\.validators\.\w+Validator$/, calls: startingWith('validate') },
  { base: /^class \w+Middleware$/, calls: startingWith('process from on before after spider') },
  { base: /^django\.core\.signing\.\w*Signer$/, calls: startingWith('(?:un)?sign') },
  { base: /^pydantic\.BaseModel$/, calls: startingWith('model parse from schema update get copy calculate') },
  { base: /^html\.parser\.HTMLParser$/, calls: startingWith('check clear get handle parse set unknown scan') },
  { base: /^logging\.(?:Handler|StreamHandler|Filter|Formatter)$/, calls: /^(?:_\w+|[a-zA-Z]+|[gs]et_name)$/ },
  { base: /^json\.JSON(?:En|De)coder$/, calls: startingWith('raw') },
  { base: /^threading\.Thread$/, calls: /^(?:_\w+|[a-zA-Z]+|is_alive|native_id)$/ },
  {
    base: /^(?:(?:Base)?Exception|(?:Value|Type|Key|Lookup|Runtime|NotImplemented|Assertion)Error)$/,
    calls: startingWith('add with'),
  },
  { base: /^enum\.(?:Str)?Enum$/, calls: /^(?:_\w+_|[a-z]+|format_map)$/ },
  {
    base: oneOf('dict list set tuple Mapping Sequence Iterable'),
    isIncidental: true,
    calls: startingWith('(?:symmetric|difference|intersection)'),
  },
  { base: oneOf('abc.ABC typing.(?:Generic|NamedTuple|TypedDict)'), isIncidental: true, calls: startingWith('') },
];
