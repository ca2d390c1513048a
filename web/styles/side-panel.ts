import { css, unsafeCSS } from 'lit';

export const NARROW = '(max-width: 799px)';

/** An `aside` beside the playground, or above it on a phone. */
export const sidePanelStyles = css`
  aside {
    position: sticky;
    top: 0;
    width: var(--panel-width, clamp(320px, 26vw, 440px));
    height: 100dvh;
    padding: 0 16px 24px;
    overflow-y: auto;
    border-right: 1px solid var(--line-strong);
  }
  .title { margin-bottom: 10px; color: inherit; font-size: 20px; letter-spacing: 0; text-transform: none; outline: none; }
  @media ${unsafeCSS(NARROW)} {
    aside { position: static; width: auto; height: auto; border-bottom: 1px solid var(--line-strong); overflow: visible; }
  }
`;
