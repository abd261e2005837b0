<style>
body { font: 15px/1.45 system-ui, Helvetica, Arial, sans-serif; color: #1c1c1c; background: #fff; max-width: 1000px; margin: 20px auto 60px; padding: 0 20px; overflow-wrap: break-word; }
h1 { font-size: 22px; line-height: 1.25; margin: 0; }
h2 { font-size: 18px; margin: 30px 0 8px; padding-bottom: 2px; border-bottom: 1px solid #ddd; }
h3 { font-size: 15px; margin: 16px 0 4px; }
p, ul, dl { margin: 8px 0; }
ul { padding-left: 20px; }
a { color: #0072b2; }
.about { color: #555; margin-top: 2px; }
.simulated { font-size: 13px; vertical-align: middle; white-space: nowrap; background: #f0e442; border-radius: 3px; padding: 2px 8px; }
.verdict { font-size: 17px; background: #eef5fa; border-left: 4px solid #0072b2; padding: 8px 14px; }
nav { display: flex; flex-wrap: wrap; gap: 2px 16px; font-size: 14px; margin-top: 18px; padding: 8px 14px; background: #f6f6f6; }
dl { font-size: 14px; }
dl div { display: grid; grid-template-columns: 18.5em minmax(0, 1fr); gap: 0 16px; padding: 2px 0; }
dt { font-weight: 600; }
dd { margin: 0; }
figure { margin: 16px 0 22px; }
figure svg { display: block; max-width: 100%; height: auto; }
figcaption { font-size: 13px; color: #444; margin: 5px 0; }
.cue { display: none; font-size: 12px; color: #0072b2; margin: 2px 0; }
.down { display: block; }
.rows, .drawing { overflow: auto; }
.long .rows { overflow: visible; }
.boxed .rows { overflow: auto; max-height: 85vh; }
table { border-collapse: separate; border-spacing: 0; font-size: 13px; line-height: 1.35; font-variant-numeric: tabular-nums; border-bottom: 1.5px solid #333; margin-bottom: 6px; }
th, td { padding: 3px 10px 3px 8px; text-align: right; vertical-align: top; background: #fff; }
td { white-space: nowrap; }
th { position: sticky; top: 0; z-index: 1; vertical-align: bottom; border-top: 1.5px solid #333; border-bottom: 1px solid #333; }
tbody tr:nth-child(even) td { background: #f3f3f3; }
.text { text-align: left; white-space: normal; }
.prose, .list { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 11em; }
.records :is(th, td) { padding: 3px 7px 3px 5px; }
.records th { min-width: 3.1em; }
.records .prose { min-width: 7.5em; }
.records .list { min-width: 20em; }
.best { font-weight: bold; color: #005a8d; }
.star { display: inline-block; width: 0; text-align: left; }
.pictures { display: flex; flex-wrap: wrap; gap: 8px; font-size: 11px; text-align: center; }
.pictures div { width: 74px; }
.pictures img { display: block; width: 72px; height: 72px; object-fit: contain; border: 1px solid #ddd; }
summary { cursor: pointer; color: #0072b2; margin: 6px 0; }
@media screen {
  details:not([open]) + .folded { display: none; }
}
/* A figure keeps a size at which it can be read, and scrolls. A table keeps its first column in view, or is a list. */
@media screen and (max-width: 860px) {
  body { padding: 0 12px; }
  .verdict { font-size: 16px; padding: 8px 10px; }
  .cue { display: block; }
  .wide svg { max-width: none; zoom: 0.9; }
  dl div { display: block; }
  dd { margin-left: 14px; }
  th, td { padding: 3px 8px 3px 4px; }
  .prose, .list { min-width: 9em; }
  .long .rows { overflow: auto; }
  tr > :first-child { position: sticky; left: 0; z-index: 1; }
  tr > th:first-child { z-index: 2; }
  .records thead, .records tbody tr:nth-child(n) td:empty { display: none; }
  .records :is(table, tbody) { display: block; }
  .records tr { display: block; padding: 5px 6px; border-top: 1px solid #ccc; }
  .records tbody tr:nth-child(n) td { display: inline-block; position: static; padding: 0 12px 0 0; min-width: 0; background: none; }
  .records tbody tr:nth-child(n) td:first-child { display: block; font-weight: bold; }
  .records td::before { color: #666; }
@for(int column = 2; column <= Grid.MOST_FIELDS; column++)
  .records td:nth-child($unsafe{Integer.toString(column)})::before { content: var(--h$unsafe{Integer.toString(column)}) ": "; }
@endfor
}
.on-a-phone { display: none; }
@media screen and (max-width: 700px) {
  .on-a-phone { display: block; }
  .on-a-phone + .drawing { display: none; }
}
@media print {
  @page { margin: 14mm 12mm; }
  body { max-width: none; margin: 0; padding: 0; zoom: 0.69; print-color-adjust: exact; }
  figure, figcaption, tr, dl div { break-inside: avoid; }
  figure.long { break-inside: auto; }
  figure svg { max-height: 1250px; }
  h2, h3, .long figcaption { break-after: avoid; }
  th { position: static; }
  .rows, .boxed .rows, .drawing { overflow: visible; max-height: none; }
  nav, details, .file, .down { display: none; }
}
</style>
