import type { StoredTimeline } from '../domain/interventions.ts';
import { predictBlended } from '../methods/interventions/blend.ts';
import { marksOf } from '../methods/interventions/panel.ts';
import { buildTimeline, timelineParts, type TimelinePart } from '../methods/interventions/timeline.ts';
import { readInputs, type Scope } from './interventions-inputs.ts';
import { pack, unpack, type Packed } from './packed.ts';

type Inputs = Pick<ReturnType<typeof readInputs>, 'panel' | 'news' | 'documents'> & { modelId?: number };
/** Probabilities by cell. */
type Predictions = [number, Float64Array][];

/** Reads the news once, for all the parts. */
export function plan(input: Scope & { modelId?: number }) {
  const { panel, news, documents } = readInputs(input, 'timeline');
  const parts = timelineParts(panel, news);
  return { parts, inputs: pack<Inputs>({ panel, news, documents, modelId: input.modelId }) };
}

export function predict({ inputs, division, lead }: TimelinePart & { inputs: Packed<Inputs> }) {
  const { panel, news } = unpack(inputs);
  return pack<Predictions>(
    predictBlended(panel, news, division, lead).map((row, at) => [division.test[at], row]),
  );
}

export function build(input: { inputs: Packed<Inputs>; predicted: Packed<Predictions>[] }): StoredTimeline {
  const { panel, news, documents, modelId } = unpack(input.inputs);
  const predicted = new Map(input.predicted.flatMap((part) => unpack(part)));
  const { past, next, probabilities, ...built } = buildTimeline(panel, news, predicted);
  const rounded = (value: number) => Number(value.toFixed(5));
  return {
    ...built,
    modelId,
    labels: panel.labels,
    places: panel.places,
    weeks: panel.weeks.slice(0, -1),
    probabilities: probabilities.map((value) => (Number.isNaN(value) ? null : rounded(value))),
    recorded: past.flatMap((cell) => [...marksOf(panel, cell)]),
    tracked: past.map((cell) => panel.tracked[cell]),
    documents: past.map((cell) => documents?.[cell] ?? 0),
    shares: past.map((cell) => (news && documents![cell] > 0 ? Array.from(news.courses[cell], rounded) : [])),
    next: next
      ? { week: panel.weeks.at(-1)!, probabilities: next.map(rounded), usesCases: !!panel.cases }
      : null,
  };
}
