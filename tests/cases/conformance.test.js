import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { check } from '../../dist/lib/node.js';
import { assertReductionAgrees, assertReplays } from '../node/replay.js';
import { tessera } from '../support.js';
import { byCodePoint, digest, graphDigests, parseExactly } from './digest.js';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

function assertGraph(file, define, { states: [least, most], ...digests }) {
  const { stdout, stderr } = tessera(['--check', file, ...define.flatMap((pair) => ['-D', pair])]);
  assert.ok(stdout, stderr);
  const graph = parseExactly(stdout);
  const count = graph.vertices.length;
  assert.ok(least <= count && count <= most, `${count} states, expected ${least} to ${most}`);
  assert.equal(new Set(graph.vertices.map((vertex) => vertex.hashcode)).size, count, 'hashcodes are distinct');
  assert.deepEqual(graphDigests(graph), digests);
}

function assertFindings(findings, expected) {
  const kinds = (list) => new Set(list.map((finding) => finding.kind));
  assert.deepEqual(kinds(findings), kinds(expected));
  const found = findings.map(({ kind, line, trace }) => ({ kind, line, steps: trace.length }));
  for (const wanted of expected) {
    const fits = (finding) => Object.keys(wanted).every((key) => finding[key] === wanted[key]);
    assert.ok(found.some(fits), `${JSON.stringify(wanted)} is not among ${JSON.stringify(found)}`);
  }
}

for (const [name, answer] of Object.entries(JSON.parse(readFileSync(here('cases.json'), 'utf8')))) {
  const { file, define = [], maxStates, complete = true, graph, outputs, findings } = answer;
  describe(name, () => {
    if (graph) test('graph', () => assertGraph(here(file), define, graph));

    test('outputs, findings and traces', async () => {
      const source = readFileSync(here(file), 'utf8');
      const options = { define: Object.fromEntries(define.map((pair) => pair.split('='))), maxStates };
      const result = await check(source, options);
      assert.equal(result.complete, complete);
      if (typeof outputs === 'string') assert.equal(digest(result.outputs), outputs);
      else if (outputs) assert.deepEqual(result.outputs, outputs.toSorted(byCodePoint));
      if (findings) assertFindings(result.findings, findings);
      for (const finding of result.findings) await assertReplays(source, finding, options);
      if (complete) await assertReductionAgrees(source, result, options);
    });
  });
}
