import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { cli, temporaryFolder, tessera } from '../support.js';
import { DIGITS, ENDLESS, FAILING, GREETING, LOST_UPDATE, STARVING } from './models.js';

const on = (input, flags = '') => tessera([...flags.split(' ').filter(Boolean), '-'], { input });
const summary = (input, flags = '') => JSON.parse(on(input, `${flags} --format summary`).stdout);

describe('json', () => {
  test("a check writes MOSAIC's format, indented by two, with text unescaped", () => {
    const { status, stdout, stderr } = on(GREETING, '--check');
    assert.deepEqual([status, stderr], [0, '']);
    const graph = JSON.parse(stdout);
    assert.equal(stdout, `${JSON.stringify(graph, null, 2)}\n`);
    assert.equal(graph.source, GREETING);
    assert.deepEqual(graph.vertices[0].choices, ['main']);
    assert.match(graph.vertices[0].hashcode, /^[0-9a-f]{16}$/);
    const depths = graph.vertices.map((vertex) => vertex.depth);
    assert.deepEqual(
      depths,
      depths.toSorted((a, b) => a - b),
    );
    assert.ok(stdout.includes('"stdout": "好你"'));
  });

  test('a run is the default, and writes one path', () => {
    const { vertices, edges } = JSON.parse(on(GREETING).stdout);
    const ids = vertices.map((vertex) => vertex.hashcode);
    assert.deepEqual(
      edges.map(([from, to]) => [from, to]),
      ids.slice(1).map((id, index) => [ids[index], id]),
    );
    assert.match(vertices.at(-1).stdout, /^(你好|好你)$/);
  });

  test('a closed pipe ends quietly', async () => {
    const child = spawn(process.execPath, [cli, '--check', '-DN=4', '-']);
    child.stdin.end(DIGITS);
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    assert.deepEqual([status, stderr], [0, '']);
  });
});

describe('summary', () => {
  test('has the documented keys, and the counts of the graph', () => {
    const result = summary(GREETING, '-c');
    const { vertices, edges } = JSON.parse(on(GREETING, '-c').stdout);
    const { seconds, bytes, ...rest } = result;
    const counts = { states: vertices.length, edges: edges.length };
    const options = {
      preempt: false,
      memory: 'sc',
      fairness: 'weak',
      crashes: 0,
      spurious: false,
      racy: [],
      inputs: {},
    };
    const outputs = ['你好', '好你'];
    assert.deepEqual(rest, {
      ...counts,
      complete: true,
      output_count: 2,
      outputs,
      findings: [],
      unsupported: [],
      options,
    });
    assert.ok(seconds > 0 && bytes > 0);
  });

  test('lists the first 10,000 outputs and counts them all', () => {
    const { outputs, output_count } = summary(DIGITS, '-c -D N=5');
    assert.deepEqual([output_count, outputs.length, outputs[0], outputs.at(-1)], [100_000, 10_000, '00000', '09999']);
  });

  test('gives each finding its kind, line, message and trace', () => {
    const [{ message, ...finding }] = summary(FAILING, '-c').findings;
    assert.deepEqual(finding, { kind: 'assertion', line: 3, trace: ['main', 'choose 0'] });
    assert.match(message, /x is zero/);
  });

  test('a seed repeats a run, which is never complete', () => {
    const first = summary(DIGITS, '-DN=12');
    assert.equal(first.complete, false);
    assert.deepEqual(summary(DIGITS, `-DN=12 --seed ${first.seed}`).outputs, first.outputs);
    assert.notDeepEqual(summary(DIGITS, '-DN=12 --seed 1').outputs, summary(DIGITS, '-DN=12 --seed 2').outputs);
  });
});

describe('text and dot', () => {
  test('a correct model gets its verdict, outputs and counts', () => {
    const verdict =
      /^No problems found in \d+ states\.\n\n2 distinct outputs:\n {2}"你好"\n {2}"好你"\n\n\d+ states, \d+ edges/;
    assert.match(on(GREETING, '-c --format text').stdout, verdict);
  });

  test('a trace is a table of thread, line, code and change', () => {
    const { stdout } = on(LOST_UPDATE, '-c --format text');
    assert.match(stdout, /^Found 1 problem in \d+ states\.\n {2}at_end at line 14: /);
    assert.match(stdout, /step {2}thread {2}line {2}code +change\n +1-3 {2}t1 +Set-up +heap\.total = 0/);
    assert.match(stdout, /t[23] +6 {2}heap\.total = seen \+ 1 +heap\.total: 0 → 1; finishes/);
  });

  test("a lasso's loop is marked", () => {
    assert.match(on(STARVING, '-c --format text').stdout, /starvation at line 13.*repeat for ever/s);
  });

  test('a model that never finishes gets a warning', () => {
    const clock = ENDLESS.replace('+= 1', '^= 1');
    assert.match(on(clock, '-c --format text').stdout, /never finishes.*@always_eventually/);
  });

  test('neither a run nor an incomplete search says that there are no problems', () => {
    assert.doesNotMatch(on(GREETING, '--format text').stdout, /No problems/);
    const { stdout } = on(ENDLESS, '-c --max-states 50 --format text');
    assert.match(stdout, /^Incomplete: .*--max-states/);
    assert.doesNotMatch(stdout, /No problems/);
  });

  test('dot has an arrow for each edge', () => {
    const { stdout } = on(GREETING, '-c --format dot');
    assert.match(stdout, /^digraph/);
    assert.equal(stdout.match(/^\s*\S+ -> /gm).length, summary(GREETING, '-c').edges);
  });
});

describe('exit status', () => {
  const failsThenGrows = `${ENDLESS}        assert sys_choose([1, 0])\n`;
  const brokenProperty = `${GREETING}\n@invariant\ndef broken():\n    return 1 / 0\n`;
  for (const [status, name, source, flags] of [
    [1, 'a false property, with summary', LOST_UPDATE, '-c --format summary'],
    [1, 'a false property, with text', LOST_UPDATE, '-c --format text'],
    [0, 'a false property, with json', LOST_UPDATE, '-c'],
    [0, 'a property that raises, with json', brokenProperty, '-c'],
    [0, 'a parameter that mends the model', LOST_UPDATE, '-c -D N=1 --format text'],
    [1, 'a failed thread, with json', FAILING, '-c'],
    [1, 'a failed thread, with dot', FAILING, '-c --format dot'],
    [1, 'a failed run', 'def main():\n    1 / 0\n', '--run'],
    [1, 'a finding before a limit', failsThenGrows, '-c --max-states 100'],
    [3, 'the limit on states', ENDLESS, '-c --max-states 100'],
    [3, 'the limit on time', ENDLESS, '-c --timeout 0.1 --format summary'],
    [3, 'the limit on memory', ENDLESS, '-c --max-memory 32 --format summary'],
    [0, "a run's limit", ENDLESS, '--run --max-states 100'],
  ]) {
    test(`${status} for ${name}`, () => assert.equal(on(source, flags).status, status));
  }
});

describe('limits of a run', () => {
  test('it stops after 10,000 steps and says so', () => {
    const { stdout, stderr } = on(ENDLESS, '--format summary');
    assert.equal(JSON.parse(stdout).edges, 10_000);
    assert.match(stderr, /stopped at its limit after 10,000 steps/);
  });

  test('--max-states and --timeout change the limit', () => {
    assert.equal(JSON.parse(on(ENDLESS, '--max-states 7').stdout).vertices.length, 7);
    assert.match(on(ENDLESS, '--max-states 4000000000 --timeout 0.1 --format summary').stderr, /stopped at its limit/);
  });
});

describe('input', () => {
  test('a file, - and /dev/stdin give the same graph', () => {
    const file = join(temporaryFolder(), '模型 1.py');
    writeFileSync(file, GREETING);
    const { stdout } = on(GREETING, '-c');
    assert.equal(tessera(['-c', file]).stdout, stdout);
    assert.equal(tessera(['-c', '/dev/stdin'], { input: GREETING }).stdout, stdout);
  });

  test('a byte-order mark and CRLF change nothing', () => {
    const saved = `\ufeff${FAILING.replaceAll('\n', '\r\n')}`;
    assert.deepEqual(summary(saved, '-c').findings, summary(FAILING, '-c').findings);
  });

  test('-D takes a literal, or else a string', () => {
    const { outputs } = summary('def main():\n    sys_write(repr(A), repr(B))\n', '-c -D A=[1,-2] -D B=x=y');
    assert.deepEqual(outputs, ["[1, -2] 'x=y'"]);
  });

  test('--help and --version', () => {
    assert.match(tessera(['--help']).stdout, /^Usage:/);
    assert.match(tessera(['--version']).stdout, /^\d+\.\d+\.\d+\n$/);
  });
});

describe('refusals have status 2, a message and no output', () => {
  const gbk = Buffer.from('# \xc4\xe3\xba\xc3\ndef main(): pass\n', 'latin1');
  for (const [name, attempt, message] of [
    ['no model', () => tessera([]), /Name a model/],
    ['two models', () => tessera(['a.py', 'b.py']), /one model/],
    ['a missing file', () => tessera(['missing.py']), /missing\.py: there is no such file/],
    ['a folder', () => tessera([temporaryFolder()]), /it is a folder/],
    ['an unknown option', () => on(GREETING, '--fast'), /--fast/],
    ['an unknown format', () => on(GREETING, '--format xml'), /json, summary, text, dot, html/],
    ['both modes', () => on(GREETING, '-r -c'), /either/],
    ['-D without a value', () => on(GREETING, '-D N'), /NAME=VALUE/],
    ['-D of a name that is never mentioned', () => on(GREETING, '-D Missing=1'), /Missing/],
    ['a seed that is no number', () => on(GREETING, '--seed x'), /--seed/],
    ['no states', () => on(GREETING, '--max-states 0'), /--max-states/],
    ['a timeout that is no number', () => on(GREETING, '--timeout soon'), /--timeout/],
    ['GBK', () => on(gbk), /not UTF-8/],
    ['UTF-16', () => on(Buffer.from(`\ufeff${GREETING}`, 'utf16le')), /not UTF-8/],
    ['an empty file', () => on(''), /empty/],
    ['a huge file', () => on('#'.repeat(17 << 20)), /too large/],
    ['a syntax error', () => on('def main():\n    x = = 1\n'), /<stdin>, line 2: /],
    ['an escape that is no character', () => on('def main():\n    print("\\U99999999")\n'), /line 2: SyntaxError/],
    ['no main', () => on('x = 1\n'), /main/],
    ['an undefined parameter', () => on(DIGITS), /line 2: .*\bN\b/],
    ['a top level that raises', () => on('1 / 0\ndef main(): pass\n'), /line 1: .*ZeroDivisionError/s],
  ]) {
    test(name, () => {
      const { status, stdout, stderr } = attempt();
      assert.match(stderr, message);
      assert.deepEqual([status, stdout], [2, '']);
    });
  }
});
