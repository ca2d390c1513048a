import { example, expect, test } from './playground.js';

/** The element names and the text of an SVG file, as the browser parses it. */
const parseSvg = (page, content) =>
  page.evaluate((text) => {
    const { documentElement } = new DOMParser().parseFromString(text, 'image/svg+xml');
    const tags = new Set([...documentElement.querySelectorAll('*')].map((element) => element.localName));
    return { root: documentElement.localName, tags: [...tags], text: documentElement.textContent };
  }, String(content));

const DRAWING_TAGS = ['g', 'rect', 'path', 'circle', 'text', 'tspan', 'title'];

test('the graph and the timeline export as SVG and PNG', async ({ app, page }) => {
  await app.press('Show me');
  await app.expectStep(7, 7);
  for (const [view, words] of [
    ['Graph', 'total=1'],
    ['Timeline', 'heap.total = seen + 1'],
  ]) {
    const svg = await app.export(`${view} as SVG`);
    expect(svg.name).toBe(`lost-update-${view.toLowerCase()}.svg`);
    expect(String(svg.content)).not.toContain('var(');
    expect((await parseSvg(page, svg.content)).text).toContain(words);
    const png = (await app.export(`${view} as PNG`)).content;
    expect(png.toString('latin1', 1, 4)).toBe('PNG');
    expect(png.readUInt32BE(16)).toBe(Math.ceil(2 * Number(String(svg.content).match(/ width="([\d.]+)"/)[1])));
  }
});

test('the graph exports as DOT and as MOSAIC’s JSON, and so does a trace', async ({ app }) => {
  const states = Number((await app.banner.textContent()).match(/(\d+) states/)[1]);
  const graph = JSON.parse((await app.export('All states as JSON (MOSAIC)')).content);
  expect([graph.source, graph.vertices.length]).toEqual([example('lost-update'), states]);
  const dot = String((await app.export('All states as DOT')).content);
  expect(dot).toMatch(/^digraph/);
  expect(dot.match(/ -> /g)).toHaveLength(graph.edges.length);
  await app.choose('main', 'spawn t2');
  const trace = JSON.parse((await app.export('This trace as JSON (MOSAIC)')).content);
  expect(trace.edges.map(([, , label]) => label)).toEqual(['main', 'spawn']);
});

test('markup in a model, a variable, a label or an output stays text', async ({ app, page }) => {
  const markup = '<img src=x id="evil">';
  await app.load(
    `# </text><script>window.ran = 1</script>
MARKUP = '${markup}'
def main():
    heap.v = MARKUP
    mine = sys_choose([MARKUP, '\\x00]]>&'])
    sys_bwrite(MARKUP, MARKUP)
    sys_write(mine)
    assert sys_choose([0, 1]), MARKUP
`,
    'findings',
  );
  await expect(app.banner).toContainText(markup);
  await app.press('Show me');
  await expect(app.inspector).toContainText(markup);
  const inert = () => expect(page.locator('#evil, img, tessera-playground script')).toHaveCount(0);
  for (const view of ['Graph', 'Timeline', 'Outputs', 'Profile']) {
    await app.tab(view);
    await expect(page.getByRole('tabpanel')).toContainText('<img src=x');
    await inert();
  }
  await app.press('This trace');
  await expect(page.locator('.log')).toContainText('<img src=x');
  await inert();

  for (const view of ['Graph', 'Timeline']) {
    const { root, tags, text } = await parseSvg(page, (await app.export(`${view} as SVG`)).content);
    expect([root, tags.filter((tag) => !DRAWING_TAGS.includes(tag))]).toEqual(['svg', []]);
    expect(text).toContain('<img src=x');
    expect((await app.export(`${view} as PNG`)).content.toString('latin1', 1, 4)).toBe('PNG');
  }
  const { vertices } = JSON.parse((await app.export('All states as JSON (MOSAIC)')).content);
  expect(vertices.map(({ stdout }) => stdout)).toContain(markup);
  const dot = String((await app.export('All states as DOT')).content);
  expect(dot).toContain('<img');
  expect(dot.replace(/"(\\.|[^"\\])*"/g, '')).not.toMatch(/img|evil/);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});
