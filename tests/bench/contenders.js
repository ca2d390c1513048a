// Each contender measures a row once and gives { seconds, states, edges, bytes?, outputs? }.
// All leave out the start of their process and the printing of the graph.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { check } from '../../dist/lib/node.js';
import { cli, dist, serveFolder, temporaryFolder } from '../support.js';
import { pairs } from './rows.js';

const WARM_UP_MS = 500;

/** A release's command line in a new process, so the engine starts cold. */
const commandLine = (name, path, takes) => ({
  name,
  takes,
  measure(row) {
    const args = ['--check', row.file, '--format', 'summary', ...pairs(row).map((pair) => `-D${pair}`)];
    const { stdout, stderr } = spawnSync(process.execPath, [path, ...args], { encoding: 'utf8', maxBuffer: 2 ** 29 });
    if (!stdout) throw new Error(stderr);
    const summary = JSON.parse(stdout);
    return { ...summary, outputs: summary.output_count };
  },
});

export const node = commandLine('Node', cli, () => true);

/** `path` is that of an earlier release's cli.js. */
export const baseline = (path) => commandLine('Baseline', path, (row) => row.baseline);

/** The API in this process, once V8 has optimised the engine, as in a page that checks as you type. */
export const warm = {
  name: 'Node, warm',
  takes: (row) => row.warm,
  async measure(row) {
    const source = readFileSync(row.file, 'utf8');
    const once = () => check(source, { define: row.define });
    for (const until = performance.now() + WARM_UP_MS; performance.now() < until; ) await once();
    const started = performance.now();
    const { states, edges } = await once();
    return { states, edges, seconds: (performance.now() - started) / 1000 };
  },
};

/** The API in a worker of a new tab. */
export async function startChromium() {
  const server = await serveFolder(dist, { pages: { '/': '<!doctype html><title>Benchmark</title>' } });
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const script = `
    import { check, step } from '${server.url}lib/browser.js';
    onmessage = async ({ data: { source, define } }) => {
      try {
        await step('def main(): pass', []);
        const started = performance.now();
        const { states, edges, outputCount } = await check(source, { define });
        postMessage({ states, edges, outputs: outputCount, seconds: (performance.now() - started) / 1000 });
      } catch (error) {
        reportError(error);
      }
    };`;
  const inWorker = ({ script, job }) =>
    new Promise((resolve, reject) => {
      const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
      const worker = new Worker(url, { type: 'module' });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage(job);
    });
  return {
    name: 'Chromium',
    takes: () => true,
    async measure(row) {
      const page = await browser.newPage();
      await page.goto(server.url);
      const job = { source: readFileSync(row.file, 'utf8'), define: row.define };
      return page.evaluate(inWorker, { script, job }).finally(() => page.close());
    },
    stop: () => Promise.all([browser.close(), server.close()]),
  };
}

/** SPIN's depth-first search alone, with nothing reduced and the verifier already compiled. */
export function spin() {
  const folders = new Map();
  function verifier(row) {
    if (!folders.has(row)) {
      const cwd = temporaryFolder();
      const twin = row.file.replace(/\.py$/, '.pml');
      execFileSync('spin', [...pairs(row).map((pair) => `-D${pair}`), '-o1', '-o2', '-o3', '-a', twin], { cwd });
      const flags = ['-O2', '-w', '-DSAFETY', '-DNOREDUCE', '-DNOFAIR', '-DNOBOUNDCHECK'];
      execFileSync('cc', [...flags, '-o', 'pan', 'pan.c'], { cwd });
      folders.set(row, cwd);
    }
    return folders.get(row);
  }
  return {
    name: 'SPIN',
    takes: (row) => row.spin,
    measure(row) {
      const args = ['-E', `-w${row.spin.table}`, `-m${row.spin.depth}`];
      const { stdout } = spawnSync('./pan', args, { cwd: verifier(row), encoding: 'utf8' });
      const figure = (pattern) => Number(pattern.exec(stdout)[1]);
      // A twin leaves out the states before the threads exist. SPIN counts the first state as a transition.
      const before = Number(row.define.T) + 1;
      return {
        states: figure(/(\S+) states, stored/) + before,
        edges: figure(/(\S+) transitions \(=/) - 1 + before,
        seconds: figure(/elapsed time (\S+) seconds/),
        bytes: figure(/(\S+)\s+total actual memory/) * 2 ** 20,
      };
    },
  };
}

const TIME_MOSAIC = `
import json, runpy, sys, time
Mosaic = runpy.run_path(sys.argv[1])['Mosaic']
source = sys.stdin.read()
started = time.perf_counter()
graph = Mosaic(source).check()
seconds = time.perf_counter() - started
print(json.dumps({'seconds': seconds, 'states': len(graph['vertices']), 'edges': len(graph['edges'])}))
`;

export function mosaic(path) {
  return {
    name: 'MOSAIC',
    takes: (row) => row.mosaic,
    measure(row) {
      const input = [...pairs(row), readFileSync(row.file, 'utf8')].join('\n');
      return JSON.parse(execFileSync('python3', ['-c', TIME_MOSAIC, path], { input }));
    },
  };
}
