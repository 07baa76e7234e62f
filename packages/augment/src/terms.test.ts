import fc from 'fast-check';
import { termsOfGlob, termsOfPattern, termsOfPrompt } from './terms.js';

const shown = (terms) => terms.map(({ qualifier, name }) => (qualifier ? `${qualifier}.${name}` : name)).join(' ');

it.each([
  ['\\bfoo\\(', 'foo'],
  ['foo(', 'foo'],
  ['await total = save\\s*\\(', 'save'],
  ['alpha|beta', 'alpha beta'],
  ['alpha\\|beta', 'alpha beta'],
  ['function\\s+foo', 'foo'],
  ['^export (async )?function save\\b', 'save'],
  ['(?:def|class) Order', 'Order'],
  ['(get|set)User', 'getUser setUser'],
  ['\\(get\\|set\\)User', 'getUser setUser'],
  ['load\\(|save\\(', 'load save'],
  ['(load\\(|save\\()', 'load save'],
  ['(?i)[Vv]alidateUser', 'ValidateUser'],
  ['import.*UserService.*from', 'UserService'],
  ['Store\\.save\\(', 'Store.save'],
  ['Store::open', 'Store.open'],
  ['this\\.save\\(', 'save'],
  ['self.save', 'save'],
  ['func \\(s \\*Server\\) Serve\\(', 'Server.Serve'],
  ['\\<größeÄndern\\>$', 'größeÄndern'],
  ['failed to open the file', ''],
  ['connection refused (retrying)', ''],
  ['^\\s*\\w{3,}[a-z]+$', ''],
  ['id', ''],
  ['class', ''],
])('reduces the pattern %s to "%s"', (pattern, names) => expect(shown(termsOfPattern(pattern))).toBe(names));

it.each([
  ['**/UserService*.ts', 'UserService'],
  ['src/**/*.ts', ''],
  ['**/index.ts', ''],
])('reduces the glob %s to "%s"', (glob, names) => expect(shown(termsOfGlob(glob))).toBe(names));

it.each([
  ['Please fix validateUser. Then run the main test', 'validateUser'],
  ['why do `login` and save() call Store.open?', 'login save Store.open'],
  ['validateUserを直して', 'validateUser'],
])('finds in the prompt "%s" the names "%s"', (prompt, names) => expect(shown(termsOfPrompt(prompt))).toBe(names));

it('gives a few names at most, whatever the pattern', () => {
  const piece = fc.constantFrom(...'( ) | \\ [ ] . * abc fooBar (a|b) \\( \\| { ?'.split(' '));
  const property = fc.property(
    fc.array(piece, { maxLength: 300, size: 'max' }),
    (pieces) => termsOfPattern(pieces.join('')).length <= 6,
  );
  fc.assert(property, { seed: 3 });
  expect(termsOfPattern('(aaa|bbb)'.repeat(200))).toHaveLength(6);
});
