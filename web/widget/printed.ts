import type { Session } from '../state/session.ts';
import { verdictOf } from '../state/verdict.ts';

/** The verdict as plain text, for paper. */
export function printedVerdict(session: Session): string {
  const { t, problem, machine, stale } = session;
  const sentence = ({ title, detail }: { title: string; detail: string }): string => `✕ ${title}. ${detail}`;
  if (problem) return sentence(t.problem(problem));
  if (!machine || stale) return '';
  const { findings, basis } = machine.conclusion;
  const states = basis?.progress?.states ?? 0;
  const texts: Record<string, string> = {
    findings: findings.map((finding) => sentence(t.finding(finding))).join('\n'),
    ok: `✓ ${t.noProblems(states)}`,
    'ok-shrunk': t.noProblemsShrunk,
    'never-finishes': t.neverFinishes(states),
    incomplete: `${t.incomplete.quick}. ${t.incompleteHint}`,
  };
  return texts[verdictOf(session)] ?? '';
}
