import { standingDecisions } from './labelling.ts';
import type { Label, LabelDecision } from './labels.ts';
import { Refusal } from './refusal.ts';

export const SCHEME_LIMITS = { labels: 200, nameLength: 200 };

/** The annotator of labels that came in a file. */
export const IMPORTED = 'Imported';

/** Names that differ only in case or spacing are one label. */
export const labelKey = (name: string) => name.normalize().trim().replace(/\s+/g, ' ').toLowerCase();

/** A code such as 4.1.2, alone or before a name. */
const codeOf = (text: string) => /^\s*(\d+(?:\.\d+)+)\.?(?:$|[\s_:-])/.exec(text)?.[1];

/** Finds the label that a name, a mapping or a mapping's code stands for. */
export function labelFinder(scheme: Label[]): (text: string) => string | undefined {
  const byKey = new Map<string, string>();
  const mappings = scheme.flatMap(({ name, mappings }) => mappings.map((text) => ({ name, text })));
  for (const { name, text } of mappings) if (codeOf(text)) byKey.set(codeOf(text)!, name);
  for (const { name, text } of mappings) byKey.set(labelKey(text), name);
  for (const { name } of scheme) byKey.set(labelKey(name), name);
  const names = new Set(scheme.map(({ name }) => name));
  return (text) => (names.has(text) ? text : (byKey.get(labelKey(text)) ?? byKey.get(codeOf(text) ?? '')));
}

/** Refuses a scheme in which one name could mean two labels, or that drops a label in use. */
export function checkScheme(scheme: Label[], used: Iterable<string>): void {
  const owners = new Map<string, Label>();
  for (const label of scheme) {
    for (const text of [label.name, ...label.mappings]) {
      const owner = owners.get(labelKey(text)) ?? label;
      if (owner !== label)
        throw new Refusal(
          `"${text}" stands for two labels, "${owner.name}" and "${label.name}". Keep it in one.`,
        );
      owners.set(labelKey(text), label);
    }
  }
  const find = labelFinder(scheme);
  for (const name of used) {
    if (find(name) === undefined)
      throw new Refusal(
        `Documents are labelled "${name}", which this scheme lacks. Keep the label, or add its name to another label's mappings.`,
      );
  }
}

/**
 * One document's labels, from its decisions in order of time: the last settlement, or else those that
 * at least half of the people gave. Undefined if nobody has labelled it.
 */
export function agreedLabels(decisions: LabelDecision[]): string[] | undefined {
  const latest = standingDecisions(decisions);
  const settled = latest.findLast(({ outcome }) => outcome === 'settled');
  const votes = settled ? [settled] : latest.filter(({ outcome }) => outcome === 'labelled');
  if (votes.length === 0) return undefined;
  const given = Map.groupBy(
    votes.flatMap(({ labels }) => labels),
    ({ name }) => name,
  );
  return [...given].filter(([, alike]) => 2 * alike.length >= votes.length).map(([name]) => name);
}
