@param Download file
<%-- jte empties a link to data. This one has no quote, bracket or ampersand to escape: Download has encoded them. --%>
<a class="file" download="${file.name()}" href="$unsafe{file.dataUri()}">${file.label()}</a>
