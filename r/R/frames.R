# Data frames as Roam reads and writes them: see DataFrameFile.java for the layout.

frame_signature <- c(as.raw(0), charToRaw("ROAMDF"), as.raw(0))

is_table <- function(x) {
  is.data.frame(x) || is.matrix(x) || inherits(x, "dist")
}

encode_frame <- function(table) {
  columns <- columns_of(table)
  rows <- if (length(columns) == 0) 0 else length(columns[[1]])
  parts <- Map(encode_column, names(columns), columns)
  unlist(c(list(frame_signature, ints(c(rows, length(columns))), texts(getwd())), parts), use.names = FALSE)
}

# Row names are data if they are text, as a matrix's are.
columns_of <- function(table) {
  if (!is.data.frame(table)) {
    table <- unclass(as.matrix(table))
    if (is.null(dimnames(table)) && nrow(table) == ncol(table)) {
      dimnames(table) <- rep(list(seq_len(nrow(table))), 2)
    }
    table <- as.data.frame(table, stringsAsFactors = FALSE)
  }
  labels <- attr(table, "row.names")
  c(if (is.character(labels)) stats::setNames(list(labels), ""), as.list(table))
}

encode_column <- function(name, column) {
  if (NCOL(column) != 1) {
    stop(input_error(paste0("column \"", name, "\" holds a table; give each of its columns a name of its own")))
  }
  if (is.numeric(column) && !inherits(column, "integer64")) {
    return(list(texts(c(name, "number", "")), doubles(unclass(column))))
  }
  cells <- as.character(column)
  levels <- unique(cells[!is.na(column) & !is.na(cells)])
  list(texts(c(name, "text", "")), texts(levels), ints(match(cells, levels, nomatch = 0L) - 1L))
}

ints <- function(x) {
  writeBin(as.integer(x), raw(), endian = "little")
}

doubles <- function(x) {
  writeBin(as.double(x), raw(), endian = "little")
}

texts <- function(x) {
  bytes <- writeBin(as_utf8(x), raw(), useBytes = TRUE)
  c(ints(c(length(x), length(bytes))), bytes)
}

# In the plain C locale, enc2utf8 alone would spell out the bytes of an accent.
as_utf8 <- function(x) {
  is_unmarked <- Encoding(x) == "unknown" & validUTF8(x)
  x[is_unmarked] <- `Encoding<-`(x[is_unmarked], "UTF-8")
  enc2utf8(x)
}

read_frame <- function(path) {
  file <- file(path, "rb")
  on.exit(close(file))
  read <- function(what, count) readBin(file, what, count, endian = "little")
  read_texts <- function() {
    size <- read("integer", 2)
    `Encoding<-`(readBin(read("raw", size[[2]]), "character", size[[1]]), "UTF-8")
  }
  read("raw", length(frame_signature))
  size <- read("integer", 2)
  read_texts()
  columns <- vector("list", size[[2]])
  names <- character(size[[2]])
  for (at in seq_along(columns)) {
    about <- read_texts()
    names[[at]] <- about[[1]]
    if (about[[2]] == "text") {
      columns[[at]] <- c(NA, read_texts())[read("integer", size[[1]]) + 2L]
    } else {
      numbers <- read("double", size[[1]])
      numbers[is.nan(numbers)] <- NA
      columns[[at]] <- typed(numbers, about[[2]])
    }
  }
  structure(columns, names = names, class = "data.frame", row.names = .set_row_names(size[[1]]))
}

typed <- function(numbers, type) {
  if (type == "boolean") {
    as.logical(numbers)
  } else if (type == "integer" && all(abs(numbers) <= .Machine$integer.max, na.rm = TRUE)) {
    as.integer(numbers)
  } else {
    numbers
  }
}
