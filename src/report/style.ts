/** No element has a style attribute, which a strict content security policy would refuse. */
export const STYLE = `
:root { color-scheme: light dark; --page: #f6f6f3; --card: #fff; --text: #1d2126; --quiet: #5d6570; --line: #dfe1e3;
  --good: #17704b; --bad: #b93a20; --c0: #2360c4; --c1: #d9730d; --c2: #1b8a64; --c3: #9548b8; --c4: #c2366b; --c5: #777049; }
@media (prefers-color-scheme: dark) {
  :root { --page: #131518; --card: #1c1f24; --text: #e7e9ec; --quiet: #a2aab5; --line: #343941;
    --good: #62cf9f; --bad: #ff9478; --c0: #74a7ff; --c1: #f5a04c; --c2: #4fc79b; --c3: #c793e6; --c4: #f27ba6; --c5: #c4bb85; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 2rem 1rem; max-width: 70rem; background: var(--page); color: var(--text);
  font: 1rem/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.75rem; line-height: 1.2; }
h2 { margin: 0 0 .25rem; font-size: 1.25rem; }
h3 { margin: 1.5rem 0 .25rem; font-size: 1rem; } h3 small { margin-left: .5rem; white-space: nowrap; }
p { margin: .25rem 0 .75rem; max-width: 48rem; }
a, summary { color: var(--c0); }
summary { cursor: pointer; padding: .5rem 0; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1rem; margin: 1rem 0; }
section, .tiles li { background: var(--card); border: 1px solid var(--line); border-radius: .625rem; padding: 1.25rem; }
section { margin: 1rem 0; }
ul { list-style: none; margin: 0; padding: 0; }
.quiet, thead th { color: var(--quiet); }
.good { color: var(--good); } .bad { color: var(--bad); }
.tiles, .columns, .offers { display: grid; gap: 1rem 1.5rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, var(--least)), 1fr)); }
.tiles { --least: 9.5rem; gap: 1rem; margin-top: 1.25rem; }
.tiles li { padding: 1rem; font-size: .875rem; color: var(--quiet); }
.tiles b { display: block; font-size: 2rem; line-height: 1.2; color: var(--text); }
.columns { --least: 18rem; margin: 1rem 0; align-items: start; }
.offers { --least: 18rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, var(--least)), 1fr)); margin: .5rem 0; font-size: .875rem; }
.offers li { display: flex; gap: .75rem; align-items: start; }
.offers img { flex: none; width: 5rem; height: 5rem; object-fit: contain; background: #fff; border: 1px solid var(--line); border-radius: .375rem; }
.offers div > * { display: block; }
figure { margin: 0; max-width: 34rem; }
figcaption { font-weight: 600; margin-bottom: .25rem; }
figcaption span, h3 small { font-weight: 400; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: .875rem; }
th, td { padding: .35rem .5rem; border-bottom: 1px solid var(--line); text-align: right; font-weight: 400; overflow-wrap: normal; }
th:first-child { text-align: left; padding-left: 0; overflow-wrap: anywhere; min-width: 6.5rem; }
td { white-space: nowrap; width: 6.5rem; }
.meter { display: inline-flex; justify-content: space-between; align-items: center; width: 9rem; }
.meter svg, .shares { width: 5rem; height: .5rem; border-radius: .25rem; }
.shares { width: min(24rem, 35vw); height: .75rem; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; font-size: .875rem; }
.legend svg { width: .75rem; height: .75rem; margin-right: .35rem; border-radius: .2rem; }
.key { columns: 18rem; margin: 0; padding: 0; list-style-position: inside; font-size: .875rem; }
.key li { break-inside: avoid; }
.chart, .matrix { display: block; width: 100%; }
text { fill: var(--quiet); font-size: 12px; text-anchor: middle; } text.end { text-anchor: end; }
.series-0 { color: var(--c0); } .series-1 { color: var(--c1); } .series-2 { color: var(--c2); }
.series-3 { color: var(--c3); } .series-4 { color: var(--c4); } .series-5 { color: var(--c5); }
rect, circle { fill: currentColor; } .track { color: var(--line); }
path { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; }
.grid { color: var(--line); stroke-width: 1; } .spikes { stroke-width: 1.5; }
.guide { color: var(--quiet); stroke-width: 1; stroke-dasharray: 4 4; }
.matrix .grid { stroke-width: .5; } .matrix text { font-size: 11px; } .matrix text.branch { font-size: 9px; } .matrix text.count { font-size: 10px; fill: var(--text); pointer-events: none; }
.slider { margin: 1rem 0 .25rem; padding: 1rem; background: var(--page); border-radius: .5rem; }
.slider input { display: block; width: 100%; margin: .5rem 0; accent-color: var(--c0); }
footer { font-size: .875rem; }
@media (max-width: 34rem) {
  body { padding: 1rem .5rem; } section { padding: 1rem .75rem; } .tiles { gap: .5rem; } .tiles b { font-size: 1.5rem; }
  .meter { width: auto; } .meter svg { display: none; } th, td { padding: .35rem .25rem; } td { width: auto; }
  table { font-size: .8125rem; } th:first-child { min-width: 5rem; } .shares { width: 3rem; }
  .chart text { font-size: 14px; }
}
@media print { nav, .slider { display: none; } figure, tr, .offers li { break-inside: avoid; } }
`;
