@param Download file
<%-- jte empties a link to data. This one is in base 64, and so has nothing to escape. --%>
<a class="file" download="${file.name()}" href="$unsafe{file.dataUri()}">${file.label()}</a>
