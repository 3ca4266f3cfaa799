"""What to tell the user about R functions that rlike does not mirror."""

from rlike.errors import did_you_mean
from rlike.porting.library import r_names

WRANGLING_PACKAGES = frozenset({"dplyr", "tidyr", "readr", "tibble", "purrr", "data.table"})

_ADVICE = {
    "filter slice": "use ix(df)[rows, :], or pandas' df.query()",
    "select pull": "use ix(df)[:, columns]",
    "mutate transmute": "assign each column, or use pandas' df.assign()",
    "arrange": "use order(), or pandas' df.sort_values()",
    "group_by summarise summarize count ungroup": "use aggregate(), or pandas' df.groupby()",
    "rename distinct left_join inner_join full_join pivot_longer pivot_wider gather spread "
    "bind_rows bind_cols drop_na case_when glimpse": "wrangling is pandas' job",
    "ggplot aes qplot ggsave autoplot ggpairs": "draw it with plotnine, or with plot()",
    "read_csv read_delim read_excel fread": "port read.csv() instead, or use pandas' readers",
    "tibble as_tibble data_frame tribble": "use data.frame()",
    "map map_dbl map_chr map_df": "use sapply() or lapply()",
    "eval parse quote bquote substitute get assign exists environment match.call "
    "expression": "code that is computed as it runs cannot be ported ahead of time",
    "UseMethod structure setClass setGeneric setMethod setRefClass": "write a Python class",
    "try tryCatch withCallingHandlers on.exit": "use Python's try and except RlikeError",
    "load save readRDS saveRDS": "R's own files are not read; write a CSV file from R",
    "source": "port that script too, and import it",
    "options": "R's options are fixed at their defaults; pass digits= to show()",
    "system.time Sys.time proc.time": "use Python's time.perf_counter()",
}
_ADVICE_BY_NAME = {name: advice for names, advice in _ADVICE.items() for name in names.split()}
_GGPLOT_PREFIXES = ("geom_", "stat_", "scale_", "theme", "facet_", "coord_", "labs")


def _letters(name: str) -> str:
    return name.casefold().replace(".", "").replace("_", "")


def unknown_function(name: str) -> str:
    advice = _ADVICE_BY_NAME.get("ggplot" if name.startswith(_GGPLOT_PREFIXES) else name)
    alike = (known for known in r_names() if _letters(known) == _letters(name))
    hint = f": {advice}." if advice else f".{did_you_mean(name, alike)}"
    return f"rlike has no {name}(){hint}"
