export { inferTopics } from './infer.ts';
export { measureTopics } from './measures.ts';
export { estimateBytes } from './presets.ts';
export { checkModel, modelWords, topicEmbeddings, topicWords } from './saved.ts';
export type { Embeddings } from './start.ts';
export { matchTopics } from './match.ts';
export { Trainer } from './trainer.ts';
