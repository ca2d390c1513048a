import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { StateId, Step } from '../engine/types.ts';
import { isArrowKey, neighbour } from '../graph/arrow-keys.ts';
import { Camera } from '../graph/camera.ts';
import {
  drawingStyles,
  drawPicture,
  GLYPHS,
  type GraphActions,
  kindOf,
  type Marks,
  marksOf,
} from '../graph/drawing.ts';
import { MOST_STATES } from '../graph/explorer.ts';
import { draw, type Picture } from '../graph/picture.ts';
import type { Machine } from '../state/machine.ts';
import './depths.ts';
import './menu.ts';
import { SessionElement } from './session-element.ts';
import './step-caption.ts';
import { symbolButton } from './symbols.ts';

/** So many steps before the current one count when a trace is put in the middle. */
const WAY_IN_VIEW = 3;

const differ = (a: unknown[], b: unknown[]): boolean =>
  a.length !== b.length || a.some((item, index) => item !== b[index]);

/** The state graph, with pan and zoom. */
@customElement('tessera-graph')
export class GraphView extends SessionElement {
  static override styles = [
    SessionElement.styles,
    drawingStyles,
    css`
      :host { display: flex; flex-direction: column; position: relative; min-height: 0; }
      .frame { flex: 1; width: 100%; min-height: 0; cursor: grab; user-select: none; touch-action: none; }
      :host([compact]) :is(tessera-step-caption, footer) { display: none; }
      :host([yields]) .frame { touch-action: pan-x pan-y; }
      .settled .scene:not(.dragged), .settled .node { transition: transform 0.22s ease-out; }
      .settled .curve, .settled .arrow { transition: d 0.22s ease-out; }
      [role='button'], .link { cursor: pointer; outline: none; }
      .state:hover .box, .more[role]:hover rect { stroke: var(--accent); }
      .link:hover .curve { stroke-width: 3; stroke-opacity: 1; }
      .frame [role='button']:focus-visible > rect:first-of-type { stroke: var(--accent); stroke-width: 4; }
      .far :is(.line, .label, .tag, .more) { display: none; }
      .far .glyph { display: block; }
      .far :is(.box, .curve) { vector-effect: non-scaling-stroke; }
      .far .node.current .box { fill: var(--highlight); }
      .tools { position: absolute; inset: 8px 10px auto; gap: 4px; pointer-events: none; }
      .tools > * { pointer-events: auto; }
      footer { padding: 4px 12px; border-top: 1px solid var(--line); color: var(--muted); font-size: 12px; }
      .legend { gap: 0 12px; }
      .legend b { color: var(--text); }
      .legend .bad b { color: var(--bad); }
    `,
  ];

  /** Leaves the wheel and one-finger drags to the page. */
  @property({ type: Boolean, reflect: true }) yields = false;
  @state() private drawn?: { machine: Machine; picture: Picture };
  @state() private pointed?: Step;
  @query('.frame') private frame!: SVGSVGElement;
  @query('.scene') private scene!: SVGGElement;

  private camera?: Camera;
  private inputs: unknown[] = [];
  private drawing = false;
  /** Focus came by the pointer, not by Tab. */
  private clicked = false;
  /** The state that the user last opened, which must not move. */
  private held?: StateId;
  private framed?: { machine: Machine; current: StateId; openings: number };
  private marked?: { inputs: unknown[]; marks: Marks };

  private readonly actions: GraphActions = {
    point: (step) => Object.assign(this, { pointed: step }),
    select: (id) => this.act(id, ({ explorer }) => explorer.visit(id)),
    follow: (step) => this.act(step.from, ({ explorer }) => explorer.visit(step.from, [step])),
    unfold: (steps) => this.act(steps[0].from, ({ explorer }) => explorer.unfold(steps)),
    expand: (id, offset) => this.act(id, ({ explorer }) => explorer.expand(id, offset)),
  };

  protected override willUpdate(): void {
    if (this.drawn?.machine !== this.session.machine) this.pointed = undefined;
    if (this.drawn && !this.session.machine) this.drawn = undefined;
    void this.redraw();
  }

  protected override render() {
    const { drawn, t } = this;
    return html`
      <svg class="frame" role="group" aria-label=${t.graphHint} @keydown=${this.navigate}
        @pointerdown=${this.noteArrival} @keyup=${this.noteArrival}>
        <g class="scene">
          ${drawn && drawPicture(drawn.picture, this.marks(drawn.machine), drawn.machine.trace.current, t, this.actions)}
        </g>
      </svg>
      ${drawn && this.tools(drawn.machine, drawn.picture)}
      <tessera-step-caption .session=${this.session} .step=${this.pointed}></tessera-step-caption>
      ${drawn && this.footer(drawn.machine, drawn.picture)}`;
  }

  protected override updated(changed: PropertyValues): void {
    this.camera ??= new Camera(this.frame, this.scene, () => this.yields);
    if (!this.drawn) return;
    const { machine, picture } = this.drawn;
    const { current } = machine.trace;
    const node = picture.nodes.get(current);
    if (!node || this.frame.clientWidth === 0 || this.drawing) return;
    const first = this.framed?.machine !== machine;
    // Only a change within one picture is animated. A new one is simply there.
    if (first || changed.has('drawn') || this.framed?.current !== current)
      this.frame.classList.toggle('settled', !first);
    const { steps, position, openings } = machine.trace;
    const way = steps
      .slice(Math.max(0, position - WAY_IN_VIEW), position)
      .flatMap(({ from }) => picture.nodes.get(from) ?? []);
    if (first || this.framed?.openings !== openings) this.camera.open(picture.bounds, node, way);
    else if (this.framed?.current !== current) this.camera.reveal(node, picture.bounds);
    this.framed = { machine, current, openings };
  }

  protected override refocus(): void {
    const state = this.held ?? this.drawn?.machine.trace.current;
    this.scene.querySelector<SVGElement>(`[data-state="${state}"] .state`)?.focus({ preventScroll: true });
  }

  /** One drawing is under way at a time, and the next starts from the newest state of things. */
  private async redraw(): Promise<void> {
    const { session } = this;
    const { machine } = session;
    if (!machine || (this.drawing && this.inputs[0] === machine)) return;
    const { trace, explorer, search } = machine;
    const inputs = [machine, trace.steps, trace.position, explorer.revision, search.revision, session.picks, session.t];
    if (!differ(inputs, this.inputs)) return;
    this.inputs = inputs;
    this.drawing = true;
    const previous = this.drawn?.machine === machine ? this.drawn.picture : undefined;
    const anchors = [this.held, trace.current, this.framed?.current].filter((id) => id !== undefined);
    const picture = await draw(session, machine, previous, anchors);
    if (machine !== session.machine) return;
    this.drawing = false;
    this.drawn = { machine, picture };
    await this.updateComplete;
    if (this.held === anchors[0] && !this.drawing) this.held = undefined;
  }

  private marks({ trace }: Machine): Marks {
    const inputs = [trace.steps, trace.loopStart];
    if (!this.marked || differ(inputs, this.marked.inputs)) this.marked = { inputs, marks: marksOf(trace) };
    return this.marked.marks;
  }

  private act(held: StateId, action: (machine: Machine) => unknown): void {
    const machine = this.drawn?.machine;
    if (!machine) return;
    this.held = held;
    this.pointed = undefined;
    machine.stepper.pause();
    action(machine);
  }

  private tools({ explorer, search }: Machine, { bounds, variables }: Picture) {
    const { session, t } = this;
    const keys = [...variables];
    const pick = ([key, byDefault]: [string, boolean]) => {
      const checked = session.picks[key] ?? byDefault;
      const name =
        key === 'console' || key === 'disk' ? t[key] : html`<code>${key.replace(/^(local|global|field)\./, '')}</code>`;
      return html`<label class="tick">
        <input type="checkbox" .checked=${checked}
          @change=${() => session.set({ picks: { ...session.picks, [key]: !checked } })} />${name}
      </label>`;
    };
    const states = search.hasFullGraph ? search.fullStates : Infinity;
    const tintable =
      !search.tinted && !search.cheap && !search.running && search.hasGraph && search.report?.findings.length;
    return html`<div class="row tools">
      ${keys.length > 0 ? html`<tessera-menu small label=${t.variables}>${keys.map(pick)}</tessera-menu>` : nothing}
      ${
        !explorer.whole && states <= MOST_STATES
          ? html`<button class="small"
        @click=${() => explorer.drawAll()}>${t.drawAll(states)}</button>`
          : nothing
      }
      ${tintable ? html`<button class="small" @click=${() => search.tint()}>${t.tint}</button>` : nothing}
      ${symbolButton('minus', t.zoomOut, () => this.camera?.zoomBy(1 / 1.4), 'small push')}
      ${symbolButton('plus', t.zoomIn, () => this.camera?.zoomBy(1.4), 'small')}
      ${symbolButton('fit', t.fit, () => this.camera?.fit(bounds), 'small')}
    </div>`;
  }

  private footer({ trace }: Machine, { nodes }: Picture) {
    const { t } = this;
    const present = new Set([...nodes.values()].flatMap(({ view }) => [kindOf(view), view.doomed && 'doomed']));
    const legend = (['final', 'unsupported', 'failed', 'stuck', 'doomed'] as const).filter((kind) => present.has(kind));
    return html`<footer class="row">
      <tessera-depths .session=${this.session}></tessera-depths>
      <div class="row legend push">
        ${legend.map(
          (kind) => html`<span
          class=${kind === 'final' || kind === 'unsupported' ? '' : 'bad'}><b>${GLYPHS[kind]}</b> ${t.stateKind[kind]}</span>`,
        )}
        ${trace.loopStart === undefined ? nothing : html`<span>${t.loopLegend}</span>`}
      </div>
    </footer>`;
  }

  private noteArrival(event: Event): void {
    if (!(event instanceof KeyboardEvent)) this.clicked = true;
    else if (event.key === 'Tab') this.clicked = false;
  }

  private navigate(event: KeyboardEvent): void {
    const focused = event.target as SVGElement;
    if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && isArrowKey(event.key))) return;
    if (isArrowKey(event.key)) {
      // After a click the arrows go on stepping, as they do everywhere else.
      if (this.clicked) return;
      const next = neighbour(focused, event.key, this.scene.querySelectorAll<SVGElement>('[role="button"]'));
      next?.focus({ preventScroll: true });
      if (next && this.drawn) this.camera?.revealElement(next, this.drawn.picture.bounds);
    } else if (event.key === 'Enter' || event.key === ' ') {
      focused.dispatchEvent(new MouseEvent('click', { bubbles: true }));
    } else if (event.key === '+' || event.key === '=' || event.key === '-') {
      this.camera?.zoomBy(event.key === '-' ? 1 / 1.4 : 1.4);
    } else {
      return;
    }
    event.preventDefault();
  }
}
