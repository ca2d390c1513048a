/** Whether the notes around a widget are light or dark. Sites switch in many ways, so it goes by their colours. */
import type { Theme } from '../state/session.ts';

function ancestorsOf(model: Element): Element[] {
  const parent = model.parentElement ?? (model.getRootNode() as ShadowRoot).host;
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** From 0 to 1, or nothing for a colour that is mostly clear. A canvas reads every notation of CSS. */
function lightnessOf(colour: string): number | undefined {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
  return alpha < 128 ? undefined : (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
}

/** A page that sets no colours of its own leaves it to the system. */
export function themeAround(model: Element): Theme {
  const backgrounds = ancestorsOf(model).map((element) => lightnessOf(getComputedStyle(element).backgroundColor));
  const background = backgrounds.find((lightness) => lightness !== undefined);
  if (background !== undefined) return background < 0.5 ? 'dark' : 'light';
  const { color, colorScheme } = getComputedStyle(model);
  if ((lightnessOf(color) ?? 0) > 0.5) return 'dark';
  return colorScheme === 'normal' ? 'auto' : 'light';
}

/** Calls back whenever those colours may have changed. */
export function watchTheme(model: Element, changed: () => void, signal: AbortSignal): void {
  const ancestors = ancestorsOf(model);
  const observer = new MutationObserver(changed);
  for (const ancestor of ancestors) observer.observe(ancestor, { attributes: true });
  signal.addEventListener('abort', () => observer.disconnect());
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', changed, { signal });
  const onEvent = ({ target }: Event) =>
    (target instanceof HTMLLinkElement || ancestors.includes(target as Element)) && changed();
  for (const type of ['load', 'transitionend']) document.addEventListener(type, onEvent, { capture: true, signal });
}
