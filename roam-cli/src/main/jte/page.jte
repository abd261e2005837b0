@param Page page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${page.title()}</title>
<style>
body { font: 15px/1.45 system-ui, Helvetica, Arial, sans-serif; color: #1c1c1c; background: #fff; max-width: 1000px; margin: 20px auto 60px; padding: 0 20px; overflow-wrap: break-word; }
h1 { font-size: 22px; margin: 0; }
h2 { font-size: 18px; margin: 26px 0 8px; padding-bottom: 2px; border-bottom: 1px solid #ddd; }
p, ul { margin: 8px 0; }
ul { padding-left: 20px; }
a { color: #0072b2; }
.about { color: #555; margin-top: 2px; }
.simulated { font-size: 13px; vertical-align: middle; background: #f0e442; border-radius: 3px; padding: 2px 8px; }
.verdict { font-size: 17px; background: #eef5fa; border-left: 4px solid #0072b2; padding: 8px 14px; }
figure { margin: 16px 0 22px; }
figure svg { display: block; max-width: 100%; height: auto; }
figcaption { font-size: 13px; color: #444; margin-top: 5px; }
.rows { overflow-x: auto; }
table { border-collapse: collapse; font-size: 13px; line-height: 1.35; font-variant-numeric: tabular-nums; border-block: 1.5px solid #333; margin-bottom: 6px; }
th, td { padding: 2px 7px 2px 5px; text-align: right; white-space: nowrap; vertical-align: top; }
thead th { border-bottom: 1px solid #333; }
tbody tr:nth-child(even) { background: #f6f6f6; }
.text { text-align: left; white-space: normal; padding: 2px 14px 2px 4px; min-width: 4em; }
.best { font-weight: bold; color: #005a8d; }
.star { display: inline-block; width: 0; text-align: left; }
.pictures { display: flex; flex-wrap: wrap; gap: 8px; font-size: 11px; text-align: center; }
.pictures div { width: 74px; }
.pictures img { display: block; width: 72px; height: 72px; object-fit: contain; border: 1px solid #ddd; }
summary { cursor: pointer; color: #0072b2; margin: 6px 0; }
@media print {
  body { max-width: none; margin: 0; padding: 0; zoom: 0.7; print-color-adjust: exact; }
  figure, tr { break-inside: avoid; }
  figure.long { break-inside: auto; }
  h2 { break-after: avoid; }
  .rows { overflow: visible; }
  details:not([open]), .file { display: none; }
}
</style>
</head>
<body>
<h1>${page.title()}@if(page.isSimulated()) <span class="simulated">simulated data</span>@endif</h1>
<p class="about">${page.about()}</p>
@template.blocks(blocks = page.blocks())
</body>
</html>
