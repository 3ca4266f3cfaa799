# Prints the median seconds of the expression `run` that the first argument's file defines.
local({
  arguments <- commandArgs(trailingOnly = TRUE)
  seconds_to_fill <- as.numeric(arguments[2])
  options(warn = -1)
  sink(nullfile())
  pdf(NULL)
  suppressMessages(source(arguments[1]))
  timed <- function(count) {
    started <- Sys.time()
    suppressMessages(for (i in seq_len(count)) eval(run, globalenv()))
    as.numeric(Sys.time() - started, units = "secs") / count
  }
  times <- timed(1)
  # R has nothing to compile or load that counts beside a run of several seconds.
  if (times < 3) {
    times <- timed(1)
    batch <- max(1, floor(as.numeric(arguments[3]) / times))
    while (sum(times) * batch < seconds_to_fill || (length(times) < 3 && times[1] < 1)) {
      times <- c(times, timed(batch))
    }
  }
  sink()
  cat(format(median(times), digits = 6), "\n")
})
