// Real hosts for the widget: a built MkDocs Material site, and a reveal.js deck.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MKDOCS } from '../../../scripts/setup.js';
import { root, temporaryFolder } from '../../support.js';
import { linkTo, test as withSite } from './fixtures.js';

const configuration = (url, script) => `site_name: Notes
site_url: ${url}
extra_javascript: ['${script}']
markdown_extensions: [pymdownx.highlight, pymdownx.superfences]
theme:
  name: material
  font: false
  features: [navigation.instant, content.code.copy]
  palette:
    - { scheme: default, toggle: { icon: material/brightness-7, name: Dark } }
    - { scheme: slate, toggle: { icon: material/brightness-4, name: Light } }
`;

const deckOf = (slides, script, theme) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Slides</title>
<link rel="stylesheet" href="reveal.css"><link rel="stylesheet" href="theme/${theme}.css">
<div class="reveal"><div class="slides">${slides}</div></div>
<script src="reveal.js"></script><script src="plugin/markdown.js"></script><script src="plugin/highlight.js"></script>
<script src="${script}" defer></script>
<script>Reveal.initialize({ transition: 'none', plugins: [RevealMarkdown, RevealHighlight] })</script>`;

export const test = withSite.extend({
  /** What Embed writes for a snapshot. */
  embed: ({ app, page, site }, use) =>
    use(async (snapshot) => {
      await page.goto('about:blank');
      await app.visit(site + linkTo(snapshot));
      await app.press('Embed');
      const [tag, iframe] = [page.getByLabel('For a web page'), page.getByLabel('For a site that removes scripts')];
      return { tag: await tag.inputValue(), iframe: await iframe.inputValue() };
    }),
  /** Builds these files of `docs/`, and gives the site's address. */
  mkdocs: ({ serve, site }, use) =>
    use(async (files) => {
      const folder = temporaryFolder();
      for (const name of ['docs', 'site']) mkdirSync(join(folder, name));
      const { url } = await serve(join(folder, 'site'));
      writeFileSync(join(folder, 'mkdocs.yml'), configuration(url, `${site}widget.js?fences`));
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, 'docs', name), text);
      execFileSync(MKDOCS, ['build', '--quiet'], { cwd: folder, stdio: 'pipe' });
      return url;
    }),
  reveal: ({ page, serve, site }, use) =>
    use(async (slides, theme = 'black') => {
      const pages = { '/': deckOf(slides, `${site}widget.js?fences`, theme) };
      await page.goto((await serve(join(root, 'node_modules/reveal.js/dist'), { pages })).url);
    }),
});
