import { publicCut, publicFinding, publicUnsupported } from '../api/results.ts';
import { publicPlace } from '../engine/lines.ts';
import type { Session } from '../state/session.ts';
import { verdictOf } from '../state/verdict.ts';

/** Tells the page, through its `<tessera-model>`, of each new verdict and of each move along the trace. */
export function reportEvents(session: Session, model: HTMLElement): void {
  const last = new Map<string, unknown[]>();
  const send = (type: string, identity: unknown[], detail: () => object): void => {
    if (last.get(type)?.every((part, index) => part === identity[index])) return;
    last.set(type, identity);
    model.dispatchEvent(new CustomEvent(type, { detail: detail(), bubbles: true, composed: true }));
  };

  session.addEventListener('change', () => {
    const { machine, problem, stale, loading } = session;
    const verdict = verdictOf(session);
    if (loading) return;
    if (problem?.code === 'unsupported') {
      const unsupported = [
        publicUnsupported({ line: problem.line ?? 1, file: problem.file, message: problem.message, trace: [] }),
      ];
      return send('tessera-verdict', [problem], () => ({
        verdict: 'incomplete',
        states: 0,
        findings: [],
        unsupported,
      }));
    }
    if (problem) {
      const { line, file, message } = problem;
      const error = { ...(line === undefined ? { line } : publicPlace({ line, file })), message };
      return send('tessera-verdict', [problem], () => ({
        verdict: 'error',
        states: 0,
        findings: [],
        unsupported: [],
        error,
      }));
    }
    if (!machine || stale) return;
    const { search, trace } = machine;
    if (search.report && !search.running && !machine.verification.running) {
      const { findings, unsupported, cuts, basis } = machine.conclusion;
      send('tessera-verdict', [search.report], () => ({
        verdict,
        states: (basis?.progress ?? search.progress)?.states,
        findings: findings.map(publicFinding),
        unsupported: unsupported.map(publicUnsupported),
        ...(cuts.length > 0 && { shrunk: cuts.map(publicCut) }),
      }));
    }
    send('tessera-step', [machine, trace.position, trace.current], () => ({
      step: trace.position,
      trace: trace.path.slice(0, trace.position + Number(trace.isStartDropped)),
    }));
  });
}
