import { css } from 'lit';

const COLOURS = 8;

/** Sets `--thread` on an element. The first thread is grey, and the others share the remaining colours. */
export const threadClass = (thread: number): string =>
  `thread-${thread === 0 ? 0 : 1 + ((thread - 1) % (COLOURS - 1))}`;

export const threadStyles = css`
  .thread-0 { --thread: light-dark(#52607a, #a8b5c9); }
  .thread-1 { --thread: light-dark(#1d55d8, #82b1ff); }
  .thread-2 { --thread: light-dark(#b43c09, #ffa066); }
  .thread-3 { --thread: light-dark(#0b7046, #5fd6a0); }
  .thread-4 { --thread: light-dark(#8326cf, #d0a2ff); }
  .thread-5 { --thread: light-dark(#b8165c, #ff94c2); }
  .thread-6 { --thread: light-dark(#0a6a85, #5fd0ec); }
  .thread-7 { --thread: light-dark(#775c00, #e2c55a); }
  .chip {
    display: inline-block;
    padding: 0 5px;
    border-radius: 5px;
    background: var(--thread);
    color: var(--surface);
    font: 700 11.5px/17px var(--mono);
  }
`;
