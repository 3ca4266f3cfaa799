# Runs each script in a fork of its own, as the console would, and writes the output to SCRIPT.out.
options(width = 80, useFancyQuotes = FALSE, cli.num_colors = 1)

local({
  scripts <- commandArgs(trailingOnly = TRUE)
  code <- unlist(lapply(scripts, readLines, encoding = "UTF-8"))
  found <- regmatches(code, gregexpr("(?<=library\\()[[:alnum:].]+", code, perl = TRUE))
  for (package in unique(unlist(found))) suppressMessages(suppressWarnings(requireNamespace(package)))

  report <- function(kind, condition) {
    cat(kind, ": ", gsub("\\s+", " ", conditionMessage(condition)), "\n", sep = "")
  }
  on_warning <- function(condition) {
    if (!grepl("was built under R version", conditionMessage(condition))) report("Warning", condition)
    invokeRestart("muffleWarning")
  }
  evaluate <- function(script) {
    for (statement in parse(script, keep.source = FALSE, encoding = "UTF-8")) {
      result <- withVisible(eval(statement, globalenv()))
      if (result$visible) print(result$value)
    }
  }
  run <- function(script) {
    setwd(dirname(script))
    pdf(NULL)
    sink(paste0(script, ".out"))
    on.exit(sink())
    tryCatch(
      withCallingHandlers(suppressMessages(evaluate(script)), warning = on_warning),
      error = function(condition) report("Error", condition)
    )
    NULL
  }
  for (script in scripts) parallel::mccollect(parallel::mcparallel(run(script), mc.set.seed = FALSE))
})
