import { css } from 'lit';

/** What every component starts from. */
export const controlStyles = css`
  *, *::before, *::after { box-sizing: border-box; }
  [hidden] { display: none !important; }
  * { scrollbar-width: thin; scrollbar-color: var(--line-strong) transparent; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
  h2, h3, p, ul, ol, pre { margin: 0; padding: 0; }
  ul, ol { list-style: none; }
  h2, .heading {
    color: var(--muted);
    font-size: 11.5px;
    font-weight: 650;
    letter-spacing: 0.04em;
    text-transform: uppercase;
  }
  code, pre, .mono { font: 12.5px/1.5 var(--mono); }
  .muted { color: var(--muted); }
  .bad { color: var(--bad); }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px; }
  .push { margin-inline-start: auto; }
  .empty { padding: 28px 20px; color: var(--muted); text-align: center; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }

  button, input, select, textarea {
    min-height: 32px;
    border: 1px solid var(--line-strong);
    border-radius: 7px;
    background: var(--surface);
    color: inherit;
    font: inherit;
  }
  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    padding: 0 11px;
    white-space: nowrap;
    cursor: pointer;
    touch-action: manipulation;
  }
  button:hover { background: var(--raised); }
  button:disabled, button[aria-disabled='true'] { opacity: 0.45; cursor: default; }
  button.primary { border-color: var(--text); background: var(--text); color: var(--surface); font-weight: 550; }
  button.primary:hover { opacity: 0.88; }
  button.quiet { border-color: transparent; background: none; }
  button.quiet:hover { background: var(--raised); }
  button.small { min-height: 26px; padding: 0 8px; font-size: 13px; }
  button.icon { width: 32px; padding: 0; flex: none; }
  button.icon.small { width: 26px; }
  button.item {
    display: flex;
    justify-content: start;
    width: 100%;
    border: none;
    padding: 4px 10px;
    text-align: start;
    white-space: normal;
  }
  button.item[aria-current='true'] { background: var(--raised); font-weight: 600; }
  input { min-width: 0; padding: 0 8px; }
  textarea { padding: 6px 8px; }
  ::placeholder { color: var(--muted); opacity: 1; }
  input[type='checkbox'] {
    min-height: 0;
    width: 16px;
    height: 16px;
    margin: 0;
    accent-color: var(--accent);
    flex: none;
  }
  input[aria-invalid='true'] { border-color: var(--bad); box-shadow: 0 0 0 1px var(--bad); }
  label.tick { display: flex; align-items: center; gap: 8px; padding: 5px 10px; }
  svg.symbol {
    width: 16px;
    height: 16px;
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.7;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  .pager { justify-content: center; margin-top: 8px; }
  .pager input { min-height: 26px; text-align: center; }
  table { width: 100%; border-collapse: collapse; }
  th { color: var(--muted); font-size: 12px; font-weight: 600; text-align: start; }
  th, td { padding: 4px 8px; border-bottom: 1px solid var(--line); }
  .number { text-align: end; font-variant-numeric: tabular-nums; white-space: nowrap; }
  .bar {
    background: linear-gradient(to right, color-mix(in srgb, var(--bar, var(--accent)) 20%, transparent) var(--share), transparent 0);
  }

  @media (pointer: coarse) {
    button, input { min-height: 38px; }
    button.small { min-height: 32px; }
    button.icon.small { width: 32px; }
  }
  @media (prefers-reduced-motion: reduce) {
    * { animation: none !important; transition: none !important; }
  }
`;
