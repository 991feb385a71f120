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
