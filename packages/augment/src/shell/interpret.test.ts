import { relative, resolve, sep } from 'node:path';
import fc from 'fast-check';
import { interpretShell } from './interpret.js';
import { splitScript } from './split.js';

const root = resolve('/repo');

/** Each activity on one line: its folder if it moved, its kind, and its fields. */
const seen = (command) =>
  interpretShell(command, root).map(({ activity, folder }) =>
    [folder !== root && `in ${relative(root, folder).replaceAll(sep, '/')}:`, ...Object.values(activity).flat()]
      .filter(Boolean)
      .join(' '),
  );

it.each([
  ['rg -n foo src', 'search foo src'],
  ['grep -rnA3 -B 2 --include=*.ts --exclude-dir dist "foo bar" .', 'search foo bar .'],
  ["rg -t ts -g '!dist' --glob x --color never -e foo -e bar lib", 'search foo|bar lib'],
  ['grep -rne foo', 'search foo'],
  ['rg --regexp=foo -- -odd', 'search foo -odd'],
  ['rg -- --foo', 'search --foo'],
  ['git --no-pager -C lib grep -n foo -- "*.ts"', 'in lib: search foo *.ts'],
  ['ag -G "\\.py$" foo', 'search foo'],
  ['LC_ALL=C timeout 5 /usr/bin/grep -r foo 2>/dev/null | head -20', 'search foo'],
  ['cd src && rg foo || echo none', 'in src: search foo'],
  ['(cd src; rg foo); rg bar', 'in src: search foo', 'search bar'],
  ['cd "$(git rev-parse --show-toplevel)" && rg foo', 'search foo'],
  [`bash -lc 'cd "my dir" && rg "foo\\(" 2>&1'`, 'in my dir: search foo\\('],
  ['rg \\\n  -n foo # why\nrg bar', 'search foo', 'search bar'],
  ['rg foo\r\nrg bar\r\n', 'search foo', 'search bar'],
  ['find . -name "*.ts" | xargs -n 5 grep -l foo', 'search foo'],
  ['find . -exec grep -H foo {} \\;', 'search foo'],
  ['for f in $(rg -l foo); do echo "$f"; done', 'search foo'],
  ['if grep -q foo a.ts; then echo yes; fi', 'search foo a.ts'],
  ['rg foo | grep -v test | grep bar', 'search foo'],
  ['echo | grep -r foo', 'search foo'],
  ['rg.exe foo src\\lib', 'search foo src\\lib'],
  ['pwsh -Command "Select-String -Path a.ts -Pattern foo"', 'search foo a.ts'],
  ['rg "cut off', 'search cut off'],
  ['cat a.ts "b c.ts" | grep foo', 'read a.ts', 'read b c.ts'],
  ["sed -n '10,40p' a.ts", 'read a.ts 10 40'],
  ["sed -n -e '10,+5p' a.ts", 'read a.ts 10 15'],
  ['head -n 30 a.ts; head -5 b.ts; tail -n 9 c.ts', 'read a.ts 30', 'read b.ts 5', 'read c.ts'],
  ["sed -i.bak 's/a/b/' a.ts", 'edit a.ts'],
  ["cat > a.ts <<'EOF'\nrg foo\nit's\nEOF\nrg bar", 'edit a.ts', 'search bar'],
  ['git add . && git -c a=b commit -m "rg foo; git pull"', 'move-head'],
  ['git stash pop', 'edit'],
])('reads %j', (command, ...activities) => expect(seen(command)).toEqual(activities));

it.each([
  'npm test 2>&1 | grep validateUser',
  'git log --oneline |\n  rg foo',
  'ps aux |& grep -e foo -',
  'grep foo <<< "$text"',
  'grep foo <(npm ls)',
  'echo "rg foo" # rg bar',
  'rg --files src',
  'rg -f patterns.txt src',
  'git status; git log --grep foo',
  'constructor foo',
])('finds no code search in %j', (command) => expect(seen(command)).toEqual([]));

it('gives back any words that were quoted', () => {
  const single = (word) => `'${word.replaceAll("'", `'\\''`)}'`;
  const double = (word) => `"${word.replace(/["\\$`]/g, '\\$&')}"`;
  const words = fc.array(fc.tuple(fc.string(), fc.constantFrom(single, double)), { minLength: 1 });
  const property = fc.property(words, (quoted) => {
    const [command] = splitScript(quoted.map(([word, quote]) => quote(word)).join(' '));
    expect(command.words).toEqual(quoted.map(([word]) => word));
  });
  fc.assert(property, { seed: 1 });
});

it('ends on any input, and refuses absurd nesting', () => {
  const piece = fc.constantFrom(...'rg foo " \' $( ) ( ` \\ << < > & | ; \n # 2 $ { - cd sh -c'.split(' '), ' ');
  const property = fc.property(fc.array(piece, { maxLength: 16 }), (pieces) =>
    Array.isArray(interpretShell(pieces.join(''), root)),
  );
  fc.assert(property, { seed: 2, numRuns: 2000 });
  expect(() => interpretShell('$('.repeat(100_000), root)).toThrow('nested more than 16 deep');
});
