import {
  BACKEND_TITLES,
  describeSource,
  topicTitle,
  type TopicModelRecord,
  type TopicModelView,
  type TopicSweep,
} from '../domain/topic-views.ts';
import type { WeightedWord } from '../domain/topics.ts';
import { counted, formatNumber, formatPercent } from '../domain/words.ts';
import { textTable } from './output.ts';

const LISTED_WORDS = 10;

const plain = (words: WeightedWord[]) => words.map(({ word }) => word);

export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function describeModel(model: TopicModelRecord): string {
  const { id, settings, documents, backend } = model;
  const notes = [
    model.collectionId === null && 'It was imported.',
    !model.finished && `Its training stopped at ${formatPercent(model.progress)}.`,
    model.stale && 'The collection has changed since.',
  ];
  return [
    `Model ${id}: ${settings.topics} topics from ${counted(documents, 'document')} of ${describeSource(model)} (${settings.preset} preset, seed ${settings.seed}, ${BACKEND_TITLES[backend]}).`,
    ...notes.filter(Boolean),
  ].join(' ');
}

export function topicsJson({ model, topics, measures }: TopicModelView): string {
  return json({
    topics: topics.map(
      ({ id, distinctive, probable, name, theme, noise, suggestedName, offered, share }) => ({
        id,
        words: plain(distinctive),
        probableWords: plain(probable),
        name,
        theme,
        noise,
        suggestedName,
        offeredName: offered?.name ?? null,
        share,
      }),
    ),
    measures,
    backend: model.backend,
    model,
  });
}

export function topicsText({ model, topics, measures }: TopicModelView): string {
  const lines = topics.map((topic) => {
    const notes = [
      topic.share !== null && formatPercent(topic.share),
      topic.theme,
      topic.noise && 'noise',
      topic.offered?.name && `offered: ${topic.offered.name}`,
    ].filter(Boolean);
    const words = plain(topic.distinctive).slice(0, LISTED_WORDS).join(' ');
    return `${topicTitle(topic)}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}\n    ${words}\n`;
  });
  const perplexity = measures?.perplexity ? `; held-out perplexity ${formatNumber(measures.perplexity)}` : '';
  const quality = measures
    ? `Quality ${formatNumber(measures.distinctive.quality)} as shown and ${formatNumber(measures.probable.quality)} by probability${perplexity}.\n`
    : '';
  return `${describeModel(model)}\n${quality}\n${lines.join('')}`;
}

export function sweepText({ headline, candidates, documents, sampled }: TopicSweep): string {
  const rows = candidates.map(({ topics, measures: { distinctive, perplexity } }) => [
    String(topics),
    ...[distinctive.coherence, distinctive.diversity, distinctive.quality].map((score) => score.toFixed(3)),
    perplexity === null ? '' : formatNumber(perplexity),
  ]);
  const table = textTable({ headers: ['Topics', 'Coherence', 'Diversity', 'Quality', 'Perplexity'], rows });
  return `${headline}\nEach was trained on ${sampled ? 'a sample of ' : ''}${counted(documents, 'document')}.\n\n${table}`;
}
