import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importSource } from '../links/session.js';

const { markPrediction } = await importSource('tasks/prediction.ts');

function faultsOf(outputs, typed) {
  const { missed, impossible } = markPrediction(
    outputs.map((text) => ({ text })),
    typed,
  );
  return [...missed.map(({ text }) => `-${text}`), ...impossible.map((text) => `+${text}`)];
}

test('a list is read as people write it', () => {
  for (const typed of [
    '4, 5, 6 and 8',
    '4, 5, 6, or 8.',
    '4、5、6和8。',
    '４，５，６ 或者 ８',
    '{4, 5, 6, 8}',
    "['4', '5', '6', '8']",
    '4。\n5。\n6\n8',
  ]) {
    assert.deepEqual(faultsOf(['4', '5', '6', '8'], typed), [], typed);
  }
  assert.deepEqual(faultsOf(['4', '5'], '4 and 7.'), ['-5', '+7']);
  assert.deepEqual(faultsOf(['a b\n', 'b a\n'], 'a b。\nb a.'), []);
});

test('what an output contains is not taken for punctuation', () => {
  assert.deepEqual(faultsOf(['and', 'or'], 'and, or'), []);
  assert.deepEqual(faultsOf(['done.', 'done'], 'done.'), ['-done']);
  assert.deepEqual(faultsOf(['[1]', '[2]'], '[1] [2]'), []);
  assert.deepEqual(faultsOf(['和平', '战争'], '和平、战争。'), []);
});
