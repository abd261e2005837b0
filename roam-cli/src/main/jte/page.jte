@param Page page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${page.title()}</title>
@template.style()
</head>
<body>
<h1>${page.title()}@if(page.isSimulated()) <span class="simulated">simulated data</span>@endif</h1>
<p class="about">${page.about()}</p>
@template.blocks(blocks = page.opening())
<nav>
@for(Block.Heading heading : page.headings())
<a href="#${heading.anchor()}">${heading.text()}</a>
@endfor
</nav>
@template.blocks(blocks = page.sections())
</body>
</html>
