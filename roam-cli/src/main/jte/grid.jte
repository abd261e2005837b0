@import java.util.List
@param Grid grid
<figure class="${grid.style()}">
<figcaption><b>${grid.title()}.</b> ${grid.caption()}@if(grid.download().isPresent()) @template.download(file = grid.download().get())@endif</figcaption>
@if(grid.isWiderThanAPhone())
<p class="cue">Scroll sideways for the rest of this table →</p>
@endif
@if(grid.isBoxed())
<p class="cue down">Scroll within the table for all of its ${grid.length()} rows ↓</p>
@endif
@for(List<List<Grid.Cell>> part : grid.onPage())
<div class="rows"><table style="${grid.headingsAsStyle()}">
<thead><tr>@for(Grid.Cell cell : part.getFirst())<th class="${cell.style()}">${cell.text()}</th>@endfor</tr></thead>
<tbody>
@for(List<Grid.Cell> row : part.subList(1, part.size()))
<tr>@for(Grid.Cell cell : row)<td class="${cell.style()}">${cell.text()}@if(cell.isStarred())<span class="star">*</span>@endif</td>@endfor</tr>
@endfor
</tbody>
</table></div>
@endfor
</figure>
