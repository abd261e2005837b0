@import java.util.List
@param List<Block> blocks
@for(Block block : blocks)
@if(block instanceof Block.Heading heading)
<h2>${heading.text()}</h2>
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
@elseif(block instanceof Block.Folded folded)
<details><summary>${folded.summary()}</summary>
@template.blocks(blocks = folded.blocks())
</details>
@elseif(block instanceof Block.Pictures pictures)
<figure class="long"><div class="pictures">
@for(Block.Picture picture : pictures.pictures())
<div><img src="${picture.dataUri()}" alt="${picture.label()}">${picture.label()}</div>
@endfor
</div><figcaption>${pictures.caption()}</figcaption></figure>
@elseif(block instanceof Figure figure)
<figure>
<%-- The one piece that is not escaped here: the plotting library has escaped the text in it. --%>
$unsafe{figure.svg()}
<figcaption><b>${figure.title()}.</b> ${figure.caption()} <a class="file" href="${figure.file()}">SVG</a></figcaption>
</figure>
@elseif(block instanceof Grid grid)
@template.grid(grid = grid)
@endif
@endfor
