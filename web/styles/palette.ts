/** The colours, light and dark. Each is a CSS variable of its name. */
export const PALETTE: Record<string, [string, string]> = {
  surface: ['#ffffff', '#131a27'],
  canvas: ['#f7f9fc', '#0d131e'],
  raised: ['#eef2f7', '#202a3b'],
  line: ['#e0e6ee', '#283347'],
  'line-strong': ['#bcc7d6', '#4a5872'],
  text: ['#0f172a', '#e6ebf4'],
  muted: ['#546279', '#9eabc0'],
  accent: ['#1d55d8', '#82b1ff'],
  highlight: ['#fde68a', '#5c4d12'],
  'highlight-soft': ['#fefad0', '#332e14'],
  bad: ['#b91c1c', '#ff9494'],
  'bad-soft': ['#fef2f2', '#31191f'],
  'bad-line': ['#f6adad', '#80393f'],
  good: ['#136c36', '#6bdc9b'],
  'good-soft': ['#f0fdf4', '#11291e'],
  'good-line': ['#a5e3b9', '#27633f'],
  warn: ['#8a4b06', '#f3c762'],
  'warn-soft': ['#fffbeb', '#2b2412'],
  'warn-line': ['#f3d682', '#6b5720'],
  keyword: ['#7426d6', '#c9a5ff'],
  call: ['#0b6b63', '#5fd6c4'],
  string: ['#9a3f0b', '#f0b487'],
  loop: ['#d9a406', '#e2c55a'],
  'thread-0': ['#52607a', '#a8b5c9'],
  'thread-1': ['#1d55d8', '#82b1ff'],
  'thread-2': ['#b43c09', '#ffa066'],
  'thread-3': ['#0b7046', '#5fd6a0'],
  'thread-4': ['#8326cf', '#d0a2ff'],
  'thread-5': ['#b8165c', '#ff94c2'],
  'thread-6': ['#0a6a85', '#5fd0ec'],
  'thread-7': ['#775c00', '#e2c55a'],
};

export const MONO =
  "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', 'Liberation Mono', 'Noto Sans CJK SC', monospace";

export const THREAD_COLOURS = 8;

/** The name of its colour. The first thread is grey, and the others share the rest. */
export const threadClass = (thread: number): string =>
  `thread-${thread === 0 ? 0 : 1 + ((thread - 1) % (THREAD_COLOURS - 1))}`;
