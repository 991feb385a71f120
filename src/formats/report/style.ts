import { markup } from './markup.ts';

export const STYLE = markup`
@page { size: A4; margin: 15mm 15mm 18mm; }
html { print-color-adjust: exact; }
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2733; background: #fff; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 1.8em; line-height: 1.2; }
h2 { margin: 1.5em 0 0.5em; border-bottom: 2px solid #0072b2; font-size: 1.3em; }
h3 { margin: 1.2em 0 0.3em; font-size: 1.05em; }
h2, h3, h2 + p, h3 + p { break-after: avoid; }
p, ul { margin: 0.5em 0; }
.aside { color: #55626f; font-size: 0.87em; }
.warning { background: #fdf1d6; padding: 0.5em 1em; }
.comment { margin: 0.8em 0; padding: 0.1em 1em; border-left: 3px solid #0072b2; background: #f1f6fa; }
.comment [dir] { white-space: pre-wrap; unicode-bidi: plaintext; }
table { border-collapse: collapse; width: 100%; margin: 0.6em 0; font-size: 0.87em; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2em 0.5em; border-bottom: 1px solid #e6ebf0; text-align: right; }
th { border-color: #9aa7b3; vertical-align: bottom; }
th:first-child, td:first-child { text-align: left; }
tr, li, p, figure { break-inside: avoid; }
figure { margin: 0.6em 0; }
figcaption { font-weight: 600; }
.charts figure { display: inline-block; width: 32%; margin: 0.3em 1% 0.3em 0; vertical-align: top; }
svg { display: block; }
svg text { font-size: 11px; fill: #55626f; }
.grid { stroke: #e6ebf0; }
.tick { stroke: #9aa7b3; }
.reported, .median { fill: none; stroke: #1c2733; stroke-width: 1.6; stroke-linecap: round; stroke-linejoin: round; }
.median { stroke: #0072b2; }
.band { fill: #0072b2; stroke: #0072b2; opacity: 0.18; }
.map path { stroke: #55626f; stroke-linejoin: round; fill-rule: evenodd; }
.map text { font-size: 20px; fill: #1c2733; text-anchor: middle; stroke: #fff; stroke-width: 4; stroke-linejoin: round; paint-order: stroke; }
.legend { font-size: 0.87em; }
.legend span { margin-right: 1em; white-space: nowrap; }
.legend i { display: inline-block; width: 1em; height: 1em; margin-right: 0.4em; border: 1px solid #9aa7b3; vertical-align: -0.2em; }
@media print { body { max-width: none; margin: 0; padding: 0; font-size: 12.5px; } }
`;
