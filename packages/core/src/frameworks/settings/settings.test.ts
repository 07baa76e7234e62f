import { afterEdit } from '../../changes/testing/edit.js';
import { graphOf, inputOf } from '../../testing/check-graph.js';
import { indexed } from '../../tools/testing/ask.js';

/** `NAME holder:line`, for each edge of that type to a setting. */
async function edgesIn(program, wanted = 'CONSUMES') {
  const { nodes, edges } = await graphOf(program);
  return edges
    .filter(({ type, to }) => type === wanted && nodes[to].properties?.kind === 'setting')
    .flatMap(({ from, to, lines }) => lines.map((line) => `${nodes[to].name} ${nodes[from].name}:${line}`))
    .sort();
}

test.each([
  [
    'a.ts',
    "const { A } = process.env;\nimport.meta.env.B;\nprocess.env.hasOwnProperty('x');\nconst o = { env: {} }; o.env.C;",
    ['A a.ts:1', 'B a.ts:2'],
  ],
  ['a.ts', "function need(name) { return process.env[name]; }\nexport function f() { need('A'); }", ['A f:2']],
  [
    'a.ts',
    "import { ConfigService } from '@nestjs/config';\nfunction f(c: ConfigService, m: Map<string, string>) { c.get('A'); m.get('B'); }",
    ['A f:2'],
  ],
  ['a.ts', 'const env = schema.parse(process.env);\nfunction f() { return env.A; }', ['A f:2']],
  [
    'a.py',
    'import os\nos.environ["A"]\nos.getenv("B")\nos.environ.get("C", "D")',
    ['A a.py:2', 'B a.py:3', 'C a.py:4'],
  ],
  ['a.py', 'import environ\nenv = environ.Env()\nenv.bool("A")\nenv("B")\nbool("C")', ['A a.py:3', 'B a.py:4']],
  [
    'a.py',
    'from pydantic_settings import BaseSettings\nclass S(BaseSettings):\n    model_config = dict(env_prefix="app_")\n    port: int = 1',
    ['APP_PORT port:4'],
  ],
  [
    'a.go',
    'package a\nimport ("os"; "github.com/caarlos0/env")\nconst key = "A"\nfunc f() { os.Getenv(key) }\ntype C struct { Port int `env:"B"` }',
    ['A f:4', 'B Port:5'],
  ],
  ['A.java', 'class A { void f() { System.getenv("A"); } }', ['A f:1']],
  ['a.rs', 'use std::env;\nfn f() { env::var("A"); env!("B"); }', ['A f:2', 'B f:2']],
  ['a.rb', 'def f\n  ENV["A"]\n  ENV.fetch("B", "C")\nend', ['A f:2', 'B f:3']],
  ['a.php', "<?php function f() { env('A'); $_ENV['B']; }", ['A f:1', 'B f:1']],
])('reads in %s: %j', async (path, text, expected) => expect(await edgesIn({ [path]: text })).toEqual(expected));

test("Spring's keys, in any of their spellings", async () =>
  expect(
    await edgesIn({
      'application.yml': 'shop:\n  max-size: 1\n  mail:\n    hosts: [a, b]\n  url: ${SHOP_URL:x}\n  topic: t',
      'Shop.java': `import org.springframework.core.env.Environment;
@ConfigurationProperties("shop") class Shop { int maxSize; Mail mail; }
class Mail { String[] hosts; }
class Use {
  Use(@Value("\${shop.url:none}") String url) {}
  void f(Environment env, Properties other) { env.getProperty("shop.maxSize"); other.getProperty("shop.url"); }
}`,
      'Listener.kt': 'class Listener { @KafkaListener(topics = ["\\${shop.topic}"]) fun on() {} }',
    }),
  ).toEqual([
    'SHOP_URL application.yml:5',
    'shop.mail.hosts hosts:3',
    'shop.max-size f:6',
    'shop.max-size maxSize:2',
    'shop.topic on:1',
    'shop.url Use:5',
  ]));

test(".NET's keys and sections", async () =>
  expect(
    await edgesIn({
      'appsettings.json':
        '\uFEFF{ // mail\r\n"Smtp": { "Host": "h", "Port": 1, },\r\n"ConnectionStrings": { "Main": "c" } }',
      'A.cs': `class Smtp { public int Port { get; set; } }
class A {
  void F(IConfiguration c) => Use(c["smtp:host"]);
  void G(IConfiguration c) => c.GetConnectionString("Main");
  void H(IConfiguration c, IServiceCollection s) => s.Configure<Smtp>(c.GetSection("Smtp"));
  void I(IConfiguration c) => c.GetSection("Smtp").GetValue<int>("Port");
}`,
    }),
  ).toEqual(['ConnectionStrings:Main G:4', 'Smtp:Host F:3', 'Smtp:Port I:6', 'Smtp:Port Port:1']));

const SECRET = 'hunter2';
const FILES = {
  '.env.example': `\uFEFFexport A="${SECRET}\r\nHUNTER2=x"\r\n# B=${SECRET}\r\n`,
  Dockerfile: `FROM node\nENV C="${SECRET} X=1" \\\n  D=${SECRET}`,
  'compose.yml': `services:\n  a:\n    environment:\n      - E=${SECRET}\n      - SERVER_PORT`,
  'k8s/app.yaml': `kind: Secret\nstringData: { F: ${SECRET} }\n---\nenv:\n  - name: G\n    value: ${SECRET}\nenvironment: { name: production }`,
  'application.properties': `server.port=${SECRET}\\\n  ${SECRET}`,
  'a.ts': 'export const f = () => process.env.A;',
};

test('the files that set a setting', async () =>
  expect(await edgesIn(FILES, 'PROVIDES')).toEqual([
    'A .env.example:1',
    'B .env.example:3',
    'C Dockerfile:2',
    'D Dockerfile:3',
    'E compose.yml:4',
    'F app.yaml:2',
    'G app.yaml:5',
    'SERVER_PORT compose.yml:5',
    'server.port application.properties:1',
    'server.port compose.yml:5',
  ]));

test('no value is kept or shown', async () => {
  const ask = await indexed(FILES);
  const names = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'server.port', ...Object.keys(FILES)];
  const answers = await Promise.all(names.map((name) => ask('context', { name, include_content: true })));
  const facts = (await inputOf(FILES)).texts.map(({ facts }) => Buffer.from(facts).toString('latin1'));
  expect(answers[0].incoming.provides).toMatchObject([{ filePath: '.env.example' }]);
  expect(JSON.stringify([answers, facts, await graphOf(FILES)])).not.toMatch(new RegExp(SECRET, 'i'));
});

test('a variable that is no longer set may break its readers', async () => {
  const { possibly_broken } = await afterEdit(FILES, { '.env.example': 'Z=1\n# B=' });
  expect(possibly_broken).toMatchObject([{ location: 'a.ts:1', reason: 'A was renamed to Z' }]);
});

test('pasted YAML gives its keys, and none that it does not have', async () => {
  const text = '```yml\nserver:\n  port:\u00a080\n\thost: a\n```\n';
  expect(await edgesIn({ 'application.YML': text }, 'PROVIDES')).toEqual(['server.port application.YML:3']);
});
