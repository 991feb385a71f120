import type { LabelDecision } from '../../domain/labels.ts';
import {
  formatAgreement,
  SETTLER,
  type Agreement,
  type LabelAgreement,
  type TopicNaming,
} from '../../domain/teams.ts';
import { compareNames, counted, listed } from '../../domain/words.ts';
import { cohenKappa, krippendorffAlpha } from './coefficients.ts';

const RELIABLE = 0.8;
const TENTATIVE = 0.667;
const FEWEST_USES = 5;
const FEWEST_SHARED = 20;
const SHOWN_DISAGREEMENTS = 200;

type Votes = LabelDecision[];

const gives = (vote: LabelDecision, label: string) => Number(vote.labels.some(({ name }) => name === label));
const sum = <Item>(items: Item[], valueOf: (item: Item) => number) =>
  items.reduce((total, item) => total + valueOf(item), 0);
const talliesOf = (articles: Votes[], label: string) =>
  articles.map((votes) => ({ coders: votes.length, yes: sum(votes, (vote) => gives(vote, label)) }));

/** Settling is no vote, so it never flatters the agreement. */
function votesOf(history: LabelDecision[]): { votes: Votes; settled: boolean } {
  const people = [...Map.groupBy(history, ({ annotator }) => annotator).values()];
  const votes = people
    .flatMap((own) => own.findLast(({ outcome }) => outcome !== 'settled') ?? [])
    .filter(({ outcome }) => outcome === 'labelled')
    .sort((one, other) => compareNames(one.annotator, other.annotator));
  return { votes, settled: people.some((own) => own.at(-1)!.outcome === 'settled') };
}

function meanKappa(pairs: Votes[][], label: string): number | null {
  const known = pairs.flatMap((articles) => {
    const kappa = cohenKappa({
      shared: articles.length,
      first: sum(articles, ([one]) => gives(one, label)),
      second: sum(articles, ([, other]) => gives(other, label)),
      both: sum(articles, ([one, other]) => gives(one, label) * gives(other, label)),
    });
    return kappa === null ? [] : { kappa, weight: articles.length };
  });
  if (known.length === 0) return null;
  return sum(known, ({ kappa, weight }) => kappa * weight) / sum(known, ({ weight }) => weight);
}

function verdictOf(alpha: number | null, used: number): string {
  if (used === 0) return 'Not used';
  if (alpha === null || used < FEWEST_USES) return 'Too few to tell';
  return alpha >= RELIABLE ? 'Reliable' : alpha >= TENTATIVE ? 'Tentative' : 'Unreliable';
}

function findingOf(shared: number, alpha: number | null, labels: LabelAgreement[]): string {
  if (shared === 0) return 'No article has been labelled by two people yet, so agreement cannot be measured.';
  const articles = counted(shared, 'shared article');
  if (alpha === null)
    return `Everyone gave the same answer throughout the ${articles}, which cannot be told from chance.`;
  const level = alpha >= RELIABLE ? 'well' : alpha >= TENTATIVE ? 'only fairly' : 'poorly';
  const weak = labels.filter(({ verdict }) => verdict === 'Unreliable').map(({ name }) => name);
  return [
    `The team agrees ${level} on ${articles} (alpha ${formatAgreement(alpha)}).`,
    shared < FEWEST_SHARED && 'That is too few articles to be sure.',
    weak.length > 0 && `Talk over the definition of ${listed(weak, 4)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Each person's decisions come oldest first. */
export function measureAgreement(decisions: LabelDecision[], names: string[]): Agreement {
  const articles = [...Map.groupBy(decisions, ({ documentId }) => documentId)]
    .sort(([one], [other]) => one - other)
    .map(([documentId, history]) => ({ documentId, ...votesOf(history) }));
  const shared = articles.map(({ votes }) => votes).filter((votes) => votes.length > 1);
  const couples = shared.flatMap((votes) =>
    votes.flatMap((one, at) => votes.slice(at + 1).map((other) => [one, other])),
  );
  const pairs = [
    ...Map.groupBy(couples, (couple) => JSON.stringify(couple.map(({ annotator }) => annotator))).values(),
  ];
  const labels = names.map((name) => {
    const tallies = talliesOf(shared, name);
    const given = tallies.filter(({ yes }) => yes > 0);
    const alpha = krippendorffAlpha(tallies);
    const disputed = given.filter(({ coders, yes }) => yes < coders).length;
    return {
      name,
      used: given.length,
      disputed,
      alpha,
      kappa: meanKappa(pairs, name),
      verdict: verdictOf(alpha, given.length),
    };
  });
  // Observed over expected disagreement, each summed over the labels, so that unused labels add nothing.
  const values = sum(shared, (votes) => votes.length);
  const weighted = labels.map(({ name, alpha }) => {
    const yes = sum(talliesOf(shared, name), (tally) => tally.yes);
    return { alpha: alpha ?? 0, weight: yes * (values - yes) };
  });
  const expected = sum(weighted, ({ weight }) => weight);
  const alpha = expected === 0 ? null : sum(weighted, (label) => label.alpha * label.weight) / expected;
  const open = articles.filter(
    ({ votes, settled }) =>
      !settled && names.some((name) => votes.some((vote) => gives(vote, name) !== gives(votes[0], name))),
  );
  const people = Map.groupBy(
    articles.flatMap(({ votes }) => votes),
    ({ annotator }) => annotator,
  );
  return {
    finding: findingOf(shared.length, alpha, labels),
    shared: shared.length,
    alpha,
    annotators: [...people]
      .map(([name, own]) => ({ name, labelled: own.length }))
      .sort((one, other) => compareNames(one.name, other.name)),
    labels,
    unsettled: open.length,
    disagreements: open.slice(0, SHOWN_DISAGREEMENTS).map(({ documentId, votes }) => ({
      documentId,
      votes: votes.map(({ annotator, labels, note }) => ({ annotator, labels, note })),
    })),
  };
}

/** Each person's last name for a topic since it was settled, or none if they are all alike. */
export function rivalNames(history: TopicNaming[]): TopicNaming[] {
  const since = history.slice(
    Math.max(
      0,
      history.findLastIndex(({ madeBy }) => madeBy === SETTLER),
    ),
  );
  const last = new Map(since.map((naming) => [naming.madeBy, naming]));
  const latest = since.filter((naming) => last.get(naming.madeBy) === naming);
  return new Set(latest.map(({ name, theme, noise }) => JSON.stringify([name, theme, noise]))).size > 1
    ? latest
    : [];
}
