/** The code pages in which Windows saves text, by the names that `TextDecoder` knows. */
export const CODE_PAGES: Record<string, string> = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1254': 'Turkish',
  'windows-1256': 'Arabic',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1255': 'Hebrew',
  'windows-874': 'Thai',
  gb18030: 'Chinese',
};
