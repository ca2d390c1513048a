// A model as people really save and paste it.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { check } from '../../dist/lib/node.js';

const CLEAN = `# 两个线程 🧵
def 问候(名字):
    text = """你好
""" + 名字
    for letter in 名字:
        sys_write(letter)
        sys_sched()
    assert len(text) == 4 + \\
        0, '太长'

def main():
    sys_spawn(问候, '🙂')
    sys_spawn(问候, sys_choose(['甲', '乙丙']))
`;

const indents = (unit) => CLEAN.replace(/^( {4})+/gm, (spaces) => unit.repeat(spaces.length / 4));
const pasted = (margin) => CLEAN.replace(/^(?=.)/gm, margin);

describe('gives the same result as a clean file', () => {
  for (const [name, saved] of Object.entries({
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    CR: CLEAN.replaceAll('\n', '\r'),
    'a byte-order mark': `\ufeff${CLEAN}`,
    tabs: indents('\t'),
    'two-space indents': indents('  '),
    'no final newline': CLEAN.trimEnd(),
    'trailing blank lines': `${CLEAN}\n   \n\t\n`,
    'every line indented': pasted('    '),
    'every line indented by a tab, with CRLF and a mark': `\ufeff${pasted('\t').replaceAll('\n', '\r\n')}`,
    'a name in full-width letters, which Python normalises': CLEAN.replace('len(text)', 'len(ｔｅｘｔ)'),
  })) {
    test(name, async () => {
      const clean = await check(CLEAN);
      assert.deepEqual([clean.outputs, clean.findings[0].line], [['甲🙂', '🙂甲'], 8]);
      assert.deepEqual(await check(saved), clean);
    });
  }
});

describe('a character that only looks right is named, with its line', () => {
  for (const [from, to, line, message] of [
    ['    sys_sched', '\u00a0   sys_sched', 7, /non-breaking space.*U\+00A0/],
    ['def main', 'def\u3000main', 11, /full-width space.*U\+3000/],
    ['main():', 'main()：', 11, /'：'.*Use : instead/],
    ['(letter)', '（letter)', 6, /'（'.*Use \( instead/],
    ["问候, '🙂'", "问候，'🙂'", 12, /'，'.*Use , instead/],
    ["'甲'", '‘甲’', 13, /curly quote '‘'/],
    ["'太长'", '“太长”', 9, /curly quote '“'/],
  ]) {
    test(to.trim(), () => assert.rejects(check(CLEAN.replace(from, to)), { line, message }));
  }

  test('but is left alone in strings and comments', async () => {
    const { outputs } = await check("def main():  # 注释：“好”\n    sys_write('“好”，\u3000')");
    assert.deepEqual(outputs, ['“好”，\u3000']);
  });
});
