/** The server frameworks that a manifest declares and no reader knows, so that an answer can say what it lacks. */
import type { UnreadServer } from '@gitnexus/snapshot';
import { baseName } from '../../base/paths.js';
import { asObject, readManifest } from '../../languages/typescript/modules/json.js';
import { outlineIn, type DocumentFormat, type OutlinedFile } from '../contracts/documents.js';

interface Ecosystem {
  manifest: RegExp;
  /** The names of the packages that it depends on. */
  packages(text: string): string[];
  /** By the framework's name, a pattern for its package. */
  servers: Record<string, string>;
}

const matching =
  (pattern: RegExp) =>
  (text: string): string[] =>
    Array.from(text.matchAll(pattern), ([, name]) => name!);
const keysOf =
  (...sections: string[]) =>
  (text: string): string[] =>
    sections.flatMap((section) => Object.keys(asObject(readManifest(text)[section])));

const ECOSYSTEMS: readonly Ecosystem[] = [
  {
    manifest: /^package\.json$/,
    packages: keysOf('dependencies'),
    servers: {
      Koa: 'koa',
      hapi: '@hapi/hapi',
      restify: 'restify',
      Elysia: 'elysia',
      AdonisJS: '@adonisjs/core',
      Sails: 'sails',
      Feathers: '@feathersjs/feathers',
      LoopBack: '@loopback/rest',
      Strapi: '@strapi/strapi',
      Polka: 'polka',
      tsoa: 'tsoa',
      'routing-controllers': 'routing-controllers',
      'itty-router': 'itty-router',
      Astro: 'astro',
      'TanStack Start': '@tanstack/(?:react|solid)-start',
      SolidStart: '@solidjs/start',
    },
  },
  {
    manifest: /^(?:requirements[\w.-]*\.(?:txt|in)|pyproject\.toml|Pipfile)$/,
    packages: matching(/(?:^\s*|[[,]\s*(?=["']))["']?([\w.-]+)/gm),
    servers: {
      Tornado: 'tornado',
      Sanic: 'sanic',
      Falcon: 'falcon',
      Bottle: 'bottle',
      Pyramid: 'pyramid',
      Litestar: 'litestar',
      CherryPy: 'cherrypy',
      'Django Ninja': 'django[-_]ninja',
      Chalice: 'chalice',
    },
  },
  {
    manifest: /^go\.mod$/,
    packages: matching(/^\s*(?:require\s+)?(?:github\.com\/)?([\w.-]+\/[\w.-]+)\S* v(?!.*\/\/ indirect)/gm),
    servers: {
      'gorilla/mux': 'gorilla/mux',
      httprouter: 'julienschmidt/httprouter',
      Beego: '\\w+/beego',
      Iris: 'kataras/iris',
      Buffalo: 'gobuffalo/buffalo',
      Hertz: 'cloudwego/hertz',
      Huma: 'danielgtaylor/huma',
      'go-restful': 'emicklei/go-restful',
      'go-zero': 'zeromicro/go-zero',
      'gRPC-Gateway': 'grpc-ecosystem/grpc-gateway',
    },
  },
  {
    manifest: /^(?:pom\.xml|build\.gradle(?:\.kts)?|libs\.versions\.toml|build\.sbt)$/,
    packages: matching(/(?:<artifactId>|^(?!\s*(?:\/\/|#|test)).*?["'][\w.-]+(?::|" %+ "))([\w.-]+)/gm),
    servers: {
      Micronaut: 'micronaut-http-server.*',
      'Vert.x': 'vertx-web',
      Javalin: 'javalin.*',
      Spark: 'spark-core',
      http4k: 'http4k-core',
      Play: 'play(?:-java)?',
      Struts: 'struts2-core',
      'Akka HTTP': '(?:akka|pekko)-http',
      http4s: 'http4s-.*-server',
    },
  },
  {
    manifest: /^Cargo\.toml$/,
    packages: matching(/^\s*(?:\[dependencies\.)?([\w-]+)\s*[=.\]]/gm),
    servers: { Rocket: 'rocket', warp: 'warp', Poem: 'poem', Salvo: 'salvo', Tide: 'tide' },
  },
  {
    manifest: /^Gemfile$/,
    packages: matching(/^\s*gem[ (]+["']([\w-]+)/gm),
    servers: { Sinatra: 'sinatra', Grape: 'grape', Hanami: 'hanami', Roda: 'roda' },
  },
  {
    manifest: /^composer\.json$/,
    packages: keysOf('require'),
    servers: {
      Symfony: 'symfony/framework-bundle',
      Slim: 'slim/slim',
      CakePHP: 'cakephp/cakephp',
      Yii: 'yiisoft/yii2',
      CodeIgniter: 'codeigniter4/framework',
      Lumen: 'laravel/lumen-framework',
    },
  },
  {
    manifest: /\.csproj$/,
    packages: matching(/<PackageReference\s+Include="([\w.]+)"/g),
    servers: {
      FastEndpoints: 'FastEndpoints',
      ServiceStack: 'ServiceStack',
      Nancy: 'Nancy',
      'Azure Functions': 'Microsoft.Azure.Functions.Worker.Extensions.Http.*',
    },
  },
  {
    manifest: /^pubspec\.yaml$/,
    packages: matching(/^ {2}(\w+):/gm),
    servers: { Shelf: 'shelf_router', 'Dart Frog': 'dart_frog', Serverpod: 'serverpod' },
  },
  {
    manifest: /^Package\.swift$/,
    packages: matching(/^\s*\.package\(.*\/([\w-]+)(?:\.git)?"/gm),
    servers: { Vapor: 'vapor', Hummingbird: 'hummingbird' },
  },
  { manifest: /^mix\.exs$/, packages: matching(/^\s*\{:(\w+),/gm), servers: { Phoenix: 'phoenix' } },
];

const NO_PRODUCT = /(?:^|\/)(?:tests?|__tests__|e2e|fixtures|testdata|examples?|docs?|benchmarks?)\//;
const ecosystemOf = (path: string) => ECOSYSTEMS.find(({ manifest }) => manifest.test(baseName(path)));

/** The packages that a manifest depends on. A Go module has the first two parts of its path, after any `github.com`. */
export const packagesDeclaredIn = (path: string, text: string): string[] =>
  ecosystemOf(path)?.packages(text.replace(/<!--[^]*?-->/g, '')) ?? [];

export const serverManifests: DocumentFormat<string[]> = {
  name: 'unread servers',
  claims: (path) => ecosystemOf(path) !== undefined && !NO_PRODUCT.test(path),
  read({ path, text }) {
    const { servers } = ecosystemOf(path)!;
    const declared = packagesDeclaredIn(path, text).join('\n');
    const names = Object.keys(servers).filter((name) => new RegExp(`^(?:${servers[name]})$`, 'im').test(declared));
    return names.length > 0 ? names : undefined;
  },
};

export const unreadServersIn = (files: readonly OutlinedFile[]): UnreadServer[] =>
  files.flatMap(({ path, facts }) =>
    (outlineIn(facts, serverManifests) ?? []).map((name) => ({ name, manifest: path })),
  );
