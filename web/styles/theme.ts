import { css, unsafeCSS } from 'lit';
import { MONO, PALETTE } from './palette.ts';

const colours = Object.entries(PALETTE).map(([name, pair]) => `--${name}: light-dark(${pair});`);

/** Goes on an outermost component, which sets `color-scheme`. Everything inside inherits it. */
export const themeStyles = css`
  :host {
    ${unsafeCSS(colours.join(''))}
    --sans: -apple-system, 'Segoe UI', Roboto, 'Noto Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif;
    --mono: ${unsafeCSS(MONO)};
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
