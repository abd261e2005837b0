@import java.util.List
@param Grid grid
<figure class="${grid.isLong() ? "long" : "short"}"><div class="rows">
@for(List<List<Grid.Cell>> part : grid.parts(Grid.PAGE_WIDTH))
<table>
<thead><tr>@for(Grid.Cell cell : part.getFirst())<th class="${cell.style()}">${cell.text()}</th>@endfor</tr></thead>
<tbody>
@for(List<Grid.Cell> row : part.subList(1, part.size()))
<tr>@for(Grid.Cell cell : row)<td class="${cell.style()}">${cell.text()}@if(cell.isStarred())<span class="star">*</span>@endif</td>@endfor</tr>
@endfor
</tbody>
</table>
@endfor
</div><figcaption><b>${grid.title()}.</b> ${grid.caption()}@if(!grid.file().isEmpty()) <a class="file" href="${grid.file()}">LaTeX</a>@endif</figcaption></figure>
