# Rscript bnlearn_timer.R FILE.csv: times bnlearn's searches on BIC. Prints JSON.
library(bnlearn)

records <- read.csv(commandArgs(trailingOnly = TRUE), colClasses = "factor", check.names = FALSE)
# bnlearn refuses a column that never varies, which adds nothing to any score.
records <- records[, sapply(records, nlevels) > 1]

cpu_ms <- function() 1000 * sum(proc.time()[1:2])

# The clock counts whole milliseconds, so short searches are repeated. The first of all only loads the code.
time_search <- function(search) {
  search(records[1:2], score = "bic")
  start <- cpu_ms()
  runs <- 0
  while (cpu_ms() - start < 300) {
    found <- arcs(search(records, score = "bic"))
    runs <- runs + 1
  }
  ms <- (cpu_ms() - start) / runs
  sprintf('{"ms": %f, "arcs": [%s]}', ms, paste(sprintf('["%s", "%s"]', found[, 1], found[, 2]), collapse = ", "))
}

cat(sprintf('{"climb": %s, "tabu": %s}\n', time_search(hc), time_search(tabu)))
