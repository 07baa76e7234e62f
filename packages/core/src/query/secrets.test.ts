import { indexed } from '../tools/testing/ask.js';
import { withoutCredentials } from './secrets.js';

let ask;
beforeAll(async () => {
  ask = await indexed({
    'bin/deploy.sh':
      'upload_site() {\n  export API_TOKEN="hunter2" TRIES=3 SSH_KEY="$HOME/key"\n  DB=postgres://app:hunter2@db/app\n}\n',
    'infra/main.tf':
      'locals {\n  # relay_login = "hunter2"\n  relay_login = "hunter2"\n}\nvariable "door" { default = "hunter2" }\n',
    'config/database.yml.erb': 'warehouse:\n  password: hunter2\n  pool: <%= pool_size %>\n',
    'roles/mail.conf.tpl': 'smarthost = hunter2\n',
    'lib/pool.rb': 'def pool_size\nend\ndef smarthost\nend\n',
  });
});

test.each([
  ['explore', { question: 'upload_site' }],
  ['explore', { question: 'relay_login, door' }],
  ['explore', { question: 'config/database.yml.erb' }],
  ['explore', { question: 'smarthost in mail.conf.tpl' }],
  ['query', { search_query: 'relay login door', include_content: true }],
  ['context', { name: 'relay_login', include_content: true }],
  ['context', { name: 'smarthost' }],
])('%s %j finds its place and shows no secret', async (tool, args) => {
  const answer = JSON.stringify(await ask(tool, args));
  expect(answer).toMatch(/deploy\.sh|main\.tf|database\.yml|mail\.conf/);
  expect(answer).not.toContain('hunter2');
});

test('a script keeps the values that are no credentials', async () => {
  const { symbol } = await ask('context', { name: 'upload_site', include_content: true });
  expect(symbol.content).toContain('export API_TOKEN=… TRIES=3 SSH_KEY="$HOME/key"\n  DB=postgres://app:…@db/app');
});

test.each([
  ['db_password=hunter2 key=id', 'db_password=… key=id'],
  ['mysql --password="hunter 2" shop', 'mysql --password=… shop'],
  ["$ApiKey = 'hunter2'", '$ApiKey = …'],
  ['token <- "hunter2"', 'token <- …'],
  ['curl https://me:hunter2@localhost/', 'curl https://me:…@localhost/'],
  ['local token = next_token()', 'local token = next_token()'],
  ['if token=="end" then password="$1"', 'if token=="end" then password="$1"'],
])('%s is shown as %s', (line, shown) => expect(withoutCredentials(line)).toBe(shown));

test('an answer says why configuration has no source', async () => {
  expect((await ask('explore', { question: 'relay_login' })).warning).toMatch(/^Configuration may hold secrets/);
});
