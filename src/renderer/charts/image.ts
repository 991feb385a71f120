import type { EChartsOption } from 'echarts';
import { format, init } from 'echarts/core';
import { chartColours, chartTheme } from './theme.ts';

export type ImageFormat = 'png' | 'svg';

interface Picture {
  title: string;
  option: EChartsOption;
  width: number;
  height: number;
}

/** In pixels. */
const MARGIN = 16;
const TITLE_HEIGHT = 28;
/** A PNG is larger than the chart on screen, to stay sharp in print. */
const PNG_SCALE = 2;

/** Draws the chart again out of sight, under its title and on a solid background, to stand alone in a report. */
function drawSvg({ title, option, width, height }: Picture): string {
  const chart = init(null, chartTheme.value, { width, height, renderer: 'svg', ssr: true });
  chart.setOption(option);
  const drawing = chart.renderToSVGString();
  chart.dispose();
  const { surface, text } = chartColours.value;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width + 2 * MARGIN}" height="${height + TITLE_HEIGHT + 2 * MARGIN}">
<rect width="100%" height="100%" fill="${surface}"/>
<text x="${MARGIN}" y="${2 * MARGIN}" fill="${text}" font-family="system-ui, sans-serif" font-size="15" font-weight="600">${format.encodeHTML(title)}</text>
<g transform="translate(${MARGIN} ${MARGIN + TITLE_HEIGHT})">${drawing}</g>
</svg>`;
}

async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function renderImage(picture: Picture, kind: ImageFormat): Promise<Uint8Array<ArrayBuffer>> {
  const svg = drawSvg(picture);
  const file = kind === 'svg' ? new Blob([svg]) : await toPng(svg);
  return new Uint8Array(await file.arrayBuffer());
}
