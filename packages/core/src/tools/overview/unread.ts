/** The frameworks that a manifest names and of which the graph holds nothing. An answer about them lacks their links. */
import { CONSUMING_EDGES, PROVIDING_EDGES, type Snapshot } from '@gitnexus/snapshot';
import { baseName } from '../../base/paths.js';
import { packagesDeclaredIn } from '../../frameworks/servers/unread.js';
import { contractsIn } from '../../query/contracts.js';
import type { SnapshotView } from '../../query/view.js';
import { frameworkOf } from './entries.js';

export interface UnreadFramework {
  name: string;
  /** What the graph lacks for it. */
  lacks: Role;
}

type Role = 'routes' | 'procedures' | 'jobs' | 'queries';

interface Ecosystem extends Partial<Record<Role, string>> {
  manifest: RegExp;
  /** A word that each manifest with dependencies holds. */
  word: string;
  /** `Name.Part` is a package of `Name`. */
  hasFamilies?: true;
}

/** Each entry is a framework's name, then `=` and its package's, where those differ. */
const ECOSYSTEMS: Ecosystem[] = [
  {
    manifest: /^package\.json$/,
    word: 'dependencies',
    routes:
      'express fastify hono nest=@nestjs/core next nuxt ' +
      'sveltekit=@sveltejs/kit react-router=@remix-run/node react-router=@react-router/node ts-rest=@ts-rest/core ' +
      'angular-router=@angular/router',
    procedures: 'trpc=@trpc/server grpc=@grpc/grpc-js graphql=@apollo/server graphql=graphql-yoga socket.io',
    jobs: 'bullmq bull agenda inngest trigger=@trigger.dev/sdk pg-boss kafkajs rabbitmq=amqplib',
    queries:
      'prisma=@prisma/client typeorm sequelize drizzle=drizzle-orm kysely knex mongoose mikro-orm=@mikro-orm/core',
  },
  {
    manifest: /^(?:pyproject\.toml|requirements\.txt)$/,
    word: 'dependencies',
    routes: 'django flask fastapi aiohttp',
    procedures: 'grpc=grpcio graphql=graphene graphql=strawberry-graphql graphql=ariadne',
    jobs: 'celery rq dramatiq huey apscheduler',
    queries: 'sqlalchemy peewee tortoise=tortoise-orm mongoengine',
  },
  {
    manifest: /^Gemfile$/,
    word: 'gem',
    routes: 'rails',
    procedures: 'graphql grpc',
    jobs: 'sidekiq resque delayed_job good_job solid_queue',
    queries: 'activerecord=rails activerecord sequel mongoid',
  },
  {
    manifest: /^go\.mod$/,
    word: 'require',
    routes: 'gin=gin-gonic/gin echo=labstack/echo fiber=gofiber/fiber chi=go-chi/chi',
    procedures:
      'grpc=google.golang.org/grpc connect=connectrpc.com/connect twirp=twitchtv/twirp graphql=99designs/gqlgen',
    jobs: 'asynq=hibiken/asynq temporal=go.temporal.io/sdk cron=robfig/cron kafka=segmentio/kafka-go nats=nats-io/nats.go',
    queries: 'gorm=gorm.io/gorm ent=entgo.io/ent sqlx=jmoiron/sqlx sql=go-sql-driver/mysql sql=lib/pq sql=jackc/pgx',
  },
  {
    manifest: /\.csproj$/,
    word: 'PackageReference',
    hasFamilies: true,
    routes: 'carter',
    procedures: 'grpc=grpc.aspnetcore graphql=hotchocolate.aspnetcore signalr=microsoft.aspnetcore.signalr',
    jobs: 'hangfire quartz masstransit mediatr',
    queries: 'entity-framework=microsoft.entityframeworkcore dapper nhibernate',
  },
  {
    manifest: /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
    word: 'dependencies',
    routes: 'spring=spring-boot-starter-web ktor=ktor-server-core',
    procedures: 'grpc=grpc-stub graphql=spring-boot-starter-graphql',
    jobs: 'kafka=spring-kafka quartz=spring-boot-starter-quartz rabbitmq=spring-boot-starter-amqp',
    queries: 'jpa=spring-boot-starter-data-jpa jpa=hibernate-core mybatis jooq',
  },
  {
    manifest: /^composer\.json$/,
    word: 'require',
    routes: 'laravel=laravel/framework',
    jobs: 'messenger=symfony/messenger',
    queries: 'eloquent=laravel/framework doctrine=doctrine/orm',
  },
  {
    manifest: /^Cargo\.toml$/,
    word: 'dependencies',
    routes: 'axum actix=actix-web',
    procedures: 'grpc=tonic graphql=async-graphql',
    queries: 'diesel sqlx sea-orm',
  },
];

const ROLES: Role[] = ['routes', 'procedures', 'jobs', 'queries'];
/** Those whose queries are edges. A repository may hold another one beside them. */
const MAKES_QUERIES = ['prisma', 'sqlalchemy'];

function manifestsOf({ snapshot }: SnapshotView, { manifest, word }: Ecosystem): string[] {
  const holders = snapshot.matches(word).flatMap(({ file }) => (file.isTest || file.mark ? [] : file.path));
  // No word is common to all lists of requirements.
  const folders = snapshot.nodesWithLabel('Folder').map((folder) => `${snapshot.node(folder).filePath}/`);
  const lists = ['', ...folders.filter((folder) => folder.split('/').length === 2)].map(
    (at) => `${at}requirements.txt`,
  );
  return [...new Set([...holders, ...lists])].filter((path) => manifest.test(baseName(path)));
}

const bare = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

/** The frameworks and libraries that the graph's contracts name. */
const frameworksRead = (snapshot: Snapshot): string[] => [
  ...new Set(
    contractsIn(snapshot).flatMap((contract) => {
      const { kind } = snapshot.node(contract).properties ?? {};
      const libraries = snapshot
        .incoming(contract, [...PROVIDING_EDGES, ...CONSUMING_EDGES])
        .map(({ reason }) => reason);
      return [frameworkOf(snapshot, contract), kind, ...libraries].flatMap((name) =>
        typeof name === 'string' ? bare(name) : [],
      );
    }),
  ),
];

export function unreadFrameworksIn(view: SnapshotView, hasQueries: boolean): UnreadFramework[] {
  const read = [...frameworksRead(view.snapshot), ...(hasQueries ? MAKES_QUERIES : [])];
  const met = ECOSYSTEMS.flatMap((ecosystem) => {
    const packages = manifestsOf(view, ecosystem)
      .flatMap((path) => packagesDeclaredIn(path, view.readSource(path) ?? ''))
      .map((name) => name.toLowerCase());
    return ROLES.flatMap((lacks) =>
      (ecosystem[lacks]?.split(' ') ?? []).flatMap((entry) => {
        const [name = '', dependency = name] = entry.split('=');
        return packages.some((one) => one === dependency || (ecosystem.hasFamilies && one.startsWith(`${dependency}.`)))
          ? { name, lacks }
          : [];
      }),
    );
  });
  const unread = met.filter(({ name }) => !read.some((known) => known.includes(bare(name))));
  const servers = (view.snapshot.coverage().unreadServers ?? []).map(({ name }): UnreadFramework => ({
    name: name.toLowerCase(),
    lacks: 'routes',
  }));
  return [...new Map([...servers, ...unread].map((one) => [one.name, one])).values()];
}
