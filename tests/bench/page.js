// How quickly the built page answers, in Chromium. Each figure stands beside its target.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { which } from '../../scripts/shell.js';
import { dist, root, serveFolder } from '../support.js';

const LOST_UPDATE = readFileSync(join(root, 'tests/bench/models/lost-update.py'), 'utf8');
const ENDLESS = `def count():
    for n in range(10**9):
        heap.last = n
        sys_sched()

def main():
    sys_spawn(count)
    sys_spawn(count)
`;
// A grid of interleavings has no chain to fold, and two edges for each state.
const GRID = ENDLESS.replace('10**9', '11').replace('heap.last = n', 'heap.busy = True');

/** Runs in the page: finds elements through shadow roots, and times a click until its result is painted. */
function instrument() {
  window.part = (...path) =>
    path.reduce(
      (parent, selector) => parent?.shadowRoot.querySelector(selector),
      document.querySelector('tessera-playground'),
    );
  window.session = () => window.part().session;
  window.timeClick = async (button, done) => {
    const frame = () => new Promise(requestAnimationFrame);
    const start = performance.now();
    button.click();
    do await frame();
    while (!done());
    // A task queued from a frame's callback runs after that frame is painted.
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - start;
  };
}

const open = (page, source, defines = {}) =>
  page.evaluate((snapshot) => session().open(snapshot), { source, defines, view: 'graph', options: { reduce: 'off' } });

async function longestTask(page) {
  await open(page, LOST_UPDATE, { N: '5', T: '3' });
  return page.evaluate(async () => {
    // Chromium's own long-task entries start at 50 ms, so the gaps between timer ticks are measured.
    let [last, longest] = [performance.now(), 0];
    const ticking = setInterval(() => {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    });
    await timeClick(part('tessera-toolbar', '.primary'), () => session().machine.search.status === 'complete');
    await new Promise((settled) => setTimeout(settled, 500));
    clearInterval(ticking);
    if (session().machine.search.progress.states < 1e6) throw new Error('fewer than a million states');
    return [longest];
  });
}

async function stepTimes(page, view) {
  await open(page, ENDLESS);
  return page.evaluate(async (shown) => {
    session().set({ view: shown });
    await session().run();
    const { trace } = session().machine;
    if (trace.steps.length !== 10_000) throw new Error('the trace is not 10,000 steps long');
    await trace.goTo(5000);
    await new Promise((settled) => setTimeout(settled, 500));
    const times = [];
    const current = () =>
      shown === 'graph'
        ? part('tessera-views', 'tessera-graph', `.node.current[data-state="${trace.current}"]`)
        : part('tessera-views', 'tessera-timeline', '.step.current .number')?.textContent === String(trace.position);
    for (let position = 5001; position <= 5040; position++) {
      const done = () => trace.position === position && trace.moment.view.id === trace.current && current();
      times.push(await timeClick(part('tessera-scrubber', '[aria-label="Step forward"]'), done));
      await new Promise((rested) => setTimeout(rested, 100));
    }
    return times;
  }, view);
}

async function drawTime(page) {
  await open(page, GRID);
  const button = await page.getByRole('button', { name: 'Draw all' }).elementHandle();
  return button.evaluate(async (drawAll) => {
    const drawn = () => part('tessera-views', 'tessera-graph').shadowRoot.querySelectorAll('.node').length;
    const time = await timeClick(drawAll, () => drawn() > 100);
    if (drawn() < 300) throw new Error(`only ${drawn()} nodes were drawn`);
    return [time];
  });
}

async function stopTime(page) {
  await open(page, LOST_UPDATE, { N: '3', T: '5' });
  return page.evaluate(async () => {
    const button = part('tessera-toolbar', '.primary');
    await timeClick(button, () => session().machine.search.progress.states > 1e6);
    return [await timeClick(button, () => part('tessera-verdict', '.banner').textContent.includes('stopped'))];
  });
}

const MEASURES = [
  ['Longest main-thread pause while a million states are checked', 100, longestTask],
  ['A step on a 10,000-step trace, graph showing', 50, (page) => stepTimes(page, 'graph')],
  ['A step on a 10,000-step trace, timeline showing', 50, (page) => stepTimes(page, 'timeline')],
  ['300 nodes fetched, laid out and drawn', 500, drawTime],
  ['Stop, a million states into a search', 200, stopTime],
];

/** A Markdown table of the figures. */
export async function measurePage(rounds) {
  const server = await serveFolder(join(dist, 'site'));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? which('chromium') });
  try {
    const viewport = { width: 1440, height: 860 };
    const page = await browser.newPage({ viewport, locale: 'en-US', serviceWorkers: 'block' });
    await page.addInitScript(instrument);
    await page.goto(server.url);
    await page.locator('.node.current').waitFor();
    const lines = [`| The page, in Chromium ${browser.version()} | Median | Worst | Target |`, '|---|---|---|---|'];
    for (const [name, target, measure] of MEASURES) {
      const times = [];
      for (let round = 0; round < rounds; round++) times.push(...(await measure(page)));
      times.sort((a, b) => a - b);
      const figures = [times[times.length >> 1], times.at(-1), target].map((time) => `${Math.round(time)} ms`);
      lines.push(`| ${name} | ${figures.join(' | ')} |`);
    }
    return lines.join('\n');
  } finally {
    await browser.close();
    await server.close();
  }
}
