// C through the command line and the API. The engine's own tests have the language and the library.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, ModelError, step, verify } from '../../dist/lib/node.js';
import { among, temporaryFolder, tessera } from '../support.js';

const summaryOf = (run, words) => JSON.parse(run(`--check --format summary ${words}`).stdout);

const COUNTER = `#include <pthread.h>
#include <stdio.h>
#define N 1
int total;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
void *add(void *unused) {
    for (int i = 0; i < N; i++) {
#ifdef LOCKED
        pthread_mutex_lock(&lock);
#endif
        total++;
#ifdef LOCKED
        pthread_mutex_unlock(&lock);
#endif
    }
    return NULL;
}
int main(void) {
    pthread_t one, other;
    pthread_create(&one, NULL, add, NULL);
    pthread_create(&other, NULL, add, NULL);
    pthread_join(one, NULL);
    pthread_join(other, NULL);
    printf("%d\\n", total);
}
`;

test('the API takes C and Python side by side, and its traces replay', async () => {
  const [c, python] = await Promise.all([check(COUNTER), check('print(1)')]);
  assert.deepEqual([c.outputs, python.outputs], [['1\n', '2\n'], ['1\n']]);
  assert.deepEqual(
    c.findings.map(({ kind, line }) => [kind, line]),
    [['race', 11]],
  );
  const state = await step(COUNTER, c.findings[0].trace);
  assert.deepEqual(state.threads.at(-1), {
    name: 't3',
    function: 'add',
    line: 11,
    locals: { unused: 'NULL', i: '0' },
    process: 0,
  });
});

test('Python that has the marks of C stays Python', async () => {
  assert.deepEqual((await check('#include <stdio.h>\nprint("""\nint main() {\n""".split()[0])')).outputs, ['int\n']);
});

test('a compile error is a ModelError with its line', async () => {
  await assert.rejects(
    check('int main() {\n  int x = 1\n}'),
    (error) => error instanceof ModelError && /expected ';'/.test(error.message),
  );
});

test('verify shrinks a macro that a loop counts to, and says so', async () => {
  const { verdict, shrunk } = await verify(COUNTER, { define: { N: 1_000_000, LOCKED: 1 }, timeout: 4 });
  assert.deepEqual([verdict, shrunk[0].what, shrunk[0].line], ['ok-shrunk', '#define N 1000000', 3]);
});

test('-D defines a macro, with a value or without', () => {
  const { outputs, findings } = summaryOf(among({ 'counter.c': COUNTER }), 'counter.c -DLOCKED -D N=2');
  assert.deepEqual([outputs, findings], [['4\n'], []]);
});

test('headers come from beside the file, from above it and from -I, and --with links', () => {
  const run = among({
    'lab/main.c': '#include "own.h"\n#include "far.h"\nint main() { printf("%d", twice(A + B)); }',
    'lab/twice.c': '#include "own.h"\nint twice(int n) { return 2 * n / A; }',
    'lab/own.h': '#include "../common.h"\nint twice(int);',
    'common.h': '#define A 1',
    'include/far.h': '#define B 2',
  });
  assert.deepEqual(summaryOf(run, 'lab/main.c -I include --with lab/twice.c').outputs, ['6']);
  assert.match(summaryOf(run, 'lab/main.c -I include').unsupported[0].message, /the function twice\(\).*--with/);
  assert.match(summaryOf(run, 'lab/main.c').unsupported[0].message, /the header 'far.h'.*-I/);
});

test('weaker orders are told of the model under which they were checked', () => {
  const run = among({
    'weak.c': '// tessera: memory=tso\nint x; int main() { __atomic_store_n(&x, 1, __ATOMIC_RELAXED); }',
  });
  assert.match(run('verify weak.c').stdout, /weaker than seq_cst, and was checked under memory=tso/);
});

test('conform holds a binary against its source, with the buffering of a pipe', {
  skip: process.platform !== 'linux',
}, () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'forks.c'), '#include <stdio.h>\n#include <unistd.h>\nint main() { puts("x"); fork(); }');
  execFileSync('gcc', ['forks.c', '-o', 'forks'], { cwd });
  const { status, stdout } = tessera(['conform', 'forks.c', '--runs', '3', '--', './forks'], { cwd });
  assert.equal(status, 0, stdout);
  assert.match(stdout, /3 {2}"x\\nx\\n"/);
});

test('what is nested up to a limit fits the stack, and what passes it is refused', async () => {
  for (const body of [
    (count) => `${'1 + '.repeat(count)}1`,
    (count) => `${'1, '.repeat(count / 2)}1`,
    (count) => `${'sizeof '.repeat(count / 4)}1`,
    (count) => `int all${'[1]'.repeat(count)} = {0}`,
  ]) {
    assert.equal((await check(`int main() { ${body(390)}; }`)).complete, true);
    await assert.rejects(check(`int main() { ${body(20_000)}; }`), /passes the limit of/);
  }
});
