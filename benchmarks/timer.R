# For each count on standard input, prints the mean seconds of so many runs of the expression `run`,
# which the file named in the arguments defines.
local({
  options(warn = -1)
  sink(nullfile())
  pdf(NULL)
  suppressMessages(source(commandArgs(trailingOnly = TRUE)))
  requests <- file("stdin", "r")
  while (length(count <- as.integer(readLines(requests, 1)))) {
    started <- Sys.time()
    suppressMessages(for (i in seq_len(count)) eval(run, globalenv()))
    seconds <- as.numeric(Sys.time() - started, units = "secs") / count
    sink()
    cat("\nseconds", format(seconds, digits = 6), "\n")
    flush(stdout())
    sink(nullfile())
  }
})
