import { hash } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import type { AddedDocuments } from '../../domain/collection.ts';
import type { Label, LabelDecision } from '../../domain/labels.ts';
import { Refusal } from '../../domain/refusal.ts';
import { IMPORTED, labelFinder, labelKey, SCHEME_LIMITS } from '../../domain/scheme.ts';
import { WHO_SCHEME } from '../../domain/who-measures.ts';
import { compareNames } from '../../domain/words.ts';
import { readDecisions, readOwnScheme, readUsedLabels } from '../../main/store/read/labels.ts';

type Given = LabelDecision['labels'];

/** Gives each label one spelling: the scheme's, or else the first that is met. */
export class LabelNames {
  readonly added = new Map<string, string>();
  private find: (text: string) => string | undefined;

  constructor(scheme: Label[]) {
    this.find = labelFinder(scheme);
  }

  nameOf(given: string): string {
    const known = this.find(given) ?? this.added.get(labelKey(given));
    if (known !== undefined) return known;
    if (this.added.size === SCHEME_LIMITS.labels || given.length > SCHEME_LIMITS.nameLength) {
      throw new Refusal(
        `The labels pass the limit of ${SCHEME_LIMITS.labels} names of ${SCHEME_LIMITS.nameLength} characters, at "${given.slice(0, 60)}". Check which column holds them, and what separates them.`,
      );
    }
    this.added.set(labelKey(given), given);
    return given;
  }
}

const contentOf = (labels: Given) =>
  JSON.stringify(labels.map(({ name, change }) => `${name}\n${change ?? ''}`).sort());

/** Gathers the labels that files give to documents, new or known, as one decision for each. */
export class ImportedLabels {
  readonly ownScheme: Label[] | undefined;
  private names: LabelNames;
  private earlier: Map<number, LabelDecision>;
  private isInUse: boolean;
  private given = new Map<number, { fingerprint: bigint; labels: Given }>();

  constructor(database: Database, collectionId = 0) {
    this.ownScheme = readOwnScheme(database, collectionId);
    this.names = new LabelNames(this.ownScheme ?? WHO_SCHEME);
    this.isInUse = readUsedLabels(database, collectionId).length > 0;
    const earlier = readDecisions(database, collectionId, { annotator: IMPORTED });
    this.earlier = new Map(earlier.map((decision) => [decision.documentId, decision]));
  }

  /** A document on several rows has the labels of them all. */
  add(documentId: number, fingerprint: bigint, given: Given): void {
    const labels = this.given.get(documentId)?.labels ?? [];
    for (const label of given) {
      const name = this.names.nameOf(label.name);
      if (!labels.some((other) => other.name === name)) labels.push({ ...label, name });
    }
    this.given.set(documentId, { fingerprint, labels });
  }

  /** The decisions that say something new, and the scheme if it has to change. */
  finish(): Pick<AddedDocuments, 'decisions' | 'scheme'> {
    const madeAt = new Date().toISOString();
    const decisions = [...this.given].flatMap(([documentId, { fingerprint, labels }]): LabelDecision[] => {
      const [earlier, content] = [this.earlier.get(documentId), contentOf(labels)];
      if (earlier && contentOf(earlier.labels) === content) return [];
      const key = hash('sha1', `${fingerprint} ${earlier?.key ?? ''} ${content}`);
      return [{ key, documentId, annotator: IMPORTED, madeAt, outcome: 'labelled', labels, note: '' }];
    });
    if (this.names.added.size === 0) return { decisions };
    const used = new Set(decisions.flatMap(({ labels }) => labels.map(({ name }) => name)));
    const kept = this.ownScheme ?? WHO_SCHEME.filter(({ name }) => this.isInUse || used.has(name));
    const added = [...this.names.added.values()].sort(compareNames);
    return { decisions, scheme: [...kept, ...added.map((name) => ({ name, definition: '', mappings: [] }))] };
  }
}
