import { css } from 'lit';

/** For rendered Markdown. */
export const proseStyles = css`
  a { color: var(--accent); }
  summary { padding: 3px 0; color: var(--accent); font-weight: 550; cursor: pointer; }
  .prose { font-size: 14.5px; line-height: 1.6; overflow-wrap: anywhere; }
  .prose > :not(:first-child), .prose li + li { margin-top: 8px; }
  .prose :is(h2, h3) { padding-top: 10px; color: inherit; font-size: 16px; letter-spacing: 0; text-transform: none; }
  .prose :is(ul, ol) { padding-inline-start: 20px; list-style: revert; }
  .prose :is(code, samp) { padding: 1px 4px; border-radius: 4px; background: var(--raised); font: 12.5px var(--mono); }
  .prose pre { padding: 8px 10px; border-radius: 7px; background: var(--raised); white-space: pre-wrap; }
  .prose :is(pre, samp) code { padding: 0; }
  .prose table { display: block; overflow-x: auto; font-size: 13px; overflow-wrap: normal; }
  .prose td { vertical-align: top; }
`;
