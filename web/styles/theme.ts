import { css } from 'lit';

/** Goes on an outermost component, which sets `color-scheme`. Everything inside inherits it. */
export const themeStyles = css`
  :host {
    --surface: light-dark(#ffffff, #131a27);
    --canvas: light-dark(#f7f9fc, #0d131e);
    --raised: light-dark(#eef2f7, #202a3b);
    --line: light-dark(#e0e6ee, #283347);
    --line-strong: light-dark(#bcc7d6, #4a5872);
    --text: light-dark(#0f172a, #e6ebf4);
    --muted: light-dark(#546279, #9eabc0);
    --accent: light-dark(#1d55d8, #82b1ff);
    --highlight: light-dark(#fde68a, #5c4d12);
    --highlight-soft: light-dark(#fefad0, #332e14);
    --bad: light-dark(#b91c1c, #ff9494);
    --bad-soft: light-dark(#fef2f2, #31191f);
    --bad-line: light-dark(#f6adad, #80393f);
    --good: light-dark(#136c36, #6bdc9b);
    --good-soft: light-dark(#f0fdf4, #11291e);
    --good-line: light-dark(#a5e3b9, #27633f);
    --warn: light-dark(#8a4b06, #f3c762);
    --warn-soft: light-dark(#fffbeb, #2b2412);
    --warn-line: light-dark(#f3d682, #6b5720);
    --keyword: light-dark(#7426d6, #c9a5ff);
    --call: light-dark(#0b6b63, #5fd6c4);
    --string: light-dark(#9a3f0b, #f0b487);
    --sans: -apple-system, 'Segoe UI', Roboto, 'Noto Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif;
    --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', 'Liberation Mono', 'Noto Sans CJK SC', monospace;
  }
  .themed {
    background: var(--surface);
    color: var(--text);
    font: 14px/1.45 var(--sans);
    color-scheme: light dark;
  }
  .themed[data-theme='light'] { color-scheme: light; }
  .themed[data-theme='dark'] { color-scheme: dark; }
`;
