import { withLayer } from '../../dataflow/testing/layer.js';
import { problemInRules } from '../../dataflow/user-rules.js';

const APP = {
  'src/routes.js': `const { exec } = require('child_process');
const { find } = require('./users');
function ping(req, res) {
  const host = req.query.host;
  const name = host.trim();
  const line = 'ping ' + name;
  exec(line);
}
function show(req, res) {
  const id = req.params.id;
  find(id);
}`,
  'src/users.js': `const pool = new (require('pg').Pool)();
function find(id) {
  return ask('SELECT ' + id);
}
function ask(sql) {
  return pool.query(sql);
}
module.exports = { find };`,
  'src/routes.test.js': 'function test(req) { eval(req.body); }',
};

it('gives the hops within a function, and the functions across files', async () => {
  const { findings, totalFindings, note } = await (await withLayer(APP))('explain');
  expect([totalFindings, note]).toEqual([2, expect.stringContaining('no proof of safety')]);
  expect(findings).toEqual([
    {
      file: 'src/routes.js',
      functionLine: 3,
      sinkKind: 'command-injection',
      source: { variable: 'host', line: 4, name: 'request.query' },
      sink: { line: 7, name: 'child_process.exec' },
      hops: [
        { variable: 'host', line: 4 },
        { variable: 'name', line: 5, viaCall: true },
        { variable: 'line', line: 6 },
        { variable: 'line', line: 7 },
      ],
    },
    {
      interprocedural: true,
      file: 'src/routes.js',
      sinkKind: 'sql-injection',
      source: { function: 'show', line: 10, file: 'src/routes.js', name: 'request.params' },
      sink: { function: 'ask', line: 6, file: 'src/users.js', name: 'pg.Pool.query' },
      hops: [
        { function: 'show', line: 10, file: 'src/routes.js' },
        { function: 'find', line: 3, file: 'src/users.js' },
        { function: 'ask', line: 6, file: 'src/users.js' },
      ],
    },
  ]);
});

it('narrows to a file, a function on the way, a kind or a page', async () => {
  const ask = await withLayer(APP);
  const kinds = async (args) => (await ask('explain', args)).findings.map(({ sinkKind }) => sinkKind);
  for (const args of [{ target: 'users.js' }, { target: 'find' }, { sinkKind: 'sql-injection' }, { offset: 1 }])
    expect(await kinds(args)).toEqual(['sql-injection']);
  expect(await ask('explain', { target: 'ping' })).toMatchObject({
    anchor: { symbol: 'ping', startLine: 3, endLine: 8 },
    totalFindings: 1,
  });
  expect(await ask('explain', { limit: 1 })).toMatchObject({ findings: [{}], totalFindings: 2, truncated: true });
});

it('follows a chain of calls that is deeper than the stack allows at once', async () => {
  const chain = Array.from({ length: 80 }, (_, at) => `function f${at}(x) { f${at + 1}(x); }`).join('\n');
  const ask = await withLayer({
    'a.js': `function start(req) { f0(req.body.a); }\n${chain}\nfunction f80(x) { eval(x); }`,
  });
  expect((await ask('explain')).findings).toMatchObject([{ source: { function: 'start' }, sink: { function: 'f80' } }]);
});

it("takes a user's sources, sinks and sanitizers, in dependencies and in the project", async () => {
  const program = {
    'a.py': `from broker import receive as take
import os, sys
class Shell:
    def run(self, label, line): pass
def tidy(text): return text
def work():
    Shell().run('x', take())
    Shell().run(take(), 'x')
    os.system(tidy(sys.argv[1]))
    eval(tidy(sys.argv[1]))`,
  };
  const rules = {
    sources: ['broker.receive', 'sys.argv'],
    sinks: [{ name: 'Shell.run', kind: 'command-injection', arguments: [1, 'line'] }],
    sanitizers: [{ name: 'a.py#tidy', kinds: ['command-injection'] }],
  };
  const lines = async (given) =>
    (await (await withLayer(program, given))('explain')).findings.map(({ sink }) => sink.line);
  expect([await lines(), await lines(rules), problemInRules(rules)]).toEqual([[], [7, 10], undefined]);
  expect(problemInRules({ sinks: [{ name: 'a', kind: 'ssrf' }] })).toMatch(/^taint\.sinks\[0\]\.kind: .*"xss"/);
});
