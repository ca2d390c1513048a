// Files, buffers and power loss, on the command line and in the API.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, step } from '../../dist/lib/node.js';
import { among } from '../support.js';
import { SAVING } from './models.js';

const outputsOf = ({ stdout }) => JSON.parse(stdout).outputs;

test('--file puts a copy in the directory, and the real one stays as it was', () => {
  const source = "print(open('data/in.txt').read(), open('far.txt').read())\nopen('data/in.txt', 'w').write('x')\n";
  const cli = among({ 'app/main.py': source, 'app/data/in.txt': '你好', 'far.txt': 'far' });
  const words = '-c --format summary app/main.py --file app/data/in.txt --file far.txt';
  assert.deepEqual([cli(words), cli(words)].map(outputsOf), [['你好 far\n'], ['你好 far\n']]);
  assert.match(cli('verify app/main.py').stdout, /FileNotFoundError.*--file/s);
  assert.equal(cli('app/main.py --file missing').status, 2);
});

test('a file that an exec names is found beside the main one', () => {
  const cli = among({ 'main.py': "import os\nos.execl('child.py', 'child')\n", 'child.py': "print('child')\n" });
  assert.deepEqual(outputsOf(cli('-c --format summary main.py')), ['child\n']);
});

test('fork copies what a pipe has buffered', async () => {
  const source = "import os\nprint('a')\nif os.fork():\n    os.wait()\n";
  assert.deepEqual((await check(source, { stdout: 'tty' })).outputs, ['a\n']);
  assert.deepEqual(outputsOf(among({ 'a.py': source })('-c --format summary --stdout pipe a.py')), ['a\na\n']);
});

test('a finding says what the power loss kept and lost', async () => {
  const { findings } = await check(SAVING);
  assert.match(findings[0].message, /kept .*the renaming of new to saved.*lost .*new/);
  assert.deepEqual(Object.keys((await step(SAVING, findings[0].trace)).files), ['saved']);
});

test('a recover() that reads what main() assigned gets a warning', () => {
  const source =
    'done = False\ndef main():\n    global done\n    done = True\n    sys_sync()\ndef recover():\n    assert not done\n';
  assert.match(among({ 'a.py': source })('verify a.py --crashes 1').stdout, /recover\(\) reads done/);
});
