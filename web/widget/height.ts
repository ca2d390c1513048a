/** A widget's height, which the small script works out too, so that the page does not move when the rest has loaded. */

const LINE = 20;
/** The verdict, the caption, the choices, the step buttons, the bar and the borders. */
const CONTROLS = 201;
const FILE_TABS = 35;
const [TASK, PREDICTION, GOAL_LINE, GOAL_COLUMNS] = [94, 116, 22, 90];
const [LEAST_CODE, LEAST_VIEW] = [88, 300];
/** What a model from `src` is taken to have until it has been fetched. */
export const USUAL_LINES = 20;

type Reader = Pick<Element, 'getAttribute'>;

export const linesIn = (source: string): number => source.trimEnd().split('\n').length;

/** In pixels: all that is above and below the code. */
export function heightAroundCode(model: Reader): number {
  const [task, goal] = [model.getAttribute('task'), model.getAttribute('goal') ?? ''];
  const panel = TASK + Math.ceil(goal.length / GOAL_COLUMNS) * GOAL_LINE + (task === 'predict' ? PREDICTION : 0);
  return CONTROLS + (task === null ? 0 : panel);
}

/** In pixels, given room. The editor has an empty last line, under which its scroll bar can lie. */
export function neededHeight(model: Reader, lines: number, hasView: boolean): number {
  const code = (lines + 1) * LINE + 8 + (model.getAttribute('files') === null ? 0 : FILE_TABS);
  return heightAroundCode(model) + Math.max(code, hasView ? LEAST_VIEW : LEAST_CODE);
}

/** Gives `.sized` its `--height`, from `--needed`. On a phone, a view goes `--below` the rest. */
export const SIZED = `
  .sized {
    --height: var(--tessera-height, min(var(--needed), var(--slide-room, max(380px, 100svh - 44px))));
    --below: 0px;
  }
  @container (max-width: 560px) { .sized.open { --below: var(--tessera-below, ${LEAST_VIEW}px); } }`;

/** Keeps a widget on a reveal.js slide within what the rest of the slide leaves. Gives the way to stop. */
export function fitToSlide(model: HTMLElement): () => void {
  const slide = model.closest<HTMLElement>('.reveal .slides section');
  const deck = slide?.closest<HTMLElement>('.slides');
  if (!slide || !deck) return () => {};
  const fit = (): void => {
    const widgets = [...slide.querySelectorAll<HTMLElement>('tessera-model')];
    const rest = widgets.reduce((height, widget) => height - widget.offsetHeight, slide.offsetHeight);
    if (model.offsetHeight === 0) return;
    model.style.setProperty(
      '--slide-room',
      `${Math.max(CONTROLS + LEAST_CODE, (deck.offsetHeight - rest) / widgets.length)}px`,
    );
    // The deck centres its slides whenever the window is resized.
    dispatchEvent(new Event('resize'));
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(slide);
  return () => observer.disconnect();
}
