@import java.util.List
@param List<Block> blocks
@for(Block block : blocks)
@if(block instanceof Block.Heading heading)
<h2 id="${heading.anchor()}">${heading.text()}</h2>
@elseif(block instanceof Block.Subheading subheading)
<h3>${subheading.text()}</h3>
@elseif(block instanceof Block.Headline headline)
<p class="verdict">${headline.text()}</p>
@elseif(block instanceof Block.Paragraph paragraph)
<p>${paragraph.text()}</p>
@elseif(block instanceof Block.Items items)
<ul>
@for(String item : items.texts())
<li>${item}</li>
@endfor
</ul>
@elseif(block instanceof Block.Definitions definitions)
<dl>
@for(Block.Definition each : definitions.all())
<div><dt>${each.term()}</dt><dd>${each.meaning()}</dd></div>
@endfor
</dl>
@elseif(block instanceof Block.Link link)
<p><a href="${link.file()}">${link.file()}</a>: ${link.about()}</p>
@elseif(block instanceof Block.Folded folded)
<%-- What is folded stands after the details, where a style for print can show it in any browser. --%>
<details><summary>${folded.summary()}</summary></details><div class="folded">
@template.blocks(blocks = folded.blocks())
</div>
@elseif(block instanceof Block.Pictures pictures)
<figure class="long"><div class="pictures">
@for(Block.Picture picture : pictures.pictures())
<div><img src="${picture.dataUri()}" alt="${picture.label()}">${picture.label()}</div>
@endfor
</div><figcaption>${pictures.caption()}</figcaption></figure>
@elseif(block instanceof Figure figure)
<figure>
@if(figure.isWiderThanAPhone())
<p class="cue">Scroll sideways for the rest of this figure →</p>
@endif
<%-- Drawings alone are not escaped here: what drew them has escaped the text in them. --%>
@if(!figure.onAPhone().isEmpty())
<div class="on-a-phone">$unsafe{figure.onAPhone()}</div>
@endif
<div class="drawing${figure.isWiderThanAPhone() ? " wide" : ""}">$unsafe{figure.svg()}</div>
<figcaption><b>${figure.title()}.</b> ${figure.caption()} @template.download(file = figure.download())</figcaption>
</figure>
@elseif(block instanceof Grid grid)
@template.grid(grid = grid)
@endif
@endfor
