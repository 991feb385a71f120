import type { DocumentRecord } from './document.ts';
import type { Label, LabelDecision } from './labels.ts';
import type { LabelledTopic } from './topic-records.ts';
import type { TopicLabel } from './topic-views.ts';
import { counted, listed } from './words.ts';

export const BATCH_EXTENSION = 'epibatch';
export const BATCH_DEFAULTS = { size: 100, overlap: 20 };
export const LARGEST_BATCH = 5000;
/** The maker of a topic's name that ends a conflict. */
export const SETTLER = '(settled)';

export type TopicNaming = LabelledTopic & { madeBy: string; madeAt: string };

/** A batch on its way to an annotator, or labels on their way back. It holds no id of any project. */
export interface Batch {
  collection: string;
  /** Who is to label it. Null on the way back. */
  annotator: string | null;
  scheme: { labels: Label[]; issuedAt: string | null };
  documents: (DocumentRecord & { decisions: Omit<LabelDecision, 'documentId'>[] })[];
  /** `digest` is of the topic's words, which are the same wherever its model goes. */
  topicNames: (Omit<TopicNaming, 'topic'> & { digest: string })[];
}

export interface MergeReport {
  collection: string;
  /** Those to whom the files are addressed. */
  annotators: string[];
  documents: number;
  decisions: number;
  knownDecisions: number;
  topicNames: number;
  /** Names of topics whose model the project lacks. */
  strayTopicNames: number;
  /** Labels that the decisions use and the scheme lacks. */
  strayLabels: string[];
}

/** Null stands for a figure that cannot be worked out, as when nobody used the label. */
export interface LabelAgreement {
  name: string;
  /** The shared articles to which anyone gave it. */
  used: number;
  disputed: number;
  alpha: number | null;
  /** The pairs' mean, weighted by the articles that each pair shares. */
  kappa: number | null;
  verdict: string;
}

export interface Disagreement {
  documentId: number;
  votes: Pick<LabelDecision, 'annotator' | 'labels' | 'note'>[];
}

export interface Agreement {
  finding: string;
  /** Articles that two or more people labelled. */
  shared: number;
  alpha: number | null;
  annotators: { name: string; labelled: number }[];
  labels: LabelAgreement[];
  unsettled: number;
  /** The first of the unsettled. */
  disagreements: Disagreement[];
}

export interface TopicConflict {
  modelId: number;
  topic: number;
  /** The last is in use. */
  names: (TopicLabel & { madeBy: string })[];
}

/** The present, or just after `previous` if the clock is behind it. */
export function momentAfter(previous: string | null | undefined): string {
  return new Date(Math.max(Date.now(), previous ? Date.parse(previous) + 1 : 0)).toISOString();
}

export function formatAgreement(value: number | null): string {
  return value === null ? '–' : value.toFixed(2);
}

export function describeTopicName({ name, theme, noise, madeBy }: TopicConflict['names'][number]): string {
  const label = [name || 'No name', theme, noise && 'noise'].filter(Boolean).join(' · ');
  return `${label} — ${madeBy || 'unsigned'}`;
}

export function describeMerge(report: MergeReport): string {
  const { documents, decisions, knownDecisions, topicNames, strayTopicNames, strayLabels } = report;
  const added = [
    documents > 0 && counted(documents, 'article'),
    decisions > 0 && counted(decisions, 'decision'),
    topicNames > 0 && counted(topicNames, 'topic name'),
  ].filter((part) => part !== false);
  return [
    added.length > 0 ? `Added ${listed(added)} to ${report.collection}.` : 'Nothing new.',
    knownDecisions > 0 && `${counted(knownDecisions, 'decision was', 'decisions were')} there already.`,
    strayTopicNames > 0 &&
      `${counted(strayTopicNames, 'topic name belongs', 'topic names belong')} to a topic model that this project lacks: import the model, then merge again.`,
    strayLabels.length > 0 &&
      `The scheme lacks ${listed(strayLabels)}. Those decisions are kept, and count once you add the labels.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeHandOut(batch: { files: string[]; size: number; shared: number; again: number }) {
  const { files, size, shared, again } = batch;
  const overlap = shared > 0 ? `, of which everyone gets the same ${shared}` : '';
  const repeated =
    again > 0 ? ` ${counted(again, 'article was', 'articles were')} in an earlier batch too.` : '';
  return `Saved ${counted(files.length, 'file')} with up to ${counted(size, 'article')} each${overlap}.${repeated}`;
}
