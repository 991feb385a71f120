import type { LabelDecision } from './labels.ts';

/** A model's guess, which is never a decision. */
export interface Suggestion {
  name: string;
  probability: number;
}

export interface QueuedArticle {
  documentId: number;
  /** Likeliest first. */
  suggestions: Suggestion[];
}

export type PastDecision = LabelDecision & { excerpt: string };

/** The queue learns again after this many decisions. */
export const RELEARN_AFTER = 20;

/** Of decisions in order of time, each person's latest on each document, unless they withdrew it. */
export function standingDecisions(decisions: LabelDecision[]): LabelDecision[] {
  const standing = new Map<string, LabelDecision>();
  for (const decision of decisions) {
    const key = `${decision.documentId} ${decision.annotator}`;
    standing.delete(key);
    if (decision.outcome !== 'withdrawn') standing.set(key, decision);
  }
  return [...standing.values()];
}

/** What stands of one person's decisions, newest first. Settling a disagreement is not labelling, and is left out. */
export function ownDecisions(decisions: LabelDecision[]): LabelDecision[] {
  return standingDecisions(decisions)
    .filter(({ outcome }) => outcome !== 'settled')
    .reverse();
}

/** Whether a standing decision takes its article out of this person's queue. In a batch only their own do. */
export function closesArticle(decision: LabelDecision, annotator: string, isBatch: boolean): boolean {
  return decision.annotator === annotator || (!isBatch && decision.outcome !== 'skipped');
}

export function describeDecision({ outcome, labels }: Pick<LabelDecision, 'outcome' | 'labels'>): string {
  if (outcome === 'skipped') return 'Skipped';
  return labels.map(({ name, change }) => (change ? `${name} (${change})` : name)).join('; ') || 'None';
}
