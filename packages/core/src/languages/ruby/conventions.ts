import { inText, oneOf, snakeCase, type Conventions } from '../conventions.js';
import { BLOCK } from './methods.js';
import { pluralOf } from './words.js';

/** An attribute's own reader or writer is named in the schema. */
const MODEL_HOOKS = oneOf(`\\w+= (?:save|destroy|update|create|delete|touch|reload|valid|readonly|new_record)\\w*[?!]?
  find(?:_(?:by|each|or|in|signed|first|last|sole|with|one|some|take)\\w*)?!?
  (?:after|before|around|default|validate|autosave|ransack\\w*|devise|send|password|email|should)_\\w+[?!]?
  \\w*(?:attribute|_for_|sti_|polymorphic_|table_name|primary_key|inheritance_column|slug|serializable)\\w*[?!]?`);
const CONTROLLER_HOOKS = oneOf(`_\\w+ [a-z]+ not_found unprocessable_\\w+ \\w+_error
  (?:default|after|append|handle|authenticat\\w+|info|user|pundit|current|sign|account|resource)_\\w+[?!]?
  \\w*(?:_for_|forgery|verified|render|redirect|action|url_options|serializ)\\w*[?!]?`);

export const conventions: Conventions = {
  separateKeywords: { block: BLOCK },
  identifier: /^[\p{ID_Start}_]\p{ID_Continue}*[?!]?$/u,
  hooks: oneOf(`initialize initialize_copy to_s to_str inspect hash eql\\? method_missing respond_to_missing\\? included
    extended inherited`),
  knownUses: [
    { by: "Rails' migration runner", type: /ActiveRecord::Migration/, member: /^Method (?:change|up|down)$/ },
  ],
  lookedUp: oneOf(`to_\\w+ as_json each call coerce perform persisted\\? model_name cache_(?:key|version) marshal_\\w+
    const_missing table_name_(?:prefix|suffix) prepended (?:encode|init)_with deconstruct(?:_keys)? \\w+Policy\\.\\w+\\? \\w+Policy\\.permitted_\\w+
    \\w+(?:Policy|Serializer|Decorator|Presenter|Helper|Validator|Dashboard|Preview|Input|Drop) Scope ClassMethods`),
  reflection: {
    searches:
      /(?:(?<![.\w])|\bself\.(?:class\.)?)(?:(?:(?:public_send|send|__send__)(?:\(\s*| )|(?:method|try|const_get)\(\s*)[\w@](?!\w*:)|(?:public_|private_)?(?:instance_)?methods[.(])/g,
    sends: oneOf('send public_send __send__'),
    loads: /\b(?:(?:safe_)?constantize|const_get)\b/,
    listsSubtypes: /\b(?:subclasses|descendants)\b|\bdef self\.inherited\b/,
  },
  knownBases: [
    { base: /^ActiveRecord\W+Base$/, calls: MODEL_HOOKS, takesMixins: true },
    {
      base: /^(?:ActiveSupport\W+Concern|ActiveModel\W+(?:Model|Attributes|Validations))$/,
      isIncidental: true,
      calls: MODEL_HOOKS,
    },
    { base: /^ActionController\W+(?:Base|API)$/, calls: CONTROLLER_HOOKS, callsPublic: 'if-routed', takesMixins: true },
    { base: /^Acti(?:onView|veSupport)\W.*(?:Helper|RecordIdentifier)$/, calls: CONTROLLER_HOOKS, isIncidental: true },
    { base: /^ActionMailer\W+Base$/, calls: CONTROLLER_HOOKS, callsPublic: true, takesMixins: true },
    {
      base: /^ViewComponent\W+Base$/,
      takesMixins: true,
      calls: oneOf(
        '[a-z]+\\?? (?:call|before|around|render|output|collection|default|with|set|view|virtual|safe)_\\w+\\??',
      ),
    },
    {
      base: /^ActiveJob\W+Base$/,
      takesMixins: true,
      calls: oneOf('[a-z]+ (?:perform|queue|retry|job|provider|enqueue|rescue|successfully|display|max)_\\w+[?!]?'),
    },
    {
      base: oneOf('Comparable Singleton (?:Standard|Runtime|Argument)Error'),
      isIncidental: true,
      calls: oneOf('[a-z]+\\?? \\w+_message backtrace_\\w+'),
    },
  ],
  fileNaming: 'may',
  // Rails finds a class by a symbol, as in `has_many :line_items`.
  spellings: ({ name, label }) => (label === 'Class' ? inText(snakeCase(name), pluralOf(snakeCase(name))) : []),
};
