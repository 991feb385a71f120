export { corpusOfTexts } from './corpus.ts';
export { tokenise, wordSpans } from './tokenise.ts';
