import type { EChartsOption } from 'echarts';
import { init } from 'echarts/core';
import { chartColours, chartTheme } from './theme.ts';

export type ImageFormat = 'png' | 'svg';

/** Draws the chart again out of sight, on a solid background. A PNG has twice the size, to stay sharp in print. */
export async function renderImage(
  option: EChartsOption,
  format: ImageFormat,
  size: { width: number; height: number },
): Promise<Uint8Array<ArrayBuffer>> {
  const canvas = document.createElement('canvas');
  const chart =
    format === 'svg'
      ? init(null, chartTheme.value, { ...size, renderer: 'svg', ssr: true })
      : init(canvas, chartTheme.value, { ...size, devicePixelRatio: 2 });
  try {
    const series = [option.series ?? []].flat().map((one) => ({ ...one, progressive: 0 }));
    chart.setOption({ ...option, series, backgroundColor: chartColours.value.surface });
    if (format === 'svg') return new TextEncoder().encode(chart.renderToSVGString());
    const image = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!image) throw new Error('The chart could not be drawn as an image.');
    return new Uint8Array(await image.arrayBuffer());
  } finally {
    chart.dispose();
  }
}
