# Prints data sets as JSON, one to a line. Doubles go as hexadecimal text, which loses no bit.
texts <- function(x) paste0("[", paste(ifelse(is.na(x), "null", encodeString(x, quote = '"')), collapse = ","), "]")

vector_json <- function(x) {
  kind <- if (is.factor(x)) "factor" else typeof(x)
  values <- if (kind == "double") ifelse(is.na(x), NA, sprintf("%a", x)) else as.character(unclass(x))
  paste0(
    '{"kind":"', kind, '","values":', texts(values),
    if (is.factor(x)) paste0(',"levels":', texts(levels(x)), ',"ordered":', tolower(is.ordered(x))),
    if (is.matrix(x)) paste0(',"dimnames":[', texts(rownames(x)), ",", texts(colnames(x)), "]"),
    "}"
  )
}

for (wanted in strsplit(commandArgs(trailingOnly = TRUE), "::")) {
  data(list = wanted[2], package = wanted[1])
  x <- get(wanted[2])
  columns <- paste0('"', names(x), '":', vapply(x, vector_json, ""), collapse = ",")
  cat('{"columns":{', columns, "}", if (is.data.frame(x)) c(',"rows":', texts(rownames(x))), "}\n", sep = "")
}
