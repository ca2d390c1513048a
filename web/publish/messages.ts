/** The texts of links, embedding and the widget. */
import { translated } from '../i18n/translated.ts';
import { type LinkError, MAX_LINK_MB } from './link.ts';

const en = {
  share: 'Share',
  link: 'Link',
  linkHelp: 'It holds the model and opens on this step. Nothing is uploaded.',
  embed: 'Embed',
  widgetSnippet: 'For a web page',
  iframeSnippet: 'For a site that removes scripts',
  copy: 'Copy',
  copied: 'Copied',
  exportHtml: 'HTML: the playground with this model and trace',
  exportFailed: (reason: string) => `The HTML file could not be made: ${reason}`,
  update: 'Update Tessera',
  updateHelp: 'A new version is ready. Your drafts are kept.',
  linkProblem: {
    damaged: 'This link is damaged, perhaps cut short when it was copied. Ask for the whole link.',
    large: `A link holds at most ${MAX_LINK_MB} MB of model and trace, and this is more.`,
    newer: 'This link comes from a newer version of Tessera. Update Tessera and open it again.',
  } satisfies Record<LinkError['reason'], string>,
  reset: 'Reset',
  openInPlayground: 'Open in the playground',
  unreadable: (src: string, reason: string) => `${src} could not be loaded: ${reason}`,
  badAttribute: (name: string, example: string) => `The attribute ${name} should look like ${name}="${example}".`,
  markupInSource: 'Part of this model was read as HTML. Put it in <script type="text/python">, or write < as &lt;.',
};

const zh: typeof en = {
  share: '分享',
  link: '链接',
  linkHelp: '链接包含模型，打开后正好停在这一步。不会上传任何内容。',
  embed: '嵌入',
  widgetSnippet: '用于网页',
  iframeSnippet: '用于会过滤脚本的网站',
  copy: '复制',
  copied: '已复制',
  exportHtml: 'HTML：含当前模型和轨迹的完整页面',
  exportFailed: (reason) => `无法生成 HTML 文件：${reason}`,
  update: '更新 Tessera',
  updateHelp: '新版本已就绪，草稿会保留。',
  linkProblem: {
    damaged: '链接已损坏，可能在复制时被截断了。请索取完整的链接。',
    large: `链接最多容纳 ${MAX_LINK_MB} MB 的模型和轨迹，当前内容超出了上限。`,
    newer: '此链接来自更新版本的 Tessera。请更新后重新打开。',
  },
  reset: '重置',
  openInPlayground: '在完整页面中打开',
  unreadable: (src, reason) => `无法加载 ${src}：${reason}`,
  badAttribute: (name, example) => `属性 ${name} 应形如 ${name}="${example}"。`,
  markupInSource: '模型的一部分被当成了 HTML。请把它放进 <script type="text/python">，或把 < 写成 &lt;。',
};

export const publishing = translated({ en, zh });
