import fc from 'fast-check';
import { check, graphOf } from '../../testing/check-graph.js';
import { indexed } from '../../tools/testing/ask.js';
import { prepare } from './prepare.js';

test('a call goes to the definition in its own program', () =>
  check(
    {
      'lib/net.h': 'int init(void);',
      'lib/net.c': '#include "net.h"\nint init(void) { return 0; }',
      'tools/client.c': '#include <lib/net.h>\nint main(void) { return init(); }',
      'tools/demo.c': 'int init(void) { return 1; }\nint main(void) { return init(); }',
    },
    ['CALLS tools/client.c#main -> lib/net.c#init', 'CALLS tools/demo.c#main -> tools/demo.c#init'],
    [
      'CALLS tools/client.c#main -> tools/demo.c#init',
      'CALLS tools/demo.c#main -> lib/net.c#init',
      'Function lib/net.h#init',
    ],
  ));

test('twins for several platforms are all called', () =>
  check(
    {
      'unix/io.c': 'void stop(int fd) {}',
      'win/io.c': 'void stop(int handle) {}',
      'main.c': 'void stop(int);\nint main(void) { stop(1); }',
    },
    ['CALLS main.c#main -> unix/io.c#stop', 'CALLS main.c#main -> win/io.c#stop'],
  ));

test('the types of arguments do not choose a twin', () =>
  check(
    {
      'kernel/copy.c': 'void copy(void *to) {}',
      'tools/copy.c': 'void copy(char *to) {}',
      'kernel/main.c': 'void start(char *text) { copy(text); }',
    },
    ['CALLS kernel/main.c#start -> kernel/copy.c#copy'],
    ['CALLS kernel/main.c#start -> tools/copy.c#copy'],
  ));

test('an include that may mean several headers uses each of them', () =>
  check(
    {
      'linux/os.h': 'static inline int now(void) { return 1; }',
      'win/x64/os.h': 'static inline int now(void) { return 2; }',
      'src/main.c': '#include "os.h"\nint main(void) { return now(); }',
    },
    [
      'IMPORTS src/main.c -> linux/os.h',
      'IMPORTS src/main.c -> win/x64/os.h',
      'CALLS src/main.c#main -> linux/os.h#now',
      'CALLS src/main.c#main -> win/x64/os.h#now',
    ],
  ));

test('a shared header gives a port none of the others, and the include folder wins over a far namesake', () =>
  check(
    {
      'include/memory.h': '#include <asm/page.h>',
      'tools/old/memory.h': '#define flush() 3',
      'arch/arm/asm/page.h': '#define flush() 1',
      'arch/x86/asm/page.h': '#define map() 2',
      'arch/x86/boot.c': '#include "memory.h"\nvoid boot(void) { map(); flush(); }',
    },
    ['CALLS arch/x86/boot.c#boot -> arch/x86/asm/page.h#map'],
    [
      'CALLS arch/x86/boot.c#boot -> arch/arm/asm/page.h#flush',
      'CALLS arch/x86/boot.c#boot -> tools/old/memory.h#flush',
    ],
  ));

test('among a crowd of twins, a port uses its own, and a use in shared code is listed for each', async () => {
  const ports = Array.from({ length: 9 }, (_, at) => [`arch/p${at}/asm/delay.h`, '#define delay(n) n']);
  const ask = await indexed({
    ...Object.fromEntries(ports),
    'include/wait.h': '#include <asm/delay.h>',
    'arch/p5/boot.c': '#include <wait.h>\nvoid boot(void) { delay(1); }',
    'drivers/disk.c': '#include <wait.h>\nvoid spin(void) { delay(1); }',
  });
  for (const [port, callers] of Object.entries({ p0: [], p5: ['boot'] })) {
    const { incoming, unresolved } = await ask('context', { name: 'delay', file_path: `arch/${port}/asm/delay.h` });
    expect((incoming.calls ?? []).map(({ name }) => name)).toEqual(callers);
    expect(unresolved.sites.map(({ filePath }) => filePath)).toEqual(['drivers/disk.c']);
  }
});

test('statics and macros are seen only through includes', () =>
  check(
    {
      'a.h': '#define free(p) release(p)\nstatic inline void release(void *p) {}',
      'b.h': '#include "a.h"',
      'with.c': '#include "b.h"\nstatic void f(void);\nvoid f(void) { free(0); }',
      'without.c': '#include <stdlib.h>\nvoid g(void) { free(0); f(); }',
      'white_box.c': '#include "with.c"\nvoid t(void) { f(); }',
    },
    ['CALLS with.c#f -> a.h#free', 'CALLS a.h#free -> a.h#release', 'CALLS white_box.c#t -> with.c#f'],
    ['CALLS without.c#g -> a.h#free', 'CALLS without.c#g -> with.c#f'],
  ));

test('a system header is not a file of its name', () =>
  check(
    { 'util/time.h': '', 'include/api.h': '', 'main.c': '#include <time.h>\n#include <api.h>' },
    ['IMPORTS main.c -> include/api.h'],
    ['IMPORTS main.c -> util/time.h'],
  ));

test('fields are reached through typedefs, and function pointers are uses', () =>
  check(
    {
      'a.c': `typedef struct node Node; struct node { Node *next; union { int size; }; };
        typedef struct { Node *(*first)(void); int size; } Ops, *OpsRef;
        static Node *head(void) { return 0; }
        static const Ops ops = { .first = head };
        void f(OpsRef o) { o->first()->next[0].size = 1; }`,
    },
    ['Struct a.c#Ops', 'USES a.c#ops -> a.c#head', 'CALLS a.c#f -> a.c#Ops.first', 'ACCESSES a.c#f -> a.c#node.size'],
    ['ACCESSES a.c#f -> a.c#Ops.size'],
  ));

test.each([
  ['an export macro', 'LIB_API Status f(void) { g(); }'],
  ['a calling convention', 'BOOL WINAPI f(void) { g(); }'],
  ['a lower-case annotation', 'forceinline Status *f(void) { g(); }'],
  ['a trailing attribute', 'void f(const char *s, ...) PRINTF_LIKE(1, 2);\nvoid f(const char *s, ...) { g(); }'],
  ['a name in parentheses', 'LIB_API int (f)(void) { g(); }'],
  ['two heads for one body', '#ifdef A\nvoid f(int a) {\n#else\nvoid f(void) {\n#endif\n g(); }'],
  ['both branches', 'void f(void) {\n#if A\n a();\n#else\n g();\n#endif\n}'],
  ['a C++ guard', '#ifdef __cplusplus\nextern "C" {\n#endif\nvoid f(void) { g(); }\n#ifdef __cplusplus\n}\n#endif'],
  ['an empty macro with a comment', '#define NOTHING(x) /* no-op */\nvoid f(void) { g(); }'],
  ['a comment in a macro', '#define f(x) do { /* first */ \\\n g(); } while (0)'],
  ['a loop macro', 'void f(struct list *l) { for_each(item, &l->head) { g(); } }'],
  ['a type as an argument', 'void f(void) { container_of(g(), struct item, link); }'],
  ['a list macro', 'enum e {\n#define X(a) a,\n ALL(X)\n#undef X\n LAST\n};\nvoid f(void) { g(); }'],
  ['a chain of conditions', 'void f(int a, int b) { for (; a && b && g(); ) {} }'],
])('%s does not confuse the grammar', async (_, code) => {
  for (const lineEnd of ['\n', '\r\n']) {
    const program = { 'a.c': `int g(void) { return 0; }\n${code}\n`.replaceAll('\n', lineEnd) };
    await check(program, ['CALLS a.c#f -> a.c#g']);
    expect((await graphOf(program)).coverage.languages.C.filesWithSyntaxErrors).toBe(0);
  }
});

test('`#if 0` is no code', () =>
  check(
    { 'a.c': '#if 0\nvoid old(void) {}\n#else\nvoid now(void) {}\n#endif' },
    ['Function a.c#now'],
    ['Function a.c#old'],
  ));

const PIECES = `#if A\n|#else\n|#endif\n|#define M(a) a##b /*|*/|\\\n|\r\n|\n| |API |X(|(|)|{|}|;|,|*|"|'|class |struct |enum |int |f|a::|<|>|=|é`;

test('any text keeps its offsets and lines, and is indexed', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...PIECES.split('|')), { minLength: 10, maxLength: 40 }),
      async (pieces) => {
        const text = pieces.join('');
        const shape = (code: string): string => code.replace(/[^\n]/g, ' ');
        expect(shape(prepare({ path: 'a.h', text }).text)).toBe(shape(text));
        expect((await graphOf({ 'a.h': text })).nodes).toContainEqual(expect.objectContaining({ id: 'File:a.h' }));
      },
    ),
    { seed: 7, numRuns: 40 },
  ));
