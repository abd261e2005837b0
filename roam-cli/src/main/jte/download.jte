@param Download file
<a class="file" download="${file.name()}" href="${file.dataUri()}">${file.label()}</a>
