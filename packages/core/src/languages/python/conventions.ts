import { oneOf, PLAIN_NAME, type Conventions } from '../conventions.js';
import { djangoSpellings } from './django-names.js';
import { KNOWN_BASES } from './known-bases.js';
import { STANDARD_MODULES } from './standard-names.js';

const DJANGO_SETTINGS =
  oneOf(`DEBUG SECRET_KEY ALLOWED_HOSTS INSTALLED_APPS MIDDLEWARE ROOT_URLCONF TEMPLATES DATABASES CACHES
  [AW]SGI_APPLICATION LOGGING STORAGES ADMINS TEST_RUNNER TIME_ZONE SERVER_EMAIL APPEND_SLASH SITE_ID INTERNAL_IPS
  (?:AUTH|AUTHENTICATION|CSRF|DATA_UPLOAD|DEFAULT|EMAIL|FILE_UPLOAD|LANGUAGE|LOGIN|LOGOUT|MEDIA|PASSWORD|SECURE|SESSION|STATIC|STATICFILES|USE)_[A-Z\\d_]+`);

const APPLICATION_SETTINGS = oneOf(`REST_FRAMEWORK SIMPLE_JWT SPECTACULAR_SETTINGS CHANNEL_LAYERS HUEY RQ_QUEUES
  (?:CELERY|COMPRESS|CORS|CRISPY|SOCIALACCOUNT|WHITENOISE|DEBUG_TOOLBAR)_[A-Z\\d_]+`);
const ADMIN_MEMBER =
  /^Property |^Method (?:has_(?:add|change|delete|view|module)_permission|(?:save|delete)_model|get_(?:queryset|actions|urls|form|fieldsets|readonly_fields|list_display|inline_instances|app_list))$/;
const SETTINGS_FILE = /(?:^|\/)settings(?:\/\w+)?\.py$/;

export const conventions: Conventions = {
  identifier: PLAIN_NAME,
  importNodes: oneOf('(?:future_)?import_statement import_from_statement'),
  decoratorNode: 'decorator',
  hooks: /^__\w+__$/,
  inheritedHooks: oneOf('(?:setUp|tearDown)(?:Class)? async(?:SetUp|TearDown) do_[A-Z]+ visit_[A-Z]\\w+ generic_visit'),
  inertDecorators: oneOf(`staticmethod classmethod property setter deleter cached_property abstractmethod overload final
    dataclass total_ordering wraps cache lru_cache (?:async)?contextmanager deprecated
    (?:login|permission|staff_member)_required user_passes_test csrf_(?:exempt|protect) ensure_csrf_cookie atomic
    require_(?:GET|POST|safe|http_methods) never_cache cache_(?:control|page) xframe_options_\\w+ method_decorator display`),
  standardPaths: new RegExp(
    `^(?!unittest\\.mock|sys\\.modules)(?:${[...STANDARD_MODULES].join('|')})(?:\\.\\w+){1,2}$`,
  ),
  requiresField: ({ typeText, hasValue }, head) =>
    /@dataclass\b|\((?:\w+\.)?(?:BaseModel|NamedTuple|TypedDict)\)/.test(head) &&
    !hasValue &&
    /^(?!.*\b(?:ClassVar|NotRequired|Field|Optional|None)\b)./.test(typeText),
  knownUses: [
    { by: 'Django, as a setting', file: SETTINGS_FILE, variable: DJANGO_SETTINGS },
    { by: 'a Django application, as its setting', file: SETTINGS_FILE, variable: APPLICATION_SETTINGS },
    { by: "Django's URL resolver", variable: /^(?:urlpatterns|app_name|handler\d{3})$/ },
    { by: "Django's migration runner", type: /\(migrations\.Migration\)/, member: /^Property / },
    { by: "Django's application registry", type: /\bAppConfig\)/, member: /^(?:Property |Method ready$)/ },
    { by: "Django's admin site", type: /\b(?:(?:Model|User)Admin|AdminSite)\b.*\)|Inline\)/, member: ADMIN_MEMBER },
    { by: 'Django, as a management command', type: /^class Command\(/, member: /^Method (?:handle|add_arguments)$/ },
    { by: "Django's form validation", type: /Form(?:\[.*\])?\)/, member: /^Method clean(?:_\w+)?$/ },
    { by: "Django's model layer", type: /\bmodels\.Model\)/, member: /^Property / },
    { by: "a serializer's validation", type: /Serializer\)/, member: /^Method validate(?:_\w+)?$/ },
    {
      by: "Django's form fields",
      type: /\bforms\.\w*Field\)/,
      member: /^Property (?:default_\w+|widget)$|^Method (?:to_python|validate|clean)$/,
    },
    {
      by: "Django's syndication",
      type: /\bFeed\)/,
      member: /^\w+ (?:items|item_\w+|get_object|title|link|description)$/,
    },
    {
      by: 'the HTML parser',
      type: /\bHTMLParser\)/,
      member: /^Method handle_(?:(?:start|end|startend)tag|data|comment|decl|pi|(?:char|entity)ref)$/,
    },
  ],
  lookedUp: oneOf(`pytest_\\w+ process_(?:view|exception|template_response|request|response) lambda_handler
    \\w+\\.(?:Meta|Config|Media|Params|Arguments|Settings)`),
  knownBases: KNOWN_BASES,
  reflection: {
    searches: /\b(?:(?:dir|vars|getmembers)\((?:self|cls)\b|getattr\((?:self|cls), *[\w.[\]]+[,)(])/g,
    searchesFile: /\b(?:globals\(\)|locals\(\)(?:\[|\.(?:get|items|values))|sys\.modules\[__name__\])/,
    loads:
      /\b(?:(?:import_module|__import__|import_string)\((?!\s*["'][\w.]+["']\s*[,)])|iter_modules|walk_packages|spec_from_file_location)/,
    listsSubtypes: /\b__(?:subclasses|init_subclass)__\b|\bmetaclass=(?!(?:abc\.)?ABCMeta)/,
  },
  spellings: djangoSpellings,
};
