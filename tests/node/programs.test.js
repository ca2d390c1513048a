// Input, arguments, standard error and several files, on the command line and in the API.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { check, run, step } from '../../dist/lib/node.js';
import { among, cpython, tessera } from '../support.js';

const outputsOf = ({ stdout }) => JSON.parse(stdout).outputs;

const ECHO = 'import sys\nprint(input(), sys.argv[1:])\n';
const BANK = 'balance = 0\ndef deposit():\n    global balance\n    balance += 1\n';
const TELLERS = 'import bank, threading\nfor _ in range(2):\n    threading.Thread(target=bank.deposit).start()\n';

describe('input and arguments', () => {
  const cli = among({ 'echo.py': ECHO, '-dash.py': ECHO, 'in.txt': '你好\n', 'latin.txt': Buffer.of(0xe9) });

  test('come from a file or a pipe, and from the words after --', () => {
    assert.deepEqual(outputsOf(cli('-c --format summary --stdin in.txt echo.py -- -c 1')), ["你好 ['-c', '1']\n"]);
    assert.deepEqual(outputsOf(cli('verify echo.py --format summary --stdin -', 'piped')), ['piped []\n']);
    assert.deepEqual(outputsOf(cli('--format summary --stdin in.txt -- -dash.py x')), ["你好 ['x']\n"]);
  });

  test('a program that is given no input is not blamed', () => {
    const { status, stdout } = cli('verify echo.py');
    assert.equal(status, 3);
    assert.match(stdout, /line 2: the program reads input, but none is given\. Give it with --stdin FILE/);
  });

  test('input that cannot be used is wrong usage', () => {
    for (const [words, message] of [
      ['echo.py --stdin missing.txt', /missing\.txt: there is no such file/],
      ['echo.py --stdin latin.txt', /not UTF-8/],
      ['- --stdin -', /not both/],
    ]) {
      const { status, stderr } = cli(words, '');
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
    assert.match(cli('echo.py --stdin -', 'x'.repeat(1_000_001)).stderr, /limit of 1 MB/);
  });

  test('a with block closes standard input', async () => {
    const { findings } = await check("import sys\nwith sys.stdin as f:\n    assert f.read() == 'a'\ninput()\n", {
      stdin: 'a',
    });
    assert.match(findings[0].message, /line 4 with ValueError: I\/O operation on closed file/);
  });

  test('the API takes them, and refuses other types', async () => {
    assert.deepEqual((await check(ECHO, { stdin: 'a', args: ['b c'] })).outputs, ["a ['b c']\n"]);
    assert.match((await check(ECHO, { stdin: '' })).findings[0].message, /EOFError/);
    for (const bad of [{ stdin: 1 }, { args: 'a' }, { args: [1] }, { files: ['a'] }, { files: { 'a.py': 1 } }]) {
      await assert.rejects(check(ECHO, bad), TypeError);
    }
  });
});

test('standard error is shown along a trace, and is no output', async () => {
  const source = "import sys\nprint('out')\nprint('oops', file=sys.stderr)\n";
  const { output, stderr } = await run(source);
  assert.deepEqual([output, stderr], ['out\n', 'oops\n']);
  assert.deepEqual((await check(source)).outputs, ['out\n']);
  assert.match(tessera(['--format', 'text', '-'], { input: source }).stdout, /t1 +3 .* stderr 'oops\\n'/);
});

describe('several files', () => {
  test('packages, input and standard error come to what CPython prints', () => {
    const cli = among({
      'app/main.py':
        "import sys\nfrom shop import *\nimport shop.parts.tax as tax\nprint('log', file=sys.stderr)\n" +
        "tax.rate = int(input('rate? '))\nprint(total([int(line) for line in sys.stdin]), tax.__name__)\n",
      'app/shop/__init__.py': "print('shop')\nfrom .cart import total\n",
      'app/shop/cart.py': 'from .parts import tax\ndef total(prices):\n    return sum(prices) * tax.rate\n',
      'app/shop/parts/tax.py': 'rate = 1\n',
      'app/unread.py': Buffer.of(0xff),
      'in.txt': '2\n3\n4\n',
    });
    const { status, stdout } = cli(`conform app/main.py --stdin in.txt --runs 1 -- ${cpython()} -B app/main.py`);
    assert.equal(status, 0, stdout);
    assert.ok(stdout.includes(JSON.stringify('shop\nrate? 14 shop.parts.tax\n')), stdout);
  });

  test('each format says which file a line is in', () => {
    const cli = among({ 'main.py': TELLERS, 'bank.py': BANK });
    const [{ kind, file, line }] = JSON.parse(cli('verify main.py --format summary').stdout).findings;
    assert.deepEqual([kind, file, line], ['race', 'bank.py', 4]);
    const text = cli('-c main.py --format text').stdout;
    assert.match(text, /race at line 4 of bank\.py: .* bank\.balance at line 4 of bank\.py/);
    assert.match(text, /t2 +bank\.py:\d/);
    const contexts = JSON.parse(cli('-c main.py').stdout).vertices.flatMap((vertex) => vertex.contexts);
    assert.ok(contexts.some((context) => context?.file === 'bank.py' && context.pc === 4));
    assert.match(cli('-c main.py --format dot').stdout, /bank\.py deposit:4/);
  });

  test('a mistake in a module names it', async () => {
    const { status, stderr } = among({ 'app/main.py': 'import a', 'app/a.py': '\nx = = 1' })('app/main.py');
    assert.equal(status, 2);
    assert.match(stderr, /app.a\.py, line 2: SyntaxError/);
    await assert.rejects(check('import a', { files: { 'a.py': '\nx = = 1' } }), { file: 'a.py', line: 2 });
    await assert.rejects(check('print()', { files: { '../a': '' } }), /A file cannot be called '..\/a'/);
    const [lacking] = (await check('import a', { files: { 'a.py': '\n\n2j' } })).unsupported;
    assert.deepEqual([lacking.file, lacking.line], ['a.py', 3]);
    assert.match((await check('import a\na.f()')).unsupported[0].message, /put its file beside/);
  });

  test("a finding's trace leads to the file in the API", async () => {
    const options = { files: { 'bank.py': BANK } };
    const [{ trace }] = (await check(TELLERS, options)).findings;
    const { threads } = await step(TELLERS, trace, options);
    assert.deepEqual(
      threads.slice(-2).map(({ file, line }) => `${file}:${line}`),
      ['bank.py:4', 'bank.py:4'],
    );
  });

  test('a cut in a module names it', () => {
    const work =
      'import threading\nlock, n = threading.Lock(), 0\ndef work():\n    global n\n' +
      '    for _ in range(100000):\n        with lock:\n            n += 1\n';
    const main = 'import threading, a\nfor _ in range(int(input())):\n    threading.Thread(target=a.work).start()\n';
    const cli = among({ 'main.py': main, 'a.py': work });
    const { shrunk } = JSON.parse(cli('-c main.py --shrink 2 --stdin - --format summary', '2').stdout);
    assert.deepEqual(shrunk, [{ file: 'a.py', line: 5, from: 100000, to: 2, what: 'range(100000)' }]);
  });

  test('exported HTML holds them among the options, which an earlier release will not pass over', () => {
    const cli = among({ 'main.py': `import a\n${ECHO}`, 'a.py': '# </script>', 'other.py': '', 'in.txt': 'x' });
    const [, link] = /id="tessera-link" content="v1=([^"]*)"/.exec(
      cli('main.py --stdin in.txt --format html -- y').stdout,
    );
    const { options } = JSON.parse(inflateSync(Buffer.from(link, 'base64url')));
    assert.deepEqual(options, { stdin: 'x', args: ['y'], files: { 'a.py': '# </script>' } });
  });
});
