import { css, unsafeCSS } from 'lit';
import { THREAD_COLOURS } from './palette.ts';

const classes = Array.from({ length: THREAD_COLOURS }, (_, it) => `.thread-${it} { --thread: var(--thread-${it}); }`);

/** A thread's class sets `--thread` on an element. */
export const threadStyles = css`
  ${unsafeCSS(classes.join(''))}
  .chip {
    display: inline-block;
    padding: 0 5px;
    border-radius: 5px;
    background: var(--thread);
    color: var(--surface);
    font: 700 11.5px/17px var(--mono);
  }
`;
