import type { EChartsOption, TooltipComponentOption } from 'echarts';

/** The numbers behind a chart. */
export interface ChartTable {
  headers: string[];
  rows: (string | number | null)[][];
}

/** ECharts would read a formatter's string as HTML, and places are named by users. */
function asText(tooltip: TooltipComponentOption): TooltipComponentOption {
  const { formatter } = tooltip;
  if (typeof formatter !== 'function') return tooltip;
  return {
    ...tooltip,
    formatter: (parameters, ticket) => {
      const content = formatter(parameters, ticket, () => {});
      if (typeof content !== 'string' || content === '') return content;
      const element = document.createElement('div');
      element.style.whiteSpace = 'pre-line';
      element.textContent = content;
      return element;
    },
  };
}

/** Adds what holds for every chart: days have no time zone, nothing moves or is drawn in parts, and tooltips are plain text. */
export function completeOption(option: EChartsOption): EChartsOption {
  const tooltip = [option.tooltip ?? []].flat().map((one) => asText({ confine: true, ...one }));
  return { ...option, tooltip, useUTC: true, animation: false, progressive: 0 };
}
